"""The parts of a puzzle that can be mistyped: cages, givens and less-than signs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from kenmodel.puzzle import Cage, Cell, Puzzle


@dataclass(frozen=True)
class Given:
    """A digit that is printed in a cell."""

    cell: Cell
    digit: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)

    @property
    def clue(self) -> str:
        return str(self.digit)


@dataclass(frozen=True)
class Sign:
    """A less-than sign. Its clue reads from the first of its cells in reading order."""

    smaller: Cell
    larger: Cell

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(sorted((self.smaller, self.larger)))

    @property
    def clue(self) -> str:
        return "<" if self.smaller < self.larger else ">"


Clue = Cage | Given | Sign


def marks_of(puzzle: Puzzle) -> list[Clue]:
    """The clues other than cages."""
    return [*[Given(*each) for each in puzzle.givens], *[Sign(*each) for each in puzzle.less_than]]


def with_only(puzzle: Puzzle, clues: Iterable[Clue]) -> Puzzle:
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
        givens=tuple((each.cell, each.digit) for each in listed if isinstance(each, Given)),
        less_than=tuple((each.smaller, each.larger) for each in listed if isinstance(each, Sign)),
    )


def with_changed(puzzle: Puzzle, old: Clue, new: Clue) -> Puzzle:
    """The puzzle with one clue replaced by another of its kind, on the same cells."""
    if isinstance(new, Cage):
        return replace(
            puzzle,
            cages=tuple(new if cage == old else cage for cage in puzzle.cages),
            twin_cages=tuple(new if cage == old else cage for cage in puzzle.twin_cages),
        )
    marks = with_only(puzzle, [new if mark == old else mark for mark in marks_of(puzzle)])
    return replace(puzzle, givens=marks.givens, less_than=marks.less_than)
