"""Reads puzzles from pictures.

`pages` decodes a file, and `detection` looks for puzzles on each page: `outlines` traces
quadrilaterals, and `lattice` counts their cells and straightens them. `reading` turns one
straightened grid into a puzzle: `ink` isolates the print, `walls` finds the cages, `segmentation`
crops the clues, `recogniser` and `ocr` read them, `clue_costs` ranks what each may be, and
`correction` has the solver choose among those.
"""
