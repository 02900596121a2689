"""Paints scenes as pictures and booklets. `docs/render.md` is the manual.

`board`, `panel` and `booklet` lay a scene out as `shapes`, which `svg` and `pdf` write to a file.
"""
