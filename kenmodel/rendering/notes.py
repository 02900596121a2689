"""The words that let a puzzle be solved from the paper alone."""

from collections.abc import Iterator, Sequence

from kenmodel.puzzle import Puzzle
from kenmodel.rendering import labels
from kenmodel.rendering.regions import RegionMarks
from kenmodel.rendering.typesetting import signed

_MEANINGS = {
    "hidden": "Each ? is one of the signs + − × ÷.",
    "mod": "“mod” is the remainder when one digit is divided by the other.",
    "pow": "The sign ^ is a power of the digits in some order: a^b, or a^(b^c) and so on.",
    "or": "The sign | is the bitwise or of the digits.",
}
_WITH_NEGATIVE_DIGITS = {
    "mod": "A remainder is never negative.",
    "or": "Negative digits are in two's complement.",
}
_OF_SEVERAL_CELLS = {
    "sub": "For −, take all the other digits from one of them.",
    "div": "For ÷, divide one digit by all the others.",
}
_FAMILIAR = ("given", "add", "sub", "mul", "div")


def instructions(puzzles: Sequence[Puzzle]) -> str:
    """The rules that the puzzles of a page share."""
    text = "Fill the grid so that no digit repeats in a row or column."
    usual = [puzzle.rows for puzzle in puzzles if labels.has_usual_digits(puzzle)]
    if len(usual) == len(puzzles):
        text += f" Use 1 to {usual[0] if len(set(usual)) == 1 else 'the number of rows'}."
    elif usual:
        text += " Use 1 to the number of rows, unless told otherwise."
    if any(puzzle.cages for puzzle in puzzles):
        text += (
            " The digits of each heavily outlined cage must make its target with the sign shown."
        )
    return text


def rules(puzzle: Puzzle, marks: RegionMarks) -> Iterator[str]:
    """A sentence for each way in which the puzzle is not a classic one."""
    if not labels.has_usual_digits(puzzle):
        yield f"Digits: {_listed(puzzle.digits)}."
    if puzzle.rows != puzzle.columns and min(puzzle.rows, puzzle.columns) > 1:
        yield f"Each {'row' if puzzle.columns < puzzle.rows else 'column'} leaves some out."
    yield from _operations(puzzle)
    if any(len([*labels.corners_of_pieces(cage.cells)]) > 1 for cage in puzzle.all_cages):
        yield "Pieces with the same letter in brackets are one cage."
    if _has_bare_cells(puzzle):
        yield "An area with no clue is not a cage."
    yield from marks.notes
    if labels.signs_on_walls(puzzle):
        yield "A sign between two cells points at the smaller digit."
    yield from labels.further_rules(puzzle)


def _listed(digits: Sequence[int]) -> str:
    if len(digits) > 3 and digits[-1] - digits[0] == len(digits) - 1:
        return f"{signed(digits[0])} to {signed(digits[-1])}"
    return ", ".join(map(signed, digits))


def _operations(puzzle: Puzzle) -> Iterator[str]:
    used = {cage.operation for cage in puzzle.all_cages}
    for name in sorted(used.difference(_FAMILIAR)):
        yield _MEANINGS.get(
            name, f"“{name}” of the cage's digits, in reading order, is its target."
        )
        if puzzle.digits[0] < 0 and name in _WITH_NEGATIVE_DIGITS:
            yield _WITH_NEGATIVE_DIGITS[name]
    large = {cage.operation for cage in puzzle.all_cages if len(cage.cells) > 2}
    for name, meaning in _OF_SEVERAL_CELLS.items():
        if name in large or ("hidden" in large and puzzle.hidden == "any"):
            yield meaning


def _has_bare_cells(puzzle: Puzzle) -> bool:
    layouts = filter(None, [puzzle.cages, puzzle.twin_cages])
    return any(sum(len(cage.cells) for cage in cages) < len(puzzle.cells) for cages in layouts)
