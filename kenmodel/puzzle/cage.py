"""Cells, grids and cages."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index

from kenmodel.errors import InputError
from kenmodel.limits import MAX_TARGET_DIGITS, TARGET_BOUND
from kenmodel.puzzle.operations import Operation, find_operation, known_signs

Cell = tuple[int, int]
"""A row and a column, each counted from 1."""

Grid = tuple[tuple[int, ...], ...]
"""Rows of digits."""


def cell_name(cell: Cell) -> str:
    """A cell as messages name it."""
    return f"row {cell[0]}, column {cell[1]}"


class PuzzleError(InputError):
    """A puzzle would be invalid. It says which part, so that a reader can name the line."""

    def __init__(
        self,
        cause: str,
        *,
        field: str | None = None,
        cages: tuple["Cage", ...] = (),
        cell: Cell | None = None,
    ) -> None:
        super().__init__(cause)
        self.args = (cause,)  # What unpickling passes back in.
        self.field = field
        self.cages = cages
        self.cell = cell


@dataclass(frozen=True, slots=True, init=False)
class Cage:
    """Cells whose digits make a target under an operation.

    The operation may be given by name (`"mul"`) or sign (`"×"`, `"x"`, `"*"`); the name is
    kept. Cells are kept in reading order. A single cell is `"given"`, whatever its sign.

    >>> Cage("x", 12, [(2, 1), (1, 1)])
    Cage(operation='mul', target=12, cells=((1, 1), (2, 1)))
    """

    operation: str
    target: int
    cells: tuple[Cell, ...]

    def __init__(self, operation: str, target: int, cells: Iterable[Cell]) -> None:
        found = find_operation(operation)
        if found is None:
            raise PuzzleError(f"unknown operation {operation!r}. The signs are {known_signs()}")
        try:
            target = index(target)
            ordered = tuple(sorted([(index(row), index(column)) for row, column in cells]))
        except (TypeError, ValueError):
            raise PuzzleError(
                "a cage takes a whole number as its target, and (row, column) pairs as its cells."
            ) from None
        if abs(target) >= TARGET_BOUND:
            raise PuzzleError(f"a target is past the limit of {MAX_TARGET_DIGITS} digits.")
        if len(ordered) != 1:
            _check_cell_count(found, target, len(ordered))
        _set_operation(self, "given" if len(ordered) == 1 else found.name)
        _set_target(self, target)
        _set_cells(self, ordered)

    @staticmethod
    def unchecked(operation: str, target: int, cells: tuple[Cell, ...]) -> "Cage":
        """A cage from parts that are known to be valid and canonical, for readers in a hurry."""
        cage = object.__new__(Cage)
        _set_operation(cage, operation)
        _set_target(cage, target)
        _set_cells(cage, cells)
        return cage

    @property
    def rule(self) -> Operation:
        """The operation's entry in the table of operations."""
        found = find_operation(self.operation)
        if found is None:  # A cage can outlive its process, and the definition with it.
            raise PuzzleError(f"the operation {self.operation!r} is not defined.")
        return found

    @property
    def clue(self) -> str:
        """The target and sign, as printed in the cage's corner."""
        return f"{self.target}{self.rule.sign}"

    def __str__(self) -> str:
        return f"the {self.clue} cage at {cell_name(self.cells[0])}"


# The slots' own setters get past `frozen`, at half the cost of `object.__setattr__`.
_set_operation, _set_target, _set_cells = (
    vars(Cage)[slot].__set__ for slot in ("operation", "target", "cells")
)


def _check_cell_count(operation: Operation, target: int, count: int) -> None:
    if count == 0:
        raise PuzzleError(f"the {target}{operation.sign} cage has no cells.")
    if operation.name == "given":
        raise PuzzleError(
            f"the cage with target {target} has {count} cells but no operation. "
            "Add its sign; only a single cell may go without."
        )
    if operation.cell_count not in (None, count):
        raise PuzzleError(
            f"the {target}{operation.sign} cage has {count} cells, "
            f"but {operation.name} takes exactly {operation.cell_count}."
        )
