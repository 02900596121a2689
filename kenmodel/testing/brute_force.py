"""Every solution of a small problem, by trying everything. No lowering or rewrite is involved."""

from collections.abc import Iterator
from itertools import permutations, product
from operator import ne
from typing import Any, overload

from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.verification import verify


@overload
def brute_force(problem: Puzzle) -> set[Grid]: ...
@overload
def brute_force(problem: Model) -> set[tuple[int, ...]]: ...
def brute_force(problem: Puzzle | Model) -> set[Any]:
    """The solutions of a puzzle of up to about 5×5, or of a model of a few variables."""
    if isinstance(problem, Puzzle):
        return set(_completions(problem, (), list(permutations(problem.digits, problem.columns))))
    assignments = product(*problem.domains)
    return {problem.solution(each) for each in assignments if problem.violated(each) is None}


def _completions(puzzle: Puzzle, rows: Grid, candidates: list[tuple[int, ...]]) -> Iterator[Grid]:
    empty_rows = ((None,) * puzzle.columns,) * (puzzle.rows - len(rows))
    if verify(puzzle, rows + empty_rows):
        return
    if not empty_rows:
        yield rows
        return
    for row in candidates:
        compatible = [other for other in candidates if all(map(ne, row, other))]
        yield from _completions(puzzle, (*rows, row), compatible)
