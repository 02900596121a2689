"""The game IDs of Towers: the margin's clues between slashes, and then any givens."""

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import read_size
from kenmodel.formats.tatham.numbers import read_numbers, split_id, wrong_count
from kenmodel.puzzle import Puzzle
from kenmodel.rules import Skyscrapers


def read_id(text: str, line: int, title: str) -> Puzzle:
    side, _, description = split_id(text, line)
    size = read_size(side, line)
    margins, has_givens, grid = description.partition(",")
    clues = [clue or "." for clue in margins.split("/")]
    if len(clues) != 4 * size:
        raise wrong_count(len(clues), "places in the margin", 4 * size, size, line)
    rules = []
    for turn, name in enumerate(("top", "bottom", "left", "right")):
        try:
            rules += Skyscrapers.read(" ".join([name, *clues[turn * size :][:size]]), size, size)
        except InputError as error:
            raise InputError(error.cause, line=line) from None
    givens = read_numbers(grid, size, line) if has_givens else {}
    return Puzzle(size, size, givens=givens, rules=rules, title=title)
