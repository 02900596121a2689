"""Advice about cages that are in pieces, which a mistyped letter makes more often than a setter."""

from kenmodel.drawing.scene.layouts import pieces
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Puzzle, cell_name

_MOST_SPLIT_BY_A_SLIP = 2  # The cage that loses the cell, and the one that gains it.


def split_advice(puzzle: Puzzle) -> list[str]:
    """Sentences for a puzzle with no solution. There are none if no slip seems to split a cage."""
    sentences = [
        f"The {signed(cage.clue)} cage is in pieces, at {' and at '.join(corners)}."
        for cage in puzzle.all_cages
        if len(corners := [cell_name(corner) for corner, _ in pieces(cage.cells)]) > 1
    ]
    if not 0 < len(sentences) <= _MOST_SPLIT_BY_A_SLIP:
        return []
    return [*sentences, "Is a cell in the wrong cage, as by a mistyped letter?"]
