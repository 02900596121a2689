"""Whether a puzzle is sound, what is wrong if not, and whether a player's entries are right."""

from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar, overload

from kenmodel._support.deadline import Deadline
from kenmodel.backends.base import Backend
from kenmodel.errors import STOPS, GaveUp, InputError, VerificationError, why_stopped
from kenmodel.model import Constraint, Model
from kenmodel.puzzle import Cage, Cell, Grid, Puzzle
from kenmodel.puzzle.pencil import Pencilled, pencil_marks_in, without_pencil_marks
from kenmodel.puzzle.verification import digits_by_cell, verify
from kenmodel.rules import Rule
from kenmodel.solving.checking.diagnosis import diagnose
from kenmodel.solving.checking.repairs import Repair
from kenmodel.solving.portfolio import first_two
from kenmodel.solving.result import Result, S
from kenmodel.solving.solve import solve

Verdict = Literal["unique", "ambiguous", "unsatisfiable", "unknown"]
Part = TypeVar("Part")

_DEFAULT_DIAGNOSIS_SECONDS = 30


@dataclass(frozen=True)
class Check(Generic[S, Part]):
    """The verdict on a puzzle or a model, and on a grid if one was given."""

    verdict: Verdict
    solutions: tuple[S, ...]
    """None, one, or two that show the ambiguity."""
    wrong: tuple[Cell, ...] = ()
    """The cells whose entry is wrong, or whose marks leave out the only solution's digit."""
    reason: str | None = None
    """Why the check is incomplete, if it is."""
    conflict: tuple[Part, ...] = ()
    """Cages, or a model's constraints, that contradict each other, with none to spare."""
    conflict_givens: tuple[tuple[Cell, int], ...] = ()
    """The givens that the contradiction needs as well."""
    conflict_less_than: tuple[tuple[Cell, Cell], ...] = ()
    """The less-than signs that it needs as well."""
    repairs: tuple[Repair, ...] = ()
    """The changes to one clue that make an unsolvable puzzle unique, the likeliest first."""
    conflict_rules: tuple[Rule, ...] = ()
    """Any other rules that the contradiction needs as well."""
    objective: int | None = field(default=None, kw_only=True)
    """As in a `Result`. With an objective, the verdict is on the optimal solutions."""
    optimal: bool = field(default=False, kw_only=True)


@overload
def check(
    problem: Puzzle,
    grid: Pencilled | None = ...,
    *,
    backend: str | Backend = ...,
    timeout: float | None = ...,
) -> Check[Grid, Cage]: ...
@overload
def check(
    problem: Model, *, backend: str | Backend = ..., timeout: float | None = ...
) -> Check[tuple[int, ...], Constraint]: ...
def check(
    problem: Puzzle | Model,
    grid: Pencilled | None = None,
    *,
    backend: str | Backend = "auto",
    timeout: float | None = None,
) -> Check[Any, Any]:
    """Find whether there is exactly one solution, and if there is none, why.

    `grid` may have None for empty cells, and sets for pencil marks. `backend` gives the verdict;
    diagnosis chooses its own solvers, and without a time-out stops after 30 seconds.
    """
    deadline = Deadline(timeout)
    suspects: set[Cell] = set()
    if grid:
        if not isinstance(problem, Puzzle):
            raise InputError("only a puzzle can have its grid checked.")
        suspects = {
            cell for broken in verify(problem, without_pencil_marks(grid)) for cell in broken.cells
        }
    # Solvers that take turns would each lose the best solution of the turn before.
    if backend == "auto" and not (isinstance(problem, Model) and problem.objective):
        result = first_two(problem, timeout)
    else:
        result = solve(problem, backend, limit=2, timeout=timeout)
    report: Check[Any, Any] = Check(
        verdict_of(result),
        result.solutions,
        tuple(sorted(suspects)),
        result.reason,
        objective=result.objective,
        optimal=result.optimal,
    )
    if report.verdict == "unsatisfiable":
        allowed = Deadline(_DEFAULT_DIAGNOSIS_SECONDS) if timeout is None else deadline
        if backend != "auto" and first_two(problem, allowed.remaining()).count:
            raise VerificationError(f"{result.backend} says that there is no solution; there is.")
        return _with_diagnosis(report, problem, allowed)
    if grid and isinstance(problem, Puzzle) and report.verdict != "unknown":
        return _with_wrong_entries(report, problem, grid, backend, deadline)
    return report


def verdict_of(result: Result[Any]) -> Verdict:
    """What a search for two solutions has shown."""
    if result.count > 1:
        return "ambiguous"
    if result.exhausted:
        return "unique" if result.count else "unsatisfiable"
    return "unknown"


def _with_diagnosis(
    report: Check[S, Any], problem: Puzzle | Model, deadline: Deadline
) -> Check[S, Any]:
    found = diagnose(problem, deadline)
    report = replace(
        report, reason=found.reason, conflict=tuple(found.conflict), repairs=tuple(found.repairs)
    )
    if isinstance(problem, Model):
        return report
    needed = problem.with_rules(found.other_clues)  # These fields are named after its keywords.
    return replace(
        report,
        conflict=tuple(sorted(found.conflict, key=lambda cage: cage.cells)),
        conflict_givens=needed.givens,
        conflict_less_than=needed.less_than,
        conflict_rules=needed.rules,
    )


def _with_wrong_entries(
    report: Check[Grid, Cage],
    puzzle: Puzzle,
    grid: Pencilled,
    backend: str | Backend,
    deadline: Deadline,
) -> Check[Grid, Cage]:
    entries = digits_by_cell(puzzle, without_pencil_marks(grid))
    if report.verdict == "unique":
        answer = digits_by_cell(puzzle, report.solutions[0])
        wrong = [cell for cell, digit in entries.items() if digit != answer[cell]]
        wrong += [
            cell for cell, marks in pencil_marks_in(grid).items() if answer[cell] not in marks
        ]
        return replace(report, wrong=tuple(sorted(wrong)))
    try:
        return replace(
            report, wrong=_wrong_entries(puzzle, entries, set(report.wrong), backend, deadline)
        )
    except STOPS as stop:
        return replace(report, reason=why_stopped(stop))


def _wrong_entries(
    puzzle: Puzzle,
    entries: dict[Cell, int],
    suspects: set[Cell],
    backend: str | Backend,
    deadline: Deadline,
) -> tuple[Cell, ...]:
    """With many solutions there is no one key: keep entries for as long as some solution fits."""
    kept = {cell: x for cell, x in puzzle.fixed_digits.items() if x in puzzle.digits}

    def wrong_among(cells: list[Cell]) -> list[Cell]:
        trial = {cell: entries[cell] for cell in cells}
        if all(x in puzzle.digits and kept.get(cell, x) == x for cell, x in trial.items()):
            result = solve(puzzle.with_givens(kept | trial), backend, timeout=deadline.remaining())
            if result.reason:
                raise GaveUp(result.reason)
            if result.count:
                kept.update(trial)
                return []
        half = len(cells) // 2
        return wrong_among(cells[:half]) + wrong_among(cells[half:]) if half else cells

    # Entries that visibly break a rule come last, so that they take the blame.
    return tuple(sorted(wrong_among(sorted(entries, key=suspects.__contains__))))
