"""A DRAT proof that a formula has no solution."""

from collections.abc import Iterator

from pysat.solvers import Solver

from kenmodel.backends.base import Run
from kenmodel.compiler.encodings.cnf import Cnf
from kenmodel.errors import Unsupported


def refutation(formula: Cnf, run: Run) -> Iterator[list[str]]:
    """Yield the lines of the proof, unless there is a solution. To be run in a child."""
    if not all(formula.clauses):
        yield ["0"]
        return
    with Solver("cadical195", formula.clauses, with_proof=True) as solver:
        if not solver.solve():
            steps = solver.get_proof()
            if "0" not in steps:  # Only the empty clause completes a proof.
                raise Unsupported(
                    "python-sat returned a proof that is cut short, so no certificate was written. "
                    "Upgrade python-sat, and check that the temporary folder has room."
                )
            yield steps
