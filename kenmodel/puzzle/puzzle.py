"""The puzzle itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import groupby

from kenmodel._support.display import Pictured
from kenmodel.model import Model
from kenmodel.puzzle import validation
from kenmodel.rules import Cage, Distinct, Given, LessThan, Rule
from kenmodel.rules.cells import Cell, Grid
from kenmodel.rules.operations import USUAL, Convention, Hidden, Lead
from kenmodel.rules.rule import PuzzleError


@dataclass(frozen=True, init=False)
class Puzzle(Pictured):
    """A grid to fill with digits, none repeated in a row or column, so that every rule holds.

    Only `rows`, `columns` and `cages` are needed for a classic puzzle, and one with no cages
    leaves them out; `docs/rules.md` defines the rest. Everything is kept in a canonical order, so
    two puzzles are equal exactly when they state the same rules. Title and credit do not count.
    An invalid puzzle raises InputError.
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
    rules: tuple[Rule, ...]
    """The rules that have no keyword of their own."""

    def __init__(
        self,
        rows: int,
        columns: int,
        cages: Iterable[Cage] | None = None,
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
        rules: Iterable[Rule] = (),
    ) -> None:
        outline = validation.outline_of(rows, columns)
        ordered_digits = outline.digits(digits)
        further: tuple[Rule, ...] = ()
        if rules and (listed := list(rules)):  # A rule that has a keyword is filed under it.
            cages = [*(cages or ()), *[r.origin for r in listed if isinstance(r, Cage)]] or None
            further = outline.rules(r for r in listed if not isinstance(r, Cage))
            givens = [*(givens.items() if isinstance(givens, Mapping) else givens)]
            givens += [(r.cells[0], r.value) for r in further if type(r) is Given]
            regions = [*regions, *[r.cells for r in further if type(r) is Distinct]]
            signs = [r.cells for r in further if type(r) is LessThan]
            less_than = [*less_than, *[(smaller, larger) for smaller, larger in signs]]
            further = tuple(r for r in further if type(r) not in (Given, Distinct, LessThan))
        if cages is None:
            cages, uncaged = (), uncaged if twin_cages else outline.cells
        layout, twin_layout, free_cells = outline.layouts(cages, twin_cages, uncaged)
        if diagonals and rows != columns:
            raise PuzzleError("only a square grid has diagonals.", field="diagonals")
        vars(self).update(
            rows=rows,
            columns=columns,
            cages=layout,
            digits=ordered_digits,
            twin_cages=twin_layout,
            uncaged=free_cells,
            givens=outline.givens(givens, ordered_digits) if givens else (),
            regions=outline.regions(regions) if regions else (),
            diagonals=bool(diagonals),
            distinct_cages=bool(distinct_cages),
            less_than=outline.less_than(less_than) if less_than else (),
            lead=validation.one_of("lead", lead, ("any", "largest")),
            hidden=validation.one_of("hidden", hidden, ("any", "pairs")),
            title=title,
            credit=credit,
            rules=further,
        )

    @staticmethod
    def unchecked(size: int, cages: tuple[Cage, ...], title: str) -> "Puzzle":
        """A classic puzzle from cages that are known to tile it in order, for a quick reader."""
        puzzle = object.__new__(Puzzle)
        vars(puzzle).update(_blank(size), cages=cages, title=title, all_rules=cages)
        return puzzle

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return validation.outline_of(self.rows, self.columns).cells

    @property
    def all_cages(self) -> tuple[Cage, ...]:
        """The cages of both layouts."""
        return self.cages + self.twin_cages

    @property
    def convention(self) -> Convention:
        """How the cages are read: `lead` and `hidden` as one value."""
        return USUAL if self.lead == self.hidden == "any" else Convention(self.lead, self.hidden)

    @property
    def lines(self) -> tuple[Distinct, ...]:
        """The rule of each row, and then of each column."""
        return validation.outline_of(self.rows, self.columns).lines

    @cached_property
    def all_rules(self) -> tuple[Rule, ...]:
        """Every rule but the lines, whichever keyword stated it, and each with its own cells.

        One that stands for others, such as "every dot is shown", is replaced by those.
        """
        return (*self._cage_rules(), *self._keyword_rules(), *self.further_rules)

    @property
    def further_rules(self) -> tuple[Rule, ...]:
        """The part of `all_rules` that comes from `rules`."""
        return tuple(self._parts()) if self.rules else ()

    def _cage_rules(self) -> Sequence[Rule]:
        cages, convention = self.all_cages, self.convention
        if convention is not USUAL:
            cages = tuple([cage.under(convention) for cage in cages])
        if not self.distinct_cages:
            return cages
        paired = [(cage, Distinct.of(cage.cells, cage.origin)) for cage in cages]
        return [rule for pair in paired for rule in pair[: len(pair[0].cells)]]

    def _keyword_rules(self) -> Iterator[Rule]:
        yield from map(Distinct, self.regions)
        if self.diagonals:
            side = range(1, self.rows + 1)
            yield Distinct.of([(i, i) for i in side], "the falling diagonal")
            yield Distinct.of([(side[-i], i) for i in side], "the rising diagonal")
        for cell, digit in self.givens:
            yield Given([cell], digit)
        yield from map(LessThan, self.less_than)

    def _parts(self) -> Iterator[Rule]:
        for _, group in groupby(self.rules, type):
            alike = list(group)
            for rule in alike:
                yield from rule.parts(alike, self.rows, self.columns)

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def grid(self, values: Sequence[int]) -> Grid:
        """Cut digits in reading order, such as a solution of the lowered model, into rows."""
        width = self.columns
        return tuple([tuple(values[i : i + width]) for i in range(0, self.rows * width, width)])


def require_puzzle(thing: object) -> None:
    """For functions that take no model. `load` may give either."""
    if not isinstance(thing, Puzzle):
        advice = "a model has no grid" if isinstance(thing, Model) else "see load()"
        raise TypeError(f"expected a Puzzle, not {type(thing).__name__}; {advice}.")


@cache
def _blank(size: int) -> dict[str, object]:
    return vars(Puzzle(size, size)) | {"uncaged": ()}


def boxes(rows: int, columns: int, height: int, width: int) -> tuple[tuple[Cell, ...], ...]:
    """The regions that cut a grid into boxes of `height` by `width` cells, as in Sudoku."""
    validation.outline_of(rows, columns)
    if height < 1 or width < 1 or rows % height or columns % width:
        raise PuzzleError(
            f"boxes of {height}×{width} do not tile a {rows}×{columns} grid.", field="regions"
        )
    return tuple(
        tuple((top + r, left + c) for r in range(height) for c in range(width))
        for top in range(1, rows + 1, height)
        for left in range(1, columns + 1, width)
    )
