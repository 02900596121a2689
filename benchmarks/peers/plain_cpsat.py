"""OR-Tools CP-SAT."""

from time import monotonic

from ortools.sat.python import cp_model

from kenmodel import Cage, Puzzle


def solve(puzzle: Puzzle, timeout: float) -> tuple[list[list[int]] | None, None]:
    end = monotonic() + timeout
    side = range(1, puzzle.rows + 1)
    model = cp_model.CpModel()
    x = {cell: model.new_int_var(1, puzzle.rows, "") for cell in puzzle.cells}
    for i in side:
        model.add_all_different(x[i, j] for j in side)
        model.add_all_different(x[j, i] for j in side)
    for cage in puzzle.cages:
        _add_cage(model, cage, [x[cell] for cell in cage.cells], puzzle.rows)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    found: list[list[int]] = []
    while len(found) < 2:
        solver.parameters.max_time_in_seconds = max(0, end - monotonic())
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            break
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None, None
        found.append([solver.value(each) for each in x.values()])
        model.add_forbidden_assignments(list(x.values()), [found[-1]])
    return found, None


def _add_cage(model: cp_model.CpModel, cage: Cage, cells: list[cp_model.IntVar], size: int) -> None:
    if cage.operation in ("add", "given"):
        model.add(sum(cells) == cage.target)
    elif cage.operation == "mul":
        model.add_multiplication_equality(cage.target, cells)
    else:
        leads = [model.new_bool_var("") for _ in cells]
        model.add_bool_or(leads)
        for i, (lead, cell) in enumerate(zip(leads, cells, strict=True)):
            others = cells[:i] + cells[i + 1 :]
            if cage.operation == "sub":
                model.add(cell - sum(others) == cage.target).only_enforce_if(lead)
                continue
            divisor = others[0]
            if len(others) > 1:
                divisor = model.new_int_var(1, size ** len(others), "")
                model.add_multiplication_equality(divisor, others)
            model.add(cell == cage.target * divisor).only_enforce_if(lead)
