"""Min-conflicts that works on Latin squares: rows stay permutations, and constraints gain weight.

Changing one cell of a full row always repeats a digit, which is why the textbook version stalls.
A swap within the row does not. Where no swap helps, the broken constraint grows heavier until
repairing it is worth breaking others, as in Morris's breakout method (1993).
"""

from collections.abc import Iterator, Sequence

from kenmodel.backends.csp.min_conflicts import LocalState
from kenmodel.backends.csp.network import Constraint
from kenmodel.model import AllDifferent, Model, Var
from kenmodel.model.constraints import flattened

Row = Sequence[Var]
Move = dict[Var, int]
"""New values for one cell or two."""

_STEPS_BETWEEN_DECAYS = 200
_MAX_CELLS_A_STEP = 6
_NOISE = 0.02


def min_conflicts_with_swaps(state: LocalState, max_steps: int) -> bool:
    """Search the cells encoding for at most so many steps, and return whether it is solved."""
    network = state.network
    rows = list(_rows(network.model))
    row_of = {cell: row for row in rows for cell in row}
    for row in rows:
        digits = state.random.sample(network.domains[row[0]], len(row))
        _apply(state, dict(zip(row, digits, strict=True)))
    for step in range(1, max_steps + 1):
        if not state.broken:
            break
        network.counters.steps += 1
        _repair(state, state.random.choice(list(state.broken)), row_of)
        if step % _STEPS_BETWEEN_DECAYS == 0:
            # Old weights describe assignments long gone.
            state.weights = {each: (weight + 1) // 2 for each, weight in state.weights.items()}
    return not state.broken


def _rows(model: Model) -> Iterator[Row]:
    """Disjoint all-differents, each over one domain. Any other variable is a row of its own."""
    free = set(range(len(model.domains)))
    for constraint in flattened(model.constraints):
        if isinstance(constraint, AllDifferent) and (row := constraint.variables):
            domain = model.domains[row[0]]
            is_uniform = all(model.domains[v] == domain for v in row)
            if is_uniform and len(free.intersection(row)) == len(row) <= len(domain):
                free.difference_update(row)
                yield row
    yield from ((v,) for v in sorted(free))


def _repair(state: LocalState, broken: Constraint, row_of: dict[Var, Row]) -> None:
    cells = state.random.sample(broken.variables, min(len(broken.variables), _MAX_CELLS_A_STEP))
    moves = [move for cell in cells for move in _moves(state, cell, row_of[cell])]
    if not moves:
        return
    if state.random.random() < _NOISE:  # No weight helps a cage that needs two swaps at once.
        _apply(state, state.random.choice(moves))
        return
    change, move = state.least(moves, lambda move: _change_in_weight(state, move))
    if change >= 0:
        state.weights[broken] += 1
    if change <= 0:
        _apply(state, move)


def _moves(state: LocalState, cell: Var, row: Row) -> Iterator[Move]:
    """Each other digit for the cell; if the row has it already, the two cells trade."""
    holder = {state.assignment[v]: v for v in row}
    held = state.assignment[cell]
    for digit in state.network.domains[cell]:
        if digit not in holder:
            yield {cell: digit}
        elif digit != held:
            yield {cell: digit, holder[digit]: held}


def _change_in_weight(state: LocalState, move: Move) -> int:
    """How much heavier the broken constraints would be after the move."""
    touched = {each for cell in move for each in state.network.constraints_on[cell]}
    before = {cell: state.assignment[cell] for cell in move}
    state.assignment.update(move)
    broken = {each for cell, digit in move.items() for each in state.conflicts(cell, digit)}
    state.assignment.update(before)
    mended, weight = touched.intersection(state.broken), state.weights.__getitem__
    return sum(map(weight, broken)) - sum(map(weight, mended))


def _apply(state: LocalState, move: Move) -> None:
    for cell, digit in move.items():
        state.assign(cell, digit)
