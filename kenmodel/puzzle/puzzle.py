"""The puzzle itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from kenmodel.puzzle import validation
from kenmodel.puzzle.cage import Cage, Cell, Grid, PuzzleError

Lead = Literal["any", "largest"]
Hidden = Literal["any", "pairs"]


@dataclass(frozen=True, init=False)
class Puzzle:
    """A grid to fill with digits, none repeated in a row or column, so that every rule holds.

    Only `rows`, `columns` and `cages` are needed for a classic puzzle; `docs/rules.md` defines
    the rest. Everything is kept in a canonical order, so two puzzles are equal exactly when they
    state the same rules. Title and credit do not count. An invalid puzzle raises InputError.
    """

    rows: int
    columns: int
    cages: tuple[Cage, ...]
    digits: tuple[int, ...]
    twin_cages: tuple[Cage, ...]
    uncaged: tuple[Cell, ...]
    givens: tuple[tuple[Cell, int], ...]
    regions: tuple[tuple[Cell, ...], ...]
    diagonals: bool
    distinct_cages: bool
    less_than: tuple[tuple[Cell, Cell], ...]
    lead: Lead
    hidden: Hidden
    title: str = field(compare=False)
    credit: str = field(compare=False)

    def __init__(
        self,
        rows: int,
        columns: int,
        cages: Iterable[Cage],
        *,
        digits: Iterable[int] | None = None,
        twin_cages: Iterable[Cage] = (),
        uncaged: Iterable[Cell] = (),
        givens: Mapping[Cell, int] | Iterable[tuple[Cell, int]] = (),
        regions: Iterable[Iterable[Cell]] = (),
        diagonals: bool = False,
        distinct_cages: bool = False,
        less_than: Iterable[tuple[Cell, Cell]] = (),
        lead: Lead = "any",
        hidden: Hidden = "any",
        title: str = "",
        credit: str = "",
    ) -> None:
        board = validation.board_of(rows, columns)
        ordered_digits = board.digits(digits)
        layout, twin_layout, free_cells = board.layouts(cages, twin_cages, uncaged)
        if diagonals and rows != columns:
            raise PuzzleError("only a square grid has diagonals.", field="diagonals")
        vars(self).update(
            rows=rows,
            columns=columns,
            cages=layout,
            digits=ordered_digits,
            twin_cages=twin_layout,
            uncaged=free_cells,
            givens=board.givens(givens, ordered_digits) if givens else (),
            regions=board.regions(regions) if regions else (),
            diagonals=bool(diagonals),
            distinct_cages=bool(distinct_cages),
            less_than=board.less_than(less_than) if less_than else (),
            lead=validation.one_of("lead", lead, ("any", "largest")),
            hidden=validation.one_of("hidden", hidden, ("any", "pairs")),
            title=title,
            credit=credit,
        )

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return validation.board_of(self.rows, self.columns).cells

    @property
    def all_cages(self) -> tuple[Cage, ...]:
        """The cages of both layouts."""
        return self.cages + self.twin_cages

    def grid(self, values: Sequence[int]) -> Grid:
        """Cut digits in reading order, such as a solution of the lowered model, into rows."""
        width = self.columns
        return tuple([tuple(values[i : i + width]) for i in range(0, self.rows * width, width)])

    def _repr_svg_(self) -> str:
        """The picture that Jupyter shows."""
        from kenmodel import picture  # Loaded only now: this layer knows nothing of drawing.

        return picture(self).decode()


def boxes(rows: int, columns: int, height: int, width: int) -> tuple[tuple[Cell, ...], ...]:
    """The regions that cut a grid into boxes of `height` by `width` cells, as in Sudoku."""
    validation.board_of(rows, columns)
    if height < 1 or width < 1 or rows % height or columns % width:
        raise PuzzleError(
            f"boxes of {height}×{width} do not tile a {rows}×{columns} grid.", field="regions"
        )
    return tuple(
        tuple((top + r, left + c) for r in range(height) for c in range(width))
        for top in range(1, rows + 1, height)
        for left in range(1, columns + 1, width)
    )
