"""Scenes painted as pictures and booklets. `docs/render.md` is the manual.

A scene is laid out once, as plain shapes; `svg` and `pdf` only write those down.
"""
