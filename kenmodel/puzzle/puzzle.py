"""The puzzle itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from kenmodel._support.display import Pictured
from kenmodel.model import Model
from kenmodel.puzzle import validation
from kenmodel.rules import Cage, Distinct, Given, LessThan, Rule
from kenmodel.rules.cells import Cell, Grid
from kenmodel.rules.distinct import Diagonal, DistinctCages
from kenmodel.rules.operations import USUAL, Convention, Hidden, Lead
from kenmodel.rules.rule import PuzzleError

_DISTINCT_CAGES = DistinctCages(())
_WITH_KEYWORDS = (Distinct, Diagonal, DistinctCages, Given, LessThan)


def _view(kind: type[Rule], gather: Callable[[list[Rule]], object]) -> Any:
    """An attribute that gives the stated rules of one kind as their keyword takes them."""
    return cached_property(lambda puzzle: gather([*_of_kind(kind, puzzle.shared_rules)]))


def _of_kind(kind: type[Rule], rules: Iterable[Rule]) -> Iterator[Rule]:
    return (rule for rule in rules if type(rule) is kind)


def _cells_of(rules: Iterable[Rule]) -> tuple[Any, ...]:
    return tuple([rule.cells for rule in rules])


def _givens_of(rules: Iterable[Rule]) -> tuple[tuple[Cell, int], ...]:
    return tuple([(rule.cells[0], rule.value) for rule in rules])


def _without_keywords(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple([x for x in rules if not isinstance(x, Cage) and type(x) not in _WITH_KEYWORDS])


@dataclass(frozen=True, init=False)
class Puzzle(Pictured):
    """A grid to fill with digits, none repeated in a row or column, so that every rule holds.

    Only `rows`, `columns` and `cages` are needed for a classic puzzle, and one with no cages
    leaves them out; `docs/rules.md` defines the rest. Everything is kept in a canonical order, so
    two puzzles are equal exactly when they state the same rules. Title and credit do not count.
    An invalid puzzle raises InputError.

    The rules are one sequence, `stated_rules`. The keywords are ways to add to it, and the
    attributes of the same names are views of it, so `dataclasses.replace` takes any of them.
    """

    rows: int
    columns: int
    cages: tuple[Cage, ...]
    digits: tuple[int, ...]
    twin_cages: tuple[Cage, ...]
    uncaged: tuple[Cell, ...]
    givens: tuple[tuple[Cell, int], ...] = _view(Given, _givens_of)
    regions: tuple[tuple[Cell, ...], ...] = _view(Distinct, _cells_of)
    diagonals: bool = _view(Diagonal, bool)
    distinct_cages: bool = _view(DistinctCages, bool)
    less_than: tuple[tuple[Cell, Cell], ...] = _view(LessThan, _cells_of)
    lead: Lead = "any"
    hidden: Hidden = "any"
    title: str = field(default="", compare=False)
    credit: str = field(default="", compare=False)
    rules: tuple[Rule, ...] = ()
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
        if rules and (listed := list(rules)):  # Each is checked as if its keyword had stated it.
            cages = [*(cages or ()), *[r.origin for r in listed if isinstance(r, Cage)]] or None
            diagonals = diagonals or any(_of_kind(Diagonal, listed))
            distinct_cages = distinct_cages or any(_of_kind(DistinctCages, listed))
            further = outline.rules(
                r for r in listed if not isinstance(r, Cage | Diagonal | DistinctCages)
            )
            givens = [*(givens.items() if isinstance(givens, Mapping) else givens)]
            givens += _givens_of(_of_kind(Given, further))
            regions = [*regions, *_cells_of(_of_kind(Distinct, further))]
            less_than = [*less_than, *_cells_of(_of_kind(LessThan, further))]
            further = _without_keywords(further)
        if cages is None:
            cages, uncaged = (), uncaged if twin_cages else outline.cells
        layout, twin_layout, free_cells = outline.layouts(cages, twin_cages, uncaged)
        if diagonals and rows != columns:
            raise PuzzleError("only a square grid has diagonals.", field="diagonals")
        stated: list[Rule] = []
        if distinct_cages:
            stated.append(_DISTINCT_CAGES)
        if regions:
            stated += map(Distinct.of, outline.regions(regions))
        if diagonals:
            stated += Diagonal.both(rows)
        if givens:
            stated += [_given(*each) for each in outline.givens(givens, ordered_digits)]
        if less_than:
            stated += map(LessThan, outline.less_than(less_than))
        vars(self).update(
            rows=rows,
            columns=columns,
            digits=ordered_digits,
            stated_rules=(*layout, *twin_layout, *stated, *further),
            # The sequence starts with these two runs, which are kept ready for the solvers.
            cages=layout,
            twin_cages=twin_layout,
            uncaged=free_cells,
            lead=validation.one_of("lead", lead, ("any", "largest")),
            hidden=validation.one_of("hidden", hidden, ("any", "pairs")),
            title=title,
            credit=credit,
            rules=further,
        )
        if not (stated or further) and lead == hidden == "any":
            vars(self)["all_rules"] = self.stated_rules  # Working it out would only slow a solve.

    @property
    def stated_rules(self) -> tuple[Rule, ...]:
        """Every rule as the setter stated it, in a canonical order: cages first."""
        stated: tuple[Rule, ...] = vars(self)["stated_rules"]
        return stated

    @property
    def shared_rules(self) -> tuple[Rule, ...]:
        """The stated rules that are in no layout of cages, and so appear on every board."""
        return self.stated_rules[len(self.cages) + len(self.twin_cages) :]

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return validation.outline_of(self.rows, self.columns).cells

    @property
    def all_cages(self) -> tuple[Cage, ...]:
        """The cages of both layouts."""
        return self.cages + self.twin_cages

    @property
    def layouts(self) -> tuple[tuple[Cage, ...], ...]:
        """The cages of each board: one, even if it has no cage, or two for twins."""
        return (self.cages, self.twin_cages) if self.twin_cages else (self.cages,)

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
        others = (rule for rule in self.shared_rules if rule is not _DISTINCT_CAGES)
        return (*self._cage_rules(), *self._parts(others))

    @property
    def further_rules(self) -> tuple[Rule, ...]:
        """The part of `all_rules` that comes from `rules`."""
        return tuple(self._parts(self.rules)) if self.rules else ()

    @cached_property
    def whole_rules(self) -> Mapping[Rule, Rule]:
        """For each part of a rule that covers the whole grid, that rule."""
        found = self._with_parts(rule for rule in self.rules if rule.everywhere)
        return {part: rule for rule, parts in found for part in parts}

    @property
    def clues(self) -> tuple[Rule, ...]:
        """The rules that could be mistyped. To drop any one of them only adds solutions."""
        return tuple(dict.fromkeys(rule for rule in self._separable if rule.is_clue))

    @property
    def fixed_digits(self) -> dict[Cell, int]:
        """The digits that rules other than cages fix outright, such as givens."""
        others = (rule for rule in self.all_rules if not isinstance(rule, Cage))
        return dict(pair for rule in others for pair in rule.facts(self.digits).fixed)

    def with_rules(self, rules: Iterable[Rule]) -> "Puzzle":
        """The same grid, digits and conventions, with these in place of `stated_rules`.

        A cage on the cells of a twin cage stays a twin. Cells may be left in no cage.
        """
        own = {cage.cells for cage in self.cages}
        twins = {cage.cells for cage in self.twin_cages}
        first: list[Cage] = []
        second: list[Cage] = []
        others = []
        for rule in rules:
            if isinstance(rule, Cage):
                is_twin = rule.cells in twins and rule.cells not in own
                (second if is_twin else first).append(rule.origin)
                own.discard(rule.cells)
            else:
                others.append(rule)
        covered = [{cell for x in each for cell in x.cells} for each in (first, second) if each]
        return Puzzle(
            self.rows,
            self.columns,
            first or second,
            digits=self.digits,
            twin_cages=second if first else (),
            uncaged={*self.cells}.difference(set.intersection(*covered) if covered else ()),
            lead=self.lead,
            hidden=self.hidden,
            title=self.title,
            credit=self.credit,
            rules=others,
        )

    def with_clues(self, clues: Iterable[Rule]) -> "Puzzle":
        """The puzzle with these in place of its `clues`. Its other rules, such as boxes, stay."""
        kept = [rule for rule in self._separable if not rule.is_clue]
        return self.with_rules([*kept, *dict.fromkeys(clues)])

    def with_changed(self, old: Rule, new: Rule | None) -> "Puzzle":
        """The puzzle with one rule replaced by another, or by none."""
        changed = [new if rule == old else rule for rule in self.stated_rules]
        if old not in self.stated_rules:  # It is a part, as a missing dot is of "all shown".
            changed.append(new)
        return self.with_rules(filter(None, changed))

    def with_givens(self, digits: Mapping[Cell, int]) -> "Puzzle":
        """The puzzle with these digits given too. A cell that is given already keeps its own."""
        return replace(self, givens=tuple({**digits, **dict(self.givens)}.items()))

    @cached_property
    def _separable(self) -> tuple[Rule, ...]:
        """The stated rules, with each clue split into its parts.

        One that stands for cages stays whole, since those are in no layout.
        """
        separable: list[Rule] = [*self.all_cages]
        for rule, parts in self._with_parts(self.shared_rules):
            is_whole = not rule.is_clue or any(isinstance(part, Cage) for part in parts)
            separable += [rule] if is_whole else parts
        return tuple(separable)

    def _cage_rules(self) -> Sequence[Rule]:
        cages, convention = self.all_cages, self.convention
        if convention is not USUAL:
            cages = tuple([cage.under(convention) for cage in cages])
        if not self.distinct_cages:
            return cages
        paired = [(cage, Distinct.of(cage.cells, cage.origin)) for cage in cages]
        return [rule for pair in paired for rule in pair[: len(pair[0].cells)]]

    def _parts(self, rules: Iterable[Rule]) -> Iterator[Rule]:
        return (part for _, parts in self._with_parts(rules) for part in parts)

    def _with_parts(self, rules: Iterable[Rule]) -> Iterator[tuple[Rule, list[Rule]]]:
        outline = validation.outline_of(self.rows, self.columns)
        for _, group in groupby(rules, type):
            alike = list(group)
            yield from ((rule, outline.parts(rule, alike)) for rule in alike)

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle holds the keywords. Users' rules go unchecked, as their code may come later."""
        bare = Puzzle(**{**state, "rules": ()})
        stated = (*bare.stated_rules, *state["rules"])
        vars(self).update(vars(bare), stated_rules=stated, rules=state["rules"])
        vars(self).pop("all_rules", None)

    def grid(self, values: Sequence[int]) -> Grid:
        """Cut digits in reading order, such as a solution of the lowered model, into rows."""
        width = self.columns
        return tuple([tuple(values[i : i + width]) for i in range(0, self.rows * width, width)])


def require_puzzle(thing: object) -> None:
    """For functions that take no model. `load` may give either."""
    if not isinstance(thing, Puzzle):
        advice = "a model has no grid" if isinstance(thing, Model) else "see load()"
        raise TypeError(f"expected a Puzzle, not {type(thing).__name__}; {advice}.")


@lru_cache(maxsize=8192)
def _given(cell: Cell, digit: int) -> Given:
    """Shared, since a generator builds thousands of puzzles from the same few."""
    return Given([cell], digit)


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
