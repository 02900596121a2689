"""The instructions and notes that are printed with a board."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from kenmodel.drawing.scene.layouts import Layout
from kenmodel.drawing.scene.placing import board_mark
from kenmodel.drawing.scene.regions import tiling
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Puzzle
from kenmodel.rules.marks import Region
from kenmodel.rules.operations import CLASSIC

_DASHED_WITH_SIGNS = "The digits in a dashed cage make its target with the sign shown."


def instructions(puzzles: Sequence[Puzzle]) -> list[str]:
    """The basic rules, once for all the puzzles of a page."""
    return [*on_filling(puzzles), *on_walled_cages(puzzles)]


def on_filling(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """What puzzles of every kind ask."""
    yield "Fill the grid so that no digit repeats in a row or column."
    usual = [puzzle.rows for puzzle in puzzles if _has_usual_digits(puzzle)]
    if len(usual) == len(puzzles):
        yield f"Use 1 to {usual[0] if len(set(usual)) == 1 else 'the number of rows'}."
    elif usual:
        yield "Use 1 to the number of rows, unless told otherwise."


def on_walled_cages(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """How to read them, if there are any. Dashed cages are explained in a board's notes."""
    if any(puzzle.cages and not has_walled_regions(puzzle) for puzzle in puzzles):
        yield "The digits of each heavily outlined cage must make its target with the sign shown."


def has_walled_regions(puzzle: Puzzle) -> bool:
    """Whether its regions take the heavy walls, so that any cages are dashed."""
    regions = [m.cells for m in map(board_mark, puzzle.shared_rules) if isinstance(m, Region)]
    return bool(tiling(puzzle, regions))


def may_repeat_in_a_cage(puzzle: Puzzle) -> bool:
    """Whether some cage has two cells that no rule keeps from holding the same digit."""
    groups = [{*group} for x in puzzle.all_rules for group in x.facts(puzzle.digits).distinct]
    return any(
        a[0] != b[0] and a[1] != b[1] and not any(a in group and b in group for group in groups)
        for cage in puzzle.all_cages
        for a, b in combinations(cage.cells, 2)
    )


def has_bare_clues(puzzle: Puzzle) -> bool:
    """Whether its cages are drawn without their signs, as a Killer's are."""
    return has_walled_regions(puzzle) and bool(on_bare_clues(puzzle))


def on_bare_clues(puzzle: Puzzle) -> str:
    """How to read the clues without their signs, if all have the one sign that may be left out."""
    meanings = {x.operation_spec.meaning_if_bare for x in puzzle.all_cages if len(x.cells) > 1}
    return meanings.pop() if len(meanings) == 1 else ""


def on_digits_and_cages(puzzle: Puzzle, layouts: Sequence[Layout]) -> Iterator[str]:
    """A sentence for each way in which they are not those of a classic puzzle."""
    if not _has_usual_digits(puzzle):
        yield f"Digits: {_listed(puzzle.digits)}."
    if puzzle.rows != puzzle.columns and min(puzzle.rows, puzzle.columns) > 1:
        yield f"Each {'row' if puzzle.columns < puzzle.rows else 'column'} leaves some out."
    if dashed := layouts[0].dashed:
        yield on_bare_clues(puzzle) or _DASHED_WITH_SIGNS
        if may_repeat_in_a_cage(puzzle):  # In a published Killer none does.
            yield "A digit may repeat in a cage, where the other rules allow."
    yield from _operations(puzzle)
    if any(clue.letter for layout in layouts for clue in layout.clues):
        yield "Pieces with the same letter in brackets are one cage."
    if puzzle.cages and puzzle.uncaged and not dashed:
        yield "An area with no clue is not a cage."


def on_settings(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for a second layout, and for each unusual way of reading the cages."""
    if len(puzzle.layouts) > 1:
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
    used = {cage.operation: cage for cage in puzzle.all_cages}
    for _, cage in sorted(used.items()):
        yield from filter(None, [cage.note()])
        if puzzle.digits[0] < 0 and cage.operation_spec.meaning_if_signed:
            yield cage.operation_spec.meaning_if_signed
    large = {cage.operation for cage in puzzle.all_cages if len(cage.cells) > 2}
    may_be_hidden = "hidden" in large and puzzle.hidden == "any"
    for operation in CLASSIC:
        if operation.meaning_beyond_pairs and (may_be_hidden or operation.name in large):
            yield operation.meaning_beyond_pairs
