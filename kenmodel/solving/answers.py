"""The gate that every solver's answer passes before anyone sees it."""

from operator import contains

from kenmodel.errors import VerificationError
from kenmodel.model import Assignment, Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.verification import verify


def checked_solution(
    puzzle: Puzzle | None, model: Model, assignment: Assignment, solver: str
) -> Grid | tuple[int, ...]:
    """The grid, or with no puzzle the outputs, once the puzzle or else the model accepts it.

    The model must be the one from before any rewrite, which could itself be at fault.
    """
    if len(assignment) != len(model.domains):
        raise VerificationError(
            f"{solver} gave {len(assignment)} values for {len(model.domains)} variables."
        )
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
    return model.solution(assignment)
