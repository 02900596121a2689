"""python-constraint, given the constraints as they are written, so that no rewrite can fool it."""

from collections.abc import Iterator, Sequence
from typing import Any

import constraint as library

from kenmodel.backends.base import Backend, Run
from kenmodel.compiler.target import Target
from kenmodel.model import AllDifferent, Assignment, Constraint, Domain, Linear, Model
from kenmodel.model.constraints import KINDS, Intension, flattened, scope
from kenmodel.model.formula import may_be_true


class PythonConstraint(Backend):
    """Backtracking with forward checking, by python-constraint."""

    def target(self) -> Target:
        return Target(KINDS | {Intension}, as_written=True)

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        problem = library.Problem(library.BacktrackingSolver())
        for v, domain in enumerate(model.domains):
            problem.addVariable(v, list(domain))
        for constraint in flattened(model.constraints):
            run.deadline.check()
            if variables := scope(constraint):
                problem.addConstraint(_translated(constraint, model.domains, run), variables)
            elif not constraint.holds(()):
                return
        run.stats["nodes"] = 0
        problem.addConstraint(_Watchdog(run), range(len(model.domains)))
        run.built()
        assignments = (
            tuple(found[v] for v in range(len(model.domains)))
            for found in problem.getSolutionIter()
        )
        yield from model.one_per_solution(assignments)


def _translated(constraint: Constraint, domains: Sequence[Domain], run: Run) -> Any:
    if isinstance(constraint, AllDifferent) and scope(constraint) == constraint.variables:
        return library.AllDifferentConstraint()
    return _Holds(constraint, domains, run)


class _Holds(library.Constraint):  # type: ignore[misc]
    """Tests a constraint once its variables have values, and forward-checks the last of them.

    The library's own sum and product constraints lose solutions with zero or negative values,
    and raise on some unsolvable inputs.
    """

    def __init__(self, constraint: Constraint, domains: Sequence[Domain], run: Run) -> None:
        self._constraint = constraint
        self._domains = domains
        self._run = run

    def __call__(
        self, variables: Any, domains: Any, assignments: dict[int, int], forwardcheck: bool = False
    ) -> bool:
        self._run.deadline.check()
        constraint, is_full = self._constraint, all(v in assignments for v in variables)
        if isinstance(constraint, Intension):
            known = (
                (assignments[v],) if v in assignments else self._domains[v]
                for v in constraint.variables
            )
            if (is_full or len(variables) > 2) and not may_be_true(constraint.formula, known):
                return False
        elif is_full:
            return constraint.holds(assignments)
        elif isinstance(constraint, Linear) and not self._in_reach(constraint, assignments):
            return False
        return (
            is_full or not forwardcheck or bool(self.forwardCheck(variables, domains, assignments))
        )

    def _in_reach(self, linear: Linear, assignments: dict[int, int]) -> bool:
        least = most = 0
        for v, coefficient in zip(linear.variables, linear.coefficients, strict=True):
            values = (assignments[v],) if v in assignments else self._domains[v]
            ends = coefficient * values[0], coefficient * values[-1]
            least, most = least + min(ends), most + max(ends)
        if linear.relation == "=":
            return least <= linear.constant <= most
        return linear.relation == "!=" or least <= linear.constant


class _Watchdog(library.Constraint):  # type: ignore[misc]
    """The compiled search heeds the deadline and Ctrl-C only when it calls back into Python."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __call__(self, *_: Any, **__: Any) -> bool:
        self._run.deadline.check()
        self._run.stats["nodes"] += 1
        return True
