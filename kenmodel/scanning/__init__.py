"""Puzzles from pictures.

`outlines` finds what may be a grid, and `lattice` counts its cells and straightens it. `walls` and
`lettering` find its cages and their print, which `recogniser` and `spelling` turn into likely
clues. `settling` lets the solver choose among them, and `reading` runs all this for one picture.
"""
