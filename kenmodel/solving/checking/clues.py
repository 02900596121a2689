"""The parts of a puzzle that can be mistyped: every rule but "no repeats"."""

from collections.abc import Iterable
from dataclasses import replace

from kenmodel.puzzle import Cage, Puzzle
from kenmodel.rules import Distinct, Given, LessThan, Rule


def marks_of(puzzle: Puzzle) -> list[Rule]:
    """The clues other than cages. Each stands by itself, so to drop one only adds solutions."""
    return [rule for rule in puzzle.all_rules if not isinstance(rule, Cage | Distinct)]


def with_only(puzzle: Puzzle, clues: Iterable[Rule]) -> Puzzle:
    """The puzzle with these clues in place of its own. Lines, regions and diagonals stay."""
    listed = list(clues)
    twins = set(puzzle.twin_cages).difference(puzzle.cages)
    cages = dict.fromkeys(each for each in listed if isinstance(each, Cage))
    first = tuple(cage for cage in cages if cage not in twins)
    second = tuple(cage for cage in cages if cage in twins)
    covered = [{cell for cage in each for cell in cage.cells} for each in (first, second) if each]
    return replace(
        puzzle,
        cages=first or second,
        twin_cages=second if first else (),
        uncaged=tuple(c for c in puzzle.cells if not (covered and all(c in x for x in covered))),
        givens=(),
        less_than=(),
        rules=tuple(each for each in listed if not isinstance(each, Cage)),
    )


def with_changed(puzzle: Puzzle, old: Rule, new: Rule | None) -> Puzzle:
    """The puzzle with one clue replaced by another of its kind, or by none."""
    if isinstance(new, Cage):
        return replace(
            puzzle,
            cages=tuple(new if cage == old else cage for cage in puzzle.cages),
            twin_cages=tuple(new if cage == old else cage for cage in puzzle.twin_cages),
        )
    stated = [*(x for x in marks_of(puzzle) if type(x) in (Given, LessThan)), *puzzle.rules]
    kept = [each for each in [*stated, new] if each and each != old]
    return replace(puzzle, givens=(), less_than=(), rules=tuple(kept))
