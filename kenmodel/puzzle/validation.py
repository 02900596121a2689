"""Checks each part of a puzzle against its grid, and puts it in canonical order."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from operator import attrgetter

from kenmodel._support.limits import MAX_DIGIT, MAX_SIZE
from kenmodel.rules import Cage, Distinct, Rule
from kenmodel.rules.cells import Cell, cell_name
from kenmodel.rules.rule import PuzzleError, is_built_in

Layout = tuple[Cage, ...]


def one_of(field: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise PuzzleError(f"{field} must be {' or '.join(choices)}, not {value!r}.", field=field)
    return value


@lru_cache(maxsize=64, typed=True)
def outline_of(rows: int, columns: int) -> "Outline":
    for side in (rows, columns):
        if type(side) is not int or not 1 <= side <= MAX_SIZE:
            raise PuzzleError(
                f"the size must be from 1 to the limit of {MAX_SIZE}, not {side!r}.", field="size"
            )
    return Outline(rows, columns)


class Outline:
    """An empty grid, against which the parts of a puzzle are checked."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.shape = f"{rows}×{columns}"
        self.digit_count = max(rows, columns)
        self.cells = tuple((r, c) for r in range(1, rows + 1) for c in range(1, columns + 1))
        self._cell_set = frozenset(self.cells)
        self._usual_digits = tuple(range(1, self.digit_count + 1))
        by_row = [
            self.cells[start : start + columns] for start in range(0, rows * columns, columns)
        ]
        self.lines = (
            *[Distinct.of(cells, f"row {r}") for r, cells in enumerate(by_row, 1)],
            *[Distinct.of(self.cells[c::columns], f"column {c + 1}") for c in range(columns)],
        )

    def digits(self, digits: Iterable[int] | None) -> tuple[int, ...]:
        if digits is None:
            return self._usual_digits
        listed = list(islice(digits, MAX_SIZE + 1))
        for digit in listed:
            if type(digit) is not int or abs(digit) > MAX_DIGIT:
                raise PuzzleError(
                    f"a digit must be a whole number within the limit of ±{MAX_DIGIT}, "
                    f"not {digit!r}.",
                    field="digits",
                )
        listed.sort()
        for digit, following in pairwise(listed):
            if digit == following:
                raise PuzzleError(f"the digit {digit} is listed twice.", field="digits")
        if len(listed) != self.digit_count:
            count = len(listed) if len(listed) <= MAX_SIZE else f"more than {MAX_SIZE}"
            raise PuzzleError(
                f"a {self.shape} grid takes {self.digit_count} digits, but {count} are listed.",
                field="digits",
            )
        return tuple(listed)

    def layouts(
        self, cages: Iterable[Cage], twin_cages: Iterable[Cage], uncaged: Iterable[Cell]
    ) -> tuple[Layout, Layout, tuple[Cell, ...]]:
        """Each layout must cover every cell once, except cells declared to be in no cage."""
        free = {self._cell(cell, "uncaged") for cell in uncaged}
        first, missing = self._layout(tuple(cages), free, "cages")
        second = tuple(twin_cages)
        if second:
            second, also_missing = self._layout(second, free, "twin_cages")
            missing |= also_missing
        if free != missing:
            cell = min(free - missing)
            raise PuzzleError(
                f"{cell_name(cell)} is said to be in no cage, but is in one.",
                field="uncaged",
                cell=cell,
            )
        if not first:
            first, second = second, ()
            missing = self._layout(first, free, "cages")[1]
        return first, second, tuple(sorted(missing))

    def _layout(self, cages: Layout, free: set[Cell], field: str) -> tuple[Layout, frozenset[Cell]]:
        listed: list[Cell] = []
        for cage in cages:
            listed += cage.cells
        missing = self._cell_set.difference(listed)
        if len(listed) + len(missing) != len(self.cells):
            raise self._misplaced_cell(cages, field)
        if not missing <= free:
            cell = min(missing - free)
            others = len(missing - free) - 1
            raise PuzzleError(
                f"{cell_name(cell)} is in no cage"
                + (f", nor {'is' if others == 1 else 'are'} {others} more" if others else "")
                + ". Is a cage missing, or the text cut off?",
                field=field,
                cell=cell,
            )
        return tuple(sorted(cages, key=attrgetter("cells"))), missing

    def _misplaced_cell(self, cages: Layout, field: str) -> PuzzleError:
        """The first cell that is off the grid or listed twice. The cage at fault comes first."""
        owners: dict[Cell, int] = {}
        for number, cage in enumerate(cages):
            for cell in cage.cells:
                culprits: Layout = (cage,)
                if cell not in self._cell_set:
                    fault = f"is off the {self.shape} grid, in the {cage.clue} cage."
                elif cell not in owners:
                    owners[cell] = number
                    continue
                elif owners[cell] == number:
                    fault = f"is listed twice in the {cage.clue} cage."
                else:
                    culprits = (cage, cages[owners[cell]])
                    fault = (
                        f"is in two cages: {cage.clue} and {culprits[1].clue}. "
                        "Remove it from one of them."
                    )
                return PuzzleError(
                    f"{cell_name(cell)} {fault}", field=field, cages=culprits, cell=cell
                )
        raise AssertionError("the counts differ only if a cell is misplaced")

    def givens(
        self, givens: Mapping[Cell, int] | Iterable[tuple[Cell, int]], digits: tuple[int, ...]
    ) -> tuple[tuple[Cell, int], ...]:
        placed: dict[Cell, int] = {}
        for where, digit in givens.items() if isinstance(givens, Mapping) else givens:
            cell = self._cell(where, "givens")
            if type(digit) is not int or digit not in digits:
                fault = f"is given as {digit!r}, which is not one of the puzzle's digits."
            elif placed.setdefault(cell, digit) != digit:
                fault = f"is given twice, as {placed[cell]} and as {digit}."
            else:
                continue
            raise PuzzleError(f"{cell_name(cell)} {fault}", field="givens", cell=cell)
        return tuple(sorted(placed.items()))

    def regions(self, regions: Iterable[Iterable[Cell]]) -> tuple[tuple[Cell, ...], ...]:
        checked = set()
        for region in regions:
            cells = sorted(self._cell(cell, "regions") for cell in region)
            if not cells:
                raise PuzzleError("a region has no cells.", field="regions")
            if len(set(cells)) != len(cells):
                fault = "lists a cell twice."
            elif len(cells) > self.digit_count:
                fault = f"has {len(cells)} cells, but there are only {self.digit_count} digits."
            else:
                checked.add(tuple(cells))
                continue
            raise PuzzleError(
                f"the region at {cell_name(cells[0])} {fault}", field="regions", cell=cells[0]
            )
        return tuple(sorted(checked))

    def less_than(self, pairs: Iterable[tuple[Cell, Cell]]) -> tuple[tuple[Cell, Cell], ...]:
        checked = {(self._cell(a, "less_than"), self._cell(b, "less_than")) for a, b in pairs}
        for smaller, larger in checked:
            if smaller == larger:
                raise PuzzleError(
                    f"{cell_name(smaller)} cannot be less than itself.",
                    field="less_than",
                    cell=smaller,
                )
        return tuple(sorted(checked))

    def rules(self, rules: Iterable[Rule]) -> tuple[Rule, ...]:
        """Each rule once, by name and then by cells."""
        checked = dict.fromkeys(map(self._rule, rules))
        return tuple(sorted(checked, key=lambda rule: (rule.name, rule.cells, repr(rule.value))))

    def _rule(self, rule: Rule) -> Rule:
        if not isinstance(rule, Rule):
            raise PuzzleError(f"rules takes instances of Rule, not {rule!r}.", field="rules")
        if "name" not in vars(type(rule)):
            raise PuzzleError(
                f'the rule {type(rule).__name__} needs a name of its own: add `name = "…"`.',
                field="rules",
            )
        if rule.everywhere and rule.cells:
            raise _faulty(rule, "covers the whole grid, so it takes no cells")
        if rule.everywhere and type(rule).parts is Rule.parts:
            raise _faulty(rule, "covers the whole grid, so it must define parts")
        if fault := self._fault_in_cells(rule) or rule.fault(self.rows, self.columns):
            raise _faulty(rule, fault)
        return rule

    def parts(self, rule: Rule, alike: Sequence[Rule]) -> list[Rule]:
        """The rules that this one stands for, beside the others of its kind."""
        parts = [*rule.parts(alike, self.rows, self.columns)]
        if is_built_in(type(rule)) or (rule.cells and parts == [rule]):
            return parts
        for part in parts:
            if not isinstance(part, Rule) or part.everywhere:
                raise _faulty(rule, f"has a part that is not a rule with cells: {part!r:.60}")
            if fault := self._fault_in_cells(part):
                raise _faulty(rule, f"has a part that {fault}")
        if rule.everywhere:
            return [x.named_after(rule) if type(x) is Distinct else x for x in parts]
        return parts

    def _fault_in_cells(self, rule: Rule) -> str | None:
        if strays := [cell for cell in rule.cells if cell not in self._cell_set]:
            return f"is off the {self.shape} grid, at {cell_name(strays[0])}"
        return "lists a cell twice" if len(set(rule.cells)) < len(rule.cells) else None

    def _cell(self, cell: Cell, field: str) -> Cell:
        row, column = cell
        if (row, column) not in self._cell_set:
            raise PuzzleError(
                f"{cell_name(cell)} is off the {self.shape} grid.", field=field, cell=cell
            )
        return int(row), int(column)


def _faulty(rule: Rule, fault: str) -> PuzzleError:
    subject = Rule.__str__(rule)  # A rule's own wording may rely on its being sound.
    return PuzzleError(f"{subject} {fault}.", field="rules", rule=rule)
