"""Finds the digits that a cage can still hold, given its clue and the player's entries."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from kenmodel import Cage, Cell, Puzzle, Unsupported, lower, solve
from kenmodel._support.deadline import Deadline
from kenmodel.model import AllDifferent, Constraint, Model, WeightedSum

Combination = tuple[int, ...]
"""A cage's digits, in rising order."""

_MOST_COMBINATIONS = 200


class CageSolver:
    """Solves each cage of a puzzle alone, for cages too large for the page's tables."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._model = lower(puzzle)
        self._variable = {cell: index for index, cell in enumerate(puzzle.cells)}
        self._groups: dict[int, list[AllDifferent]] = defaultdict(list)
        self._clues: dict[object, list[Constraint]] = {}
        for constraint in self._model.constraints:
            if isinstance(constraint, AllDifferent) and max(constraint.variables, default=0) < len(
                puzzle.cells
            ):
                for variable in constraint.variables:
                    self._groups[variable].append(constraint)
            else:
                self._clues.setdefault(constraint.origin, []).append(constraint)
        self._reachable: dict[Cage, tuple[object, bool]] = {}
        self._initial: dict[Cage, tuple[list[Combination], bool]] = {}

    def out_of_reach(self, entries: Mapping[Cell, int], deadline: Deadline) -> list[Cage]:
        """The unfinished cages that provably cannot make their targets."""
        return [
            cage
            for cage in self._puzzle.all_cages
            if not all(cell in entries for cell in cage.cells)
            and not self._can_reach(cage, self._options(cage, entries), deadline)
        ]

    def all_combinations(self, cage: Cage, deadline: Deadline) -> tuple[list[Combination], bool]:
        """The cage's combinations before any entry. No move changes them, so they are kept."""
        if cage in self._initial:
            return self._initial[cage]
        found, complete = self.combinations(cage, self._puzzle.fixed_digits, deadline)
        if complete or len(found) == _MOST_COMBINATIONS:  # Else time ran out, and may not again.
            self._initial[cage] = found, complete
        return found, complete

    def combinations(
        self, cage: Cage, entries: Mapping[Cell, int], deadline: Deadline
    ) -> tuple[list[Combination], bool]:
        """The combinations that fit the entries, and whether the list is complete."""
        model = self._alone(cage, self._options(cage, entries))
        cells, digits = model.outputs, self._puzzle.digits
        counts = range(min(len(cells), len(digits)) + 1)
        # With each digit's count as the outputs, orders of the same digits are one solution.
        model = replace(model, outputs=()).with_variables(
            {f"count of {digit}": counts for digit in digits}, outputs=True
        )
        for digit, count in zip(digits, model.outputs, strict=True):
            weights = (((digit, 1),),) * len(cells) + (tuple((n, -n) for n in counts),)
            model = model.with_constraints(WeightedSum((*cells, count), weights, "=", 0))
        try:
            result = solve(model, limit=_MOST_COMBINATIONS, timeout=deadline.remaining())
        except Unsupported:
            return [], False
        found = [
            tuple(digit for digit, count in zip(digits, tally, strict=True) for _ in range(count))
            for tally in result.solutions
        ]
        return sorted(found), result.exhausted

    def _can_reach(self, cage: Cage, options: list[tuple[int, ...]], deadline: Deadline) -> bool:
        """A move changes the options of few cages, so the last answer for each is kept."""
        last_options, reachable = self._reachable.get(cage, (None, True))
        if options == last_options:
            return reachable
        try:
            result = solve(self._alone(cage, options), timeout=deadline.remaining())
        except Unsupported:
            return True
        if not result.reason:
            self._reachable[cage] = options, bool(result.count)
        return result.status != "unsatisfiable"

    def _options(self, cage: Cage, entries: Mapping[Cell, int]) -> list[tuple[int, ...]]:
        """For each cell, its entry, or else the digits that none of its peers holds."""
        cells = self._puzzle.cells
        options: list[tuple[int, ...]] = []
        for cell in cage.cells:
            if cell in entries:
                options.append((entries[cell],))
                continue
            groups = self._groups[self._variable[cell]]
            seen = {entries.get(cells[other]) for group in groups for other in group.variables}
            options.append(tuple(digit for digit in self._puzzle.digits if digit not in seen))
        return options

    def _alone(self, cage: Cage, options: list[tuple[int, ...]]) -> Model:
        """A model of the cage's own constraints, with all other cells fixed and unconstrained."""
        inside = dict(zip(map(self._variable.__getitem__, cage.cells), options, strict=True))
        idle = self._puzzle.digits[:1]
        groups = {group: None for variable in inside for group in self._groups[variable]}
        shares = [tuple(v for v in group.variables if v in inside) for group in groups]
        return replace(
            self._model,
            domains=tuple(inside.get(variable, idle) for variable in range(len(self._model.names))),
            constraints=(*self._clues[cage], *[AllDifferent(s) for s in shares if len(s) > 1]),
            outputs=tuple(inside),
        )


cage_solver = lru_cache(maxsize=4)(CageSolver)
