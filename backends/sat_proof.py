"""A DRAT proof that a formula has no solution."""

from collections.abc import Iterator

from pysat.solvers import Solver

from kenmodel.backends.base import Run
from kenmodel.encodings.cnf import Cnf


def refutation(formula: Cnf, run: Run) -> Iterator[list[str]]:
    """Yield the lines of the proof, unless there is a solution. To be run in a child."""
    if not all(formula.clauses):
        yield ["0"]
        return
    with Solver("cadical195", formula.clauses, with_proof=True) as solver:
        if not solver.solve():
            steps = solver.get_proof()
            yield steps if "0" in steps else [*steps, "0"]
