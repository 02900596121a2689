"""Puzzles from pictures.

`outlines` finds what may be a grid, and `lattice` counts its cells and straightens it. `ink`,
`walls` and `lettering` find its cages and their print, which `sight` and `clues` turn into likely
clues. `settling` lets the solver choose among them. `reading` does all this for one grid, and
`searching` for a page.
"""
