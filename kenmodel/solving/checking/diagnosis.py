"""The diagnosis of a problem that has no solution."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel.errors import STOPS, why_stopped
from kenmodel.model import Constraint, Model
from kenmodel.puzzle import Puzzle
from kenmodel.rules import Rule
from kenmodel.solving.checking.conflicts import smaller_conflicts
from kenmodel.solving.checking.repairs import Repair, assignments_without, dissimilarity, repairs_of
from kenmodel.solving.portfolio import Problem


@dataclass
class Diagnosis:
    """What is known so far. At every moment the conflict and the other clues have no solution."""

    conflict: list[Any]
    """A puzzle's cages, or a model's constraints."""
    other_clues: list[Rule] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    reason: str | None = None


def diagnose(problem: Problem, deadline: Deadline) -> Diagnosis:
    """A minimal conflict and the repairs, or as much as the time allows."""
    if isinstance(problem, Puzzle):
        cages = dict.fromkeys(problem.all_cages)
        found = Diagnosis([*cages], [clue for clue in problem.clues if clue not in cages])
    else:
        problem = problem.without_objective()
        found = Diagnosis(list(problem.constraints))
    try:
        if isinstance(problem, Puzzle):
            _diagnose_puzzle(problem, found, deadline)
        else:
            for fewer in smaller_conflicts(found.conflict, partial(_only, problem), deadline):
                found.conflict = fewer
    except STOPS as stop:
        cause = why_stopped(stop)
        found.reason = f"{cause}, so the conflict may not be minimal and repairs may be missing"
    found.repairs.sort(key=dissimilarity)
    return found


def _only(model: Model, constraints: list[Constraint]) -> Model:
    return replace(model, constraints=tuple(constraints))


def _diagnose_puzzle(puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> None:
    def shrink(cages: Sequence[Rule], minimal: bool) -> Iterator[list[Rule]]:
        return smaller_conflicts(
            cages,
            lambda some: puzzle.with_clues(some + found.other_clues),
            deadline,
            minimal=minimal,
        )

    for fewer in shrink(found.conflict, minimal=False):
        found.conflict = fewer
    # A clue that can be repaired is in every conflict, so the rough one holds them all.
    suspects = []
    for clue in found.conflict + found.other_clues:
        if assignments := assignments_without(puzzle, clue, deadline):
            suspects.append(clue)
            found.repairs.extend(repairs_of(puzzle, clue, assignments, deadline))
    if suspects and len(suspects) < len(found.conflict):
        farthest_first = sorted(dict.fromkeys(puzzle.all_cages), key=partial(_nearness, suspects))
        for fewer in shrink(farthest_first, minimal=False):
            found.conflict = min(found.conflict, fewer, key=len)
    for fewer in shrink(found.conflict, minimal=True):
        found.conflict = fewer
    for fewer in smaller_conflicts(
        found.other_clues, lambda some: puzzle.with_clues(found.conflict + some), deadline
    ):
        found.other_clues = fewer


def _nearness(suspects: list[Rule], clue: Rule) -> float:
    """Clues act on each other through the lines that they share."""
    cells = [cell for suspect in suspects for cell in suspect.cells]
    rows, columns = {r for r, _ in cells}, {c for _, c in cells}
    return sum((r in rows) + (c in columns) for r, c in clue.cells) / len(clue.cells)
