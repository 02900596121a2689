"""An audit of explanations that shares no reasoning with them."""

from dataclasses import replace
from functools import lru_cache

import pytest

from kenmodel import Cage, lower, solve
from kenmodel.model import AllDifferent, Linear

lowered = lru_cache(maxsize=1)(lower)


def cited_model(puzzle, candidates, step):
    """The cited cages, the cited cells' candidates, and other rules only among the step's cells."""
    model = lowered(puzzle)
    touched = {*step.cells, *(mark[:2] for mark in step.placed or step.removed)}
    inside = {number for number, cell in enumerate(puzzle.cells) if cell in touched}
    assert all(set(cage.cells) <= set(step.cells) for cage in step.cages)
    constraints = []
    for rule in model.constraints:
        if isinstance(rule, AllDifferent):
            if len(shared := tuple(v for v in rule.variables if v in inside)) > 1:
                constraints.append(AllDifferent(shared))
        elif isinstance(rule.origin, Cage):
            constraints += [rule] * (rule.origin in step.cages)
        elif rule.origin in puzzle.further_rules:
            constraints += [rule] * (rule.origin in step.rules)
        elif all(puzzle.cells[v] in step.cells for v in rule.variables):
            constraints.append(rule)
    domains = [puzzle.digits[:1]] * len(puzzle.cells)  # The other cells are in no constraint.
    domains += model.domains[len(domains) :]
    for v in inside:
        cell = puzzle.cells[v]
        domains[v] = tuple(sorted(candidates[cell])) if cell in step.cells else puzzle.digits
    return replace(model, domains=tuple(domains), constraints=tuple(constraints))


def follows(puzzle, candidates, step):
    """Whether a solver finds it impossible for what the step cites to hold and the step to fail."""
    model = cited_model(puzzle, candidates, step)

    def possible(relation, row, column, digit):
        statement = Linear((puzzle.cells.index((row, column)),), (1,), relation, digit)
        return solve(model.with_constraints(statement)).status != "unsatisfiable"

    if step.technique == "contradiction":
        return solve(model).status == "unsatisfiable"
    if step.placed:
        return displaces(puzzle, step) and not possible("!=", *step.placed[0])
    return not any(possible("=", *mark) for mark in step.removed)


def displaces(puzzle, step):
    """Whether all that a placement removes is in its cell, or would repeat its digit."""
    ((row, column, digit),) = step.placed
    groups = [
        {puzzle.cells[v] for v in rule.variables}
        for rule in lowered(puzzle).constraints
        if isinstance(rule, AllDifferent) and puzzle.cells.index((row, column)) in rule.variables
    ]
    peers = set().union(*groups) - {(row, column)}
    return all(
        (r, c) in peers if other == digit else (r, c) == (row, column)
        for r, c, other in step.removed
    )


def replay(puzzle, steps, candidates=None):
    """Check each step against the candidates that earlier ones left; return those at the end."""
    candidates = candidates or {cell: set(puzzle.digits) for cell in puzzle.cells}
    for step in steps:
        assert step.text.endswith(".") and ". " not in step.text, step.text
        assert step.placed or step.removed or step.technique == "contradiction", step
        assert follows(puzzle, candidates, step), (puzzle, step)
        for row, column, digit in step.removed:
            candidates[row, column].remove(digit)
        for row, column, digit in step.placed:
            assert candidates[row, column] == {digit}, step
    return candidates


@pytest.fixture(name="replay")
def replay_fixture():
    return replay


@pytest.fixture(name="follows")
def follows_fixture():
    return follows
