"""Putting a puzzle together from what was read, and finding the line of whatever is wrong."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import SignedTarget, read_size_line
from kenmodel.formats.reading.text import KnownFormatError, Line
from kenmodel.model import Model
from kenmodel.puzzle import Cage, Cell, Puzzle, PuzzleError, cell_name
from kenmodel.rules import Rule

Outcome = Puzzle | InputError
"""What came of reading one puzzle."""

Draft = Outcome | Model | partial[Puzzle] | partial[Puzzle | Model]
"""An outcome, a model, or a picklable call that will read either, perhaps in a worker."""


def finished(draft: Draft) -> Outcome | Model:
    """Run the reading that a draft puts off. An InputError is returned, not raised."""
    try:
        return draft() if callable(draft) else draft
    except InputError as error:
        return error


def is_telling(outcome: Outcome | Model) -> bool:
    """Whether it is a puzzle of more than a few digits, which any text may happen to spell."""
    if not isinstance(outcome, Puzzle):
        return isinstance(outcome, Model)
    return len(outcome.cells) > 9 or any(len(cage.cells) > 1 for cage in outcome.cages)


class Builder:
    """Makes cages and then their puzzle, remembering the line that each part came from."""

    def __init__(self, last_line: int) -> None:
        self._last_line = last_line
        self._cage_lines: dict[int, int] = {}  # By identity: a repeated line makes equal cages.
        self.rule_lines: dict[Rule | None, int] = {}
        self.field_lines: dict[str | None, int] = {}
        self.cell_lines: dict[tuple[str | None, Cell | None], int] = {}

    def cage(self, clue: SignedTarget, cells: Iterable[Cell], line: int) -> Cage:
        """A cage whose clue is on this line."""
        try:
            cage = Cage.of(clue[0], clue[1], tuple(sorted(cells)))
        except PuzzleError as error:
            raise InputError(error.cause, line=line) from None
        self._cage_lines[id(cage)] = line
        return cage

    def puzzle(self, rows: int, columns: int, cages: list[Cage] | None, **rules: Any) -> Puzzle:
        """The puzzle, or an InputError at the line of the part that spoils it."""
        try:
            return Puzzle(rows, columns, cages, **rules)
        except PuzzleError as error:
            raise self._placed(error) from None

    def _placed(self, error: PuzzleError) -> InputError:
        lines = [self._cage_lines[id(cage)] for cage in error.cages]
        if len(lines) == 2 and error.cell:
            here, there = error.cages
            cause = (
                f"{cell_name(error.cell)} is in two cages: {here.clue} here and {there.clue} "
                f"on line {lines[1]}.\nRemove it from one of them."
            )
            return KnownFormatError(cause, line=lines[0])
        if error.rule in self.rule_lines:
            lines = [self.rule_lines[error.rule]]
        if lines:
            return KnownFormatError(error.cause, line=lines[0])
        line = self.cell_lines.get((error.field, error.cell)) or self.field_lines.get(error.field)
        return KnownFormatError(error.cause, line=line or self._last_line)


def read_cage_list(
    title: str, lines: list[Line], read_cage: Callable[[str, int], tuple[SignedTarget, list[Cell]]]
) -> Puzzle:
    """A size and then a cage a line, with rows and columns counted from 0."""
    size = read_size_line(lines[0])
    builder = Builder(lines[-1][0])
    cages = []
    for number, text in lines[1:]:
        clue, cells = read_cage(text, number)
        for row, column in cells:
            if not (0 <= row < size and 0 <= column < size):
                raise InputError(
                    f"the cell {row},{column} is off the {size}×{size} grid. "
                    f"This format counts rows and columns from 0 to {size - 1}.",
                    line=number,
                )
        cages.append(builder.cage(clue, [(r + 1, c + 1) for r, c in cells], number))
    return builder.puzzle(size, size, cages, title=title)
