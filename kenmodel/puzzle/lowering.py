"""The only place where a puzzle becomes constraints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import or_

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.errors import InputError
from kenmodel.model import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Expression,
    Fold,
    Linear,
    Model,
    Predicate,
    Product,
    Var,
)
from kenmodel.model.constraints import flattened, renumbered
from kenmodel.puzzle import Cage, Cell, Operation, Puzzle, require_puzzle
from kenmodel.puzzle.revisions import revision_of
from kenmodel.rules import Rule
from kenmodel.rules.cells import short_name
from kenmodel.rules.rule import is_built_in

Cells = tuple[Var, ...]


@dataclass(frozen=True, slots=True, eq=False)
class _Reading:
    """All that a rule's constraints depend on, besides the rule. It hashes by identity."""

    columns: int
    digits: tuple[int, ...]
    lead: str
    hidden: str
    revision: str | None


_reading = lru_cache(maxsize=64)(_Reading)


def lower(puzzle: Puzzle) -> Model:
    """The puzzle as a model, with one output a cell in reading order: `r1c1`, `r1c2`, …

    The origin of a cage's constraints is the Cage; that of a line, a region, a given or a sign
    is a short description; and that of any other rule is the Rule.
    """
    require_puzzle(puzzle)
    return lower_within(puzzle, NEVER)


def lower_within(puzzle: Puzzle, deadline: Deadline) -> Model:
    """`lower`, which raises OutOfTime at the deadline."""
    names, outputs, variable_at, lines = _bare_grid(puzzle.rows, puzzle.columns)
    domains = (puzzle.digits,) * len(names)
    constraints: list[Constraint] = list(lines)
    reading = _reading(
        puzzle.columns, puzzle.digits, puzzle.lead, puzzle.hidden, revision_of(puzzle)
    )
    for rule in puzzle.all_rules:
        if isinstance(rule, Cage):
            if len(rule.cells) <= 2 and rule.operation in _OPERATIONS:
                constraints.append(_small_cage(rule.operation, rule.target, rule.cells, reading))
            else:
                lowered = _OPERATIONS.get(rule.operation, _by_its_function)
                cells = tuple(map(variable_at.__getitem__, rule.cells))
                constraints.append(lowered(cells, rule.origin, reading))
            continue
        deadline.check()
        constraints += _placed(rule, reading)
    return Model(names, domains, tuple(constraints), outputs, (puzzle.rows, puzzle.columns))


@lru_cache(maxsize=64)
def _bare_grid(
    height: int, width: int
) -> tuple[tuple[str, ...], Cells, dict[Cell, Var], tuple[AllDifferent, ...]]:
    rows, columns = range(1, height + 1), range(1, width + 1)
    variable_at = {(r, c): (r - 1) * width + c - 1 for r in rows for c in columns}
    lines = (
        *(AllDifferent(tuple(variable_at[r, c] for c in columns), f"row {r}") for r in rows),
        *(AllDifferent(tuple(variable_at[r, c] for r in rows), f"column {c}") for c in columns),
    )
    return tuple(f"r{r}c{c}" for r, c in variable_at), (*variable_at.values(),), variable_at, lines


@lru_cache(maxsize=1 << 14)
def _small_cage(
    operation: str, target: int, cells: tuple[Cell, ...], reading: _Reading
) -> Constraint:
    """Most cages are pairs, and a grid has only a few thousand different ones."""
    variables = tuple([(row - 1) * reading.columns + column - 1 for row, column in cells])
    return _OPERATIONS[operation](variables, Cage.unchecked(operation, target, cells), reading)


@lru_cache(maxsize=4096)
def _placed(rule: Rule, reading: _Reading) -> list[Constraint]:
    """The constraints of a rule other than a cage, on the grid's variables."""
    cells = [(row - 1) * reading.columns + column - 1 for row, column in rule.cells]
    alone = _by_itself(rule, reading.digits, reading.revision)
    return [renumbered(each, cells.__getitem__, rule.origin) for each in alone.constraints]


def _by_itself(rule: Rule, digits: tuple[int, ...], revision: str | None) -> Model:
    """The model of one rule, whose variables are its cells."""
    model = Model.of(dict.fromkeys(map(short_name, rule.cells), digits))
    stated = rule.constraints(model.terms())
    if stated is None:
        return model.with_constraints(Predicate(model.outputs, _Holds(rule, revision)))
    listed = [stated] if isinstance(stated, Expression | Constraint) else list(stated)
    try:
        model = model.with_constraints(listed)
    except InputError as error:
        raise InputError(f"the rule {rule.name!r}, in constraints: {error.cause}") from None
    if not is_built_in(type(rule)):
        from kenmodel.rules.agreement import check_agreement

        check_agreement(rule, digits, model)
    return replace(model, constraints=tuple(flattened(model.constraints)))


@dataclass(frozen=True, slots=True)
class _Holds:
    rule: Rule
    revision: str | None

    def __call__(self, *digits: int) -> bool:
        return self.rule.holds(digits)


def _sum(cells: Cells, cage: Cage, reading: _Reading) -> Constraint:
    return Linear(cells, (1,) * len(cells), "=", cage.target, cage)


def _product(cells: Cells, cage: Cage, reading: _Reading) -> Constraint:
    return Product(cells, cage.target, (), cage)


def _difference(cells: Cells, cage: Cage, reading: _Reading) -> AnyOf:
    signs = (1,) + (-1,) * (len(cells) - 1)
    options = [Linear(led, signs, "=", cage.target, cage) for led in _each_leading(cells)]
    return _any_lead(options, cage, reading)


def _quotient(cells: Cells, cage: Cage, reading: _Reading) -> AnyOf:
    options = [Product(led[:1], cage.target, led[1:], cage) for led in _each_leading(cells)]
    return _any_lead(options, cage, reading)


def _each_leading(cells: Cells) -> list[Cells]:
    if len(cells) == 2:  # Nearly always, and much quicker.
        return [cells, cells[::-1]]
    return [(cells[i], *cells[:i], *cells[i + 1 :]) for i in range(len(cells))]


def _any_lead(options: Sequence[Linear | Product], cage: Cage, reading: _Reading) -> AnyOf:
    """One of the options holds. The first variable of each is its leading cell."""
    only_largest_fits = reading.digits[0] > 0 and cage.target >= 0
    if reading.lead == "any" or only_largest_fits:
        return AnyOf(tuple(options), cage)
    leads = [
        AllOf((option, Fold(option.variables, None, _keep_lead, frozenset(reading.digits))), cage)
        for option in options
    ]
    return AnyOf(tuple(leads), cage)


def _keep_lead(lead: int | str | None, digit: int) -> int | str:
    """Carry the first digit for as long as no later one is larger."""
    if lead is None:
        return digit
    return lead if isinstance(lead, int) and digit <= lead else "outdone"


def _hidden(cells: Cells, cage: Cage, reading: _Reading) -> Constraint:
    options = (_sum(cells, cage, reading), _product(cells, cage, reading))
    if reading.hidden == "pairs" and len(cells) > 2:
        return AnyOf(options, cage)
    led = _difference(cells, cage, reading).parts + _quotient(cells, cage, reading).parts
    return AnyOf(options + led, cage)


def _bitwise_or(cells: Cells, cage: Cage, reading: _Reading) -> Constraint:
    return Fold(cells, 0, or_, frozenset({cage.target}), cage)


def _by_its_function(cells: Cells, cage: Cage, reading: _Reading) -> Constraint:
    return Predicate(cells, _Makes(cage.rule, cage.target, reading.revision), cage)


@dataclass(frozen=True, slots=True)
class _Makes:
    """Unlike a closure, this is equal for equal clues, so that their tables are shared."""

    operation: Operation
    target: int
    revision: str | None

    def __call__(self, *digits: int) -> bool:
        return self.operation.fits(digits, self.target)


_OPERATIONS: dict[str, Callable[[Cells, Cage, _Reading], Constraint]] = {
    "given": _sum,
    "add": _sum,
    "sub": _difference,
    "mul": _product,
    "div": _quotient,
    "hidden": _hidden,
    "or": _bitwise_or,
}
