"""A picture of cage labels and a clue for each: the grid format without its further rules."""

from kenmodel.formats.capacity import require_classic
from kenmodel.formats.grid import read
from kenmodel.formats.reading.fields import write_clue
from kenmodel.formats.reading.pictures import draw, label_cells, letter_labels
from kenmodel.formats.reading.text import Head
from kenmodel.formats.reading.titles import quote
from kenmodel.puzzle import Puzzle

__all__ = ["read", "recognises", "write"]


def recognises(head: Head) -> bool:
    return False  # All such text is grid text too, and is recognised as that.


def write(puzzle: Puzzle) -> str:
    require_classic(puzzle, "letters")
    title = [f".KK {quote(puzzle.title)}"] if puzzle.title else []
    picture = draw(puzzle, label_cells((cage.cells for cage in puzzle.cages), letter_labels()))
    labelled = zip(letter_labels(), puzzle.cages, strict=False)
    clues = [f"{label}: {write_clue(cage)}" for label, cage in labelled]
    return "\n".join([*title, *picture, "", *clues, ""])
