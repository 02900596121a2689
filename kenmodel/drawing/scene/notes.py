"""The words that let a puzzle be solved from what is shown alone."""

from collections.abc import Iterator, Sequence

from kenmodel.drawing.scene.layouts import corners_of_pieces
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Puzzle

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


def instructions(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """The basic rules, once for all the puzzles of a page."""
    yield "Fill the grid so that no digit repeats in a row or column."
    usual = [puzzle.rows for puzzle in puzzles if _has_usual_digits(puzzle)]
    if len(usual) == len(puzzles):
        yield f"Use 1 to {usual[0] if len(set(usual)) == 1 else 'the number of rows'}."
    elif usual:
        yield "Use 1 to the number of rows, unless told otherwise."
    if any(puzzle.cages for puzzle in puzzles):
        yield "The digits of each heavily outlined cage must make its target with the sign shown."


def on_digits_and_cages(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each way in which they are not those of a classic puzzle."""
    if not _has_usual_digits(puzzle):
        yield f"Digits: {_listed(puzzle.digits)}."
    if puzzle.rows != puzzle.columns and min(puzzle.rows, puzzle.columns) > 1:
        yield f"Each {'row' if puzzle.columns < puzzle.rows else 'column'} leaves some out."
    yield from _operations(puzzle)
    if any(len([*corners_of_pieces(cage.cells)]) > 1 for cage in puzzle.all_cages):
        yield "Pieces with the same letter in brackets are one cage."
    if _has_bare_cells(puzzle):
        yield "An area with no clue is not a cage."


def on_settings(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each of the puzzle's switches that is on."""
    if puzzle.diagonals:
        yield "No digit repeats on a diagonal."
    if puzzle.distinct_cages:
        yield "No digit repeats in a cage."
    if puzzle.twin_cages:
        yield "Twins: both layouts have the same solution."
    if puzzle.lead == "largest":
        yield "The largest digit leads − and ÷."
    if puzzle.hidden == "pairs":
        yield "A hidden operation is − or ÷ only on two cells."


def _has_usual_digits(puzzle: Puzzle) -> bool:
    """Whether the digits go without saying."""
    return puzzle.rows == puzzle.columns and puzzle.digits == tuple(range(1, puzzle.rows + 1))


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
