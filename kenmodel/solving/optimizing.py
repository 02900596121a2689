"""Optimisation, by a backend's own optimiser or else by solving under ever tighter bounds."""

from contextlib import closing
from dataclasses import replace

from kenmodel.backends.base import Backend, Run, name_of
from kenmodel.compiler.pipeline import Compiled, rewritten, translated
from kenmodel.errors import VerificationError
from kenmodel.model import Assignment, Constraint, Linear, Model
from kenmodel.model.model import Objective
from kenmodel.solving.answers import Assignments, assignments_of, checked_solution, in_source_terms


def improving(solver: Backend, model: Model, run: Run) -> Assignments:
    """Ever better assignments. If the last passes verification, the end proves it optimal."""
    assert model.objective, "only a model with an objective is optimised"
    objective, best = model.objective, None
    with closing(_candidates(solver, model, run)) as candidates:
        for assignment in candidates:
            cost = _cost(objective, assignment)
            if best is None or cost < best:
                best = cost
                yield assignment


def as_good_as(best: Assignment, solver: Backend, model: Model, run: Run) -> Assignments:
    """The assignments whose objective equals that of the best."""
    assert model.objective, "only a model with an objective is optimised"
    objective = model.objective
    equal = objective.compared("==", objective.sign * _cost(objective, best))
    model = replace(model, constraints=(*model.constraints, equal), objective=None)
    with closing(assignments_of(solver, model, run)) as assignments:
        for assignment in assignments:
            checked_solution(None, model, assignment, name_of(solver))
            yield assignment


def objective_of(model: Model, assignment: Assignment) -> int | None:
    """The objective's value, if the model has one."""
    return model.objective.value(assignment) if model.objective else None


def _cost(objective: Objective, assignment: Assignment) -> int:
    """The objective's value, signed so that lower is better."""
    value = objective.value(assignment)
    if value is None:
        raise VerificationError("a solver gave an answer whose objective is undefined.")
    return objective.sign * value


def _candidates(solver: Backend, model: Model, run: Run) -> Assignments:
    run.deadline.check()
    if not (model.domains and all(model.domains)):
        return assignments_of(solver, model.without_objective(), run)
    compiled = translated(model, solver.target(), run.deadline)
    if solver.optimizes(compiled.model):
        found = solver.solutions(rewritten(compiled.model, solver.target(), run.deadline), run)
    else:
        found = _under_bounds(solver, model, compiled, run)
    return in_source_terms(found, compiled, name_of(solver))


def _under_bounds(solver: Backend, source: Model, compiled: Compiled, run: Run) -> Assignments:
    """Bisection on the objective's value.

    A search that can take further bounds keeps what it has learned only while they succeed, so it
    gets small steps at first, which double with each success.
    """
    objective = compiled.model.objective
    assert objective and source.objective, "only a model with an objective is optimised"
    # A search passes over solutions with equal outputs, which must then be equally good.
    outputs = tuple(dict.fromkeys([*compiled.model.outputs, *objective.variables]))
    model = replace(compiled.model, objective=None, outputs=outputs)
    intervals = [(model.domains[v][0], model.domains[v][-1]) for v in objective.variables]
    ends = objective.formula.bounds(intervals)
    floor = ends and min(objective.sign * end for end in ends)
    best = bound = None
    step = 1
    run.restart(1)
    search = assignments_of(solver, model, run)
    try:
        while True:
            if (found := next(search, None)) is not None:
                yield found
                best, step = _cost(source.objective, compiled.source_values(found)), step * 2
                if best != _cost(objective, found) or (bound is not None and best > bound):
                    raise VerificationError(f"{name_of(solver)} gave an answer past its bound.")
            elif bound is not None:
                floor = bound + 1
            if best is None or best == floor:
                return
            bound = best - step // 2
            if floor is not None:
                middle = (floor + best - 1) // 2
                bound = max(bound, middle) if run.add else middle
            sign = "<=" if objective.sign > 0 else ">="
            limit = objective.compared(sign, objective.sign * bound)
            if found is None or not _continues(limit, solver, model, run):
                search.close()
                run.restart(1)
                search = assignments_of(
                    solver, replace(model, constraints=(*model.constraints, limit)), run
                )
    finally:
        search.close()


def _continues(limit: Constraint, solver: Backend, model: Model, run: Run) -> bool:
    """Whether the running search has taken the bound, and so keeps what it has learned."""
    if run.add is None:
        return False
    alone = translated(replace(model, constraints=(limit,)), solver.target(), run.deadline).model
    is_sum = len(alone.domains) == len(model.domains) and {*map(type, alone.constraints)} == {
        Linear
    }
    return is_sum and all(map(run.add, alone.constraints))
