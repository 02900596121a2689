"""OR-Tools CP-SAT."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from ortools.sat.python import cp_model

from kenmodel.backends.base import Backend, Run
from kenmodel.backends.child import in_child, memory_is_capped
from kenmodel.backends.choice import is_puzzle_like
from kenmodel.backends.cpsat_model import LIMITS, TARGET, Translation
from kenmodel.backends.options import Options
from kenmodel.backends.shuffling import with_seed
from kenmodel.backends.threads import from_thread, in_thread
from kenmodel.compiler.target import Target, objective_fits
from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model import AllDifferent, Assignment, Constraint, Model, Table
from kenmodel.model.constraints import Intension

# Enumeration takes one worker and little presolve, so a few solutions may come faster one by one.
_MOST_ONE_BY_ONE = 2
_LONGEST_LIGHT = 5
_WIDEST_LIGHT = 1000
_MAX_VALUES_IN_PROCESS = 5000


@dataclass
class CpSat(Backend):
    """OR-Tools CP-SAT: `cpsat[:threads=N,seed=N]`"""

    threads: int = 1
    seed: int = 0

    @classmethod
    def from_options(cls, options: Options) -> Self:
        return cls(options.number("threads", 1, 1, 256), options.number("seed", 0))

    def target(self) -> Target:
        return TARGET

    def optimizes(self, model: Model) -> bool:
        return objective_fits(model, LIMITS)

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        # With one thread, CP-SAT's own seed often changes nothing.
        return with_seed(self.seed, self._solutions, model, run)

    def _solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        # Short of memory for a thread or an array, CP-SAT may abort its process.
        is_large = self.threads > 1 or sum(map(len, model.domains)) > _MAX_VALUES_IN_PROCESS
        if is_large and memory_is_capped() and (packed := _packed(model)):
            return in_child(self._search_packed, packed, run=run)
        return self._search(model, run)

    def _search_packed(self, packed: bytes, run: Run) -> Iterator[Assignment]:
        return self._search(pickle.loads(packed), run)

    def _search(self, model: Model, run: Run) -> Iterator[Assignment]:
        light = self.threads == 1 and _is_light(model)
        few = run.limit is not None and run.limit <= _MOST_ONE_BY_ONE
        # Enumeration would go through every value of an auxiliary variable, too.
        singly = (few and not light) or len(set(model.outputs)) < len(model.domains)
        translation = Translation(model, run.deadline, exact=not (singly or model.objective))
        run.stats.update(conflicts=0, decisions=0)
        run.built()
        solver = self._solver(light)
        if model.objective:
            return _reported(solver, translation, run)
        if singly or translation.has_free_variables:
            return _one_by_one(solver, translation, model, run)
        return _enumerated(solver, translation, model, run)

    def _solver(self, light: bool) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = self.threads
        solver.parameters.random_seed = self.seed
        solver.parameters.catch_sigint_signal = False
        solver.parameters.absolute_gap_limit = 0  # The gap is in floating point, which rounds.
        if self.threads == 1:  # For one worker, each of these mostly costs more than it saves.
            solver.parameters.max_presolve_iterations = 1
            solver.parameters.cp_model_probing_level = 0
            solver.parameters.symmetry_level = 0 if light else 1
            solver.parameters.use_sat_inprocessing = False
        if light:
            solver.parameters.cp_model_presolve = False
            solver.parameters.linearization_level = 0
        return solver


def _packed(model: Model) -> bytes | None:
    """The model for a child, unless it holds a lambda or a function of the user's script."""
    try:
        packed = pickle.dumps(model)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    return None if b"__main__" in packed else packed


def _is_light(model: Model) -> bool:
    """Whether there is no work for presolve, or for the linear relaxation, which can count."""
    if model.objective or max(map(len, model.domains)) > _WIDEST_LIGHT or not is_puzzle_like(model):
        return False
    return all(
        len(each.variables) <= _LONGEST_LIGHT or _is_global(each) for each in model.constraints
    )


def _is_global(constraint: Constraint) -> bool:
    if isinstance(constraint, Intension):
        return constraint.formula.root.sign in TARGET.global_constraints
    return isinstance(constraint, AllDifferent | Table)


def _one_by_one(
    solver: cp_model.CpSolver, translation: Translation, model: Model, run: Run
) -> Iterator[Assignment]:
    while in_thread(lambda: _solve(solver, translation, run), solver.stop_search, run.deadline):
        assignment = tuple(solver.response_proto.solution)[: len(model.domains)]
        yield assignment
        translation.model.add_bool_or(
            [~translation.has_value(v, assignment[v]) for v in model.outputs]
        )


def _enumerated(
    solver: cp_model.CpSolver, translation: Translation, model: Model, run: Run
) -> Iterator[Assignment]:
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1  # More workers silently lose solutions.
    seen = set()
    for assignment in _reported(solver, translation, run):
        # Where two options of an any-of hold, it comes twice.
        if (solution := model.solution(assignment)) not in seen:
            seen.add(solution)
            yield assignment


def _reported(
    solver: cp_model.CpSolver, translation: Translation, run: Run
) -> Iterator[Assignment]:
    """Each solution of one search, as the solver finds it."""
    return from_thread(
        lambda emit: _solve(solver, translation, run, _Reporter(translation, emit)),
        solver.stop_search,
        run.deadline,
    )


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, translation: Translation, emit: Callable[[Assignment], None]) -> None:
        super().__init__()
        self._count = len(translation.variables)
        self._emit = emit

    def on_solution_callback(self) -> None:
        self._emit(tuple(map(self.SolutionIntegerValue, range(self._count))))


def _solve(
    solver: cp_model.CpSolver, translation: Translation, run: Run, reporter: _Reporter | None = None
) -> bool:
    """Whether there is a solution. A search that did not run to its end raises."""
    status = solver.solve(translation.model, reporter)
    run.stats["conflicts"] += solver.num_conflicts
    run.stats["decisions"] += solver.num_branches
    if status == cp_model.MODEL_INVALID:
        raise Unsupported(f"CP-SAT refuses the model: {translation.model.validate()}")
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise GaveUp(f"CP-SAT stopped with status {solver.status_name(status)}")
    return status == cp_model.OPTIMAL
