"""Our own solver, in C. `solver.h` is the place to start reading it."""

from collections.abc import Iterator
from dataclasses import replace

from kenmodel.backends.base import Backend, Run
from kenmodel.model import AllDifferent, Assignment, Constraint, Model

try:
    from kenmodel.backends.native._engine import MAX_DOMAIN, Engine
except ModuleNotFoundError:
    raise ImportError("it was not built. Install a C compiler, then kenmodel again.") from None

# The engine returns to Python this often, about every 10 ms, for the deadline and Ctrl-C.
_WORK_PER_SLICE = 200_000
# Line totals cost more than most whole searches, but no amount of learning can replace them.
_SLICES_BEFORE_TOTALS = 8
_LONGEST_TOTAL = 8
_TABLE_ROWS = 2000


class Native(Backend):
    """Finite-domain search with clause learning (lazy clause generation)."""

    max_domain = MAX_DOMAIN

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        engine = Engine(model.domains, model.outputs)
        if refused := engine.add(model.constraints, run.deadline.check):
            _add_rewritten(engine, model, refused, run)
        run.add = lambda constraint: not engine.add((constraint,))
        run.built()
        slices = 0
        while True:
            found = engine.search(_WORK_PER_SLICE)
            run.stats.update(engine.counts())
            if found is False:
                return
            if found is not None:
                yield found
                continue
            run.deadline.check()
            slices += 1
            if slices == _SLICES_BEFORE_TOTALS and not _add_totals(engine, model, run):
                return


def _add_rewritten(engine: Engine, model: Model, refused: list[Constraint], run: Run) -> None:
    """Rewrite into tables and sums what the engine cannot take, and the rest into clauses."""
    from kenmodel.compiler.encodings.cnf import CnfEncoding
    from kenmodel.compiler.rewrites import rewrite

    # The all-differents go first, only to thin out the tables, and are cut off again below.
    lines = [each for each in model.constraints if isinstance(each, AllDifferent)]
    encoding = CnfEncoding()
    rest = replace(model, constraints=(*lines, *refused))
    rest = rewrite(rest, encoding.target().accepts, table_rows=_TABLE_ROWS, deadline=run.deadline)
    if refused := engine.add(rest.constraints[len(lines) :], run.deadline.check):
        formula = encoding.encode(replace(model, constraints=tuple(refused)), run.deadline)
        engine.add_clauses(formula.clauses)


def _add_totals(engine: Engine, model: Model, run: Run) -> bool:
    """Returns False if the totals alone refute the model."""
    from kenmodel.compiler.rewrites.totals import line_totals

    for total in line_totals(model, _LONGEST_TOTAL):
        run.deadline.check()
        if not (total.variables or total.holds(())):
            return False
        engine.add((total,))  # It is implied, so a refusal loses nothing.
    return True
