"""The only place where a puzzle becomes constraints."""

from dataclasses import dataclass
from functools import lru_cache

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.model import AllDifferent, Constraint, Model, Predicate
from kenmodel.model.constraints import flattened, renumbered
from kenmodel.puzzle import Cage, Cell, Puzzle, require_puzzle
from kenmodel.puzzle.revisions import revision_of
from kenmodel.rules.cage_constraints import Context, Variables
from kenmodel.rules.operations import CONSTRAINTS
from kenmodel.rules.rule import Rule, is_built_in, model_of

_OF_MANY_PARTS = frozenset({"sub", "div", "hidden"})
_context = lru_cache(maxsize=64)(Context)


def lower(puzzle: Puzzle) -> Model:
    """The puzzle as a model, with one output a cell in reading order: `r1c1`, `r1c2`, …

    The origin of a cage's constraints is the Cage; that of a line, a region, a given or a sign
    is a short description; and that of any other rule is the Rule.
    """
    require_puzzle(puzzle)
    return lower_within(puzzle, NEVER)


def lower_within(puzzle: Puzzle, deadline: Deadline) -> Model:
    """`lower`, which raises OutOfTime at the deadline."""
    names, outputs, lines = _bare_grid(puzzle.rows, puzzle.columns)
    domains = (puzzle.digits,) * len(names)
    constraints: list[Constraint] = list(lines)
    context = _context(puzzle.digits, puzzle.lead, puzzle.hidden, revision_of(puzzle))
    width = puzzle.columns
    for rule in puzzle.all_rules:
        if not isinstance(rule, Cage):
            deadline.check()
            constraints += _placed(rule, width, context)
        # A cage is stated on the grid's own variables, which saves a model and a renumbering.
        elif (operation := rule.operation) in _OF_MANY_PARTS and len(rule.cells) == 2:
            constraints.append(_pair(operation, rule.target, rule.cells, width, context))
        else:
            lowered = CONSTRAINTS.get(operation) or rule.operation_spec.lowered
            cells = _variables(rule.cells, width)
            constraints.append(lowered(cells, rule.target, context, rule.origin))
    return Model(names, domains, tuple(constraints), outputs, (puzzle.rows, puzzle.columns))


@lru_cache(maxsize=64)
def _bare_grid(
    height: int, width: int
) -> tuple[tuple[str, ...], Variables, tuple[AllDifferent, ...]]:
    rows, columns = range(1, height + 1), range(1, width + 1)
    variable_at = {(r, c): (r - 1) * width + c - 1 for r in rows for c in columns}
    lines = (
        *(AllDifferent(tuple(variable_at[r, c] for c in columns), f"row {r}") for r in rows),
        *(AllDifferent(tuple(variable_at[r, c] for r in rows), f"column {c}") for c in columns),
    )
    return tuple(f"r{r}c{c}" for r, c in variable_at), (*variable_at.values(),), lines


@lru_cache(maxsize=1 << 14)
def _pair(
    operation: str, target: int, cells: tuple[Cell, ...], width: int, context: Context
) -> Constraint:
    """A grid has only a few thousand different such pairs, and each is several objects."""
    cage = Cage.of(operation, target, cells)
    return CONSTRAINTS[operation](_variables(cells, width), target, context, cage)


@lru_cache(maxsize=4096)
def _placed(rule: Rule, width: int, context: Context) -> list[Constraint]:
    """The constraints of a rule other than a cage, on the grid's variables."""
    cells, digits = _variables(rule.cells, width), tuple(context.digits)
    model = model_of(rule, digits)
    if model is None:
        return [Predicate(cells, _Holds(rule, context.revision), rule.origin)]
    if not is_built_in(type(rule)):
        from kenmodel.rules.agreement import check_agreement

        check_agreement(rule, digits, model)
    return [renumbered(x, cells.__getitem__, rule.origin) for x in flattened(model.constraints)]


@lru_cache(maxsize=8192)
def _variables(cells: tuple[Cell, ...], width: int) -> Variables:
    return tuple([(row - 1) * width + column - 1 for row, column in cells])


@dataclass(frozen=True, slots=True)
class _Holds:
    rule: Rule
    revision: str | None

    def __call__(self, *digits: int) -> bool:
        return self.rule.holds(digits)
