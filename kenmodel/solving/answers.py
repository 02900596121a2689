"""Gets a backend's answers, and verifies each before anyone sees it."""

from collections.abc import Generator, Iterator
from operator import contains

from kenmodel.backends.base import Backend, Run, name_of
from kenmodel.compiler.pipeline import Compiled, compile_for
from kenmodel.errors import VerificationError
from kenmodel.model import Assignment, Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.verification import verify

Assignments = Generator[Assignment, None, None]


def assignments_of(solver: Backend, model: Model, run: Run) -> Assignments:
    """What the backend finds for a model with no objective, once that is compiled for it."""
    run.deadline.check()
    if not all(model.domains):
        return
    if not model.domains:  # Solvers disagree on what a model with no variables means.
        yield from [] if model.violated(()) else [()]
        return
    compiled = compile_for(model, solver.target(), run.deadline)
    found = solver.solutions(compiled.model, run)
    if len(compiled.model.domains) == len(model.domains) and not compiled.digits:
        yield from found
    else:
        yield from in_source_terms(found, compiled, name_of(solver))


def in_source_terms(found: Iterator[Assignment], compiled: Compiled, solver: str) -> Assignments:
    """Assignments of a compiled model as those of its source. To close it ends the search."""
    try:
        for assignment in found:
            check_length(assignment, compiled.model, solver)
            yield compiled.source_values(assignment)
    finally:
        if isinstance(found, Generator):
            found.close()


def checked_solution(
    puzzle: Puzzle | None, model: Model, assignment: Assignment, solver: str
) -> Grid | tuple[int, ...]:
    """The grid, or with no puzzle the outputs, once the puzzle or else the model accepts it.

    The model must be the one from before compiling, which could itself be at fault.
    """
    check_length(assignment, model, solver)
    if puzzle is not None:  # Its cells come first.
        grid = puzzle.grid(assignment)
        if None not in assignment and not (violations := verify(puzzle, grid)):
            return grid
    if not all(map(contains, model.domains, assignment)):
        v = next(v for v, value in enumerate(assignment) if value not in model.domains[v])
        raise VerificationError(
            f"{solver} gave {model.names[v]} the value {assignment[v]!r}, which it cannot take."
        )
    if puzzle is not None:
        raise VerificationError(f"{solver} gave a grid in which {violations[0].text}.")
    if broken := model.violated(assignment):
        culprit = broken.origin or model.describe(broken)[:200]
        raise VerificationError(f"{solver} gave an answer that breaks {culprit}.")
    if model.objective and model.objective.value(assignment) is None:
        raise VerificationError(f"{solver} gave an answer whose objective is undefined.")
    return model.solution(assignment)


def check_length(assignment: Assignment, model: Model, solver: str) -> None:
    if len(assignment) != len(model.domains):
        raise VerificationError(
            f"{solver} gave {len(assignment)} values for {len(model.domains)} variables."
        )
