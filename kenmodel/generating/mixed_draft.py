"""A draft that joins several: the two layouts of twins, or the kinds of a mix."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kenmodel.backends.base import Backend
from kenmodel.generating.draft import Draft, OtherSolution
from kenmodel.generating.kinds import SUDOKU
from kenmodel.generating.uniqueness import also_solves, other_solutions, swaps
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules import Given, Rule

_PLACES_TO_LOOSEN = 2


class MixedDraft(Draft):
    """Drafts on one grid, of a puzzle that needs each of its kinds and layouts.

    The proof of a need is a witness: another solution of the puzzle without that kind. A change
    that would rule out a witness is taken back.
    """

    def __init__(self, parts: Sequence[Draft], backend: str | Backend) -> None:
        """Those of the parts that have cages come first."""
        first = parts[0]
        super().__init__(first.recipe, first.grid, first._random)
        self._parts, self._backend = parts, backend
        self._swaps = swaps(self.grid)
        self._witnesses: dict[int, OtherSolution] = {}

    def lay_out(self) -> bool:
        return all(part.lay_out() for part in self._parts)

    def puzzle(self, title: str = "", credit: str = "") -> Puzzle:
        return _joined([part.puzzle(title, credit) for part in self._parts])

    @property
    def information(self) -> float:
        # More than one layout's, since the others help the solver.
        return 1.5 * min(part.information for part in self._parts)

    @property
    def work(self) -> int:
        return 2 * sum(part.work for part in self._parts)  # Witnesses cost as much again.

    def save(self) -> list[Any]:
        return [part.save() for part in self._parts]

    def restore(self, saved: list[Any]) -> None:
        for part, own in zip(self._parts, saved, strict=True):
            part.restore(own)

    def admits(self, other: OtherSolution) -> bool:
        return all(part.admits(other) for part in self._parts)

    def rule_out(self, other: OtherSolution) -> bool:
        return self._keeping_witnesses(lambda part: part.rule_out(other))

    def tighten(self, cells: list[Cell]) -> bool:
        return self._keeping_witnesses(lambda part: part.tighten(cells))

    def loosen(self, places: int) -> None:
        for part in self._parts:
            part.loosen(places)

    def vary(self) -> bool:
        return any(part.vary() for part in self._parts)

    def make_kinds_needed(self) -> bool:
        whole = self.puzzle()
        for index, (rest, is_fixed) in enumerate(self._without_each_kind(whole)):
            known = self._witnesses.pop(index, None)
            if not (known and also_solves(rest, self.grid, known)):
                others = self._other_solutions(rest)
                # No change to the draft could rule out what a fixed rule lets through.
                found = (x for x in others if not (is_fixed and also_solves(whole, self.grid, x)))
                known = next(found, None)
            if known is None:
                is_one_twin = len(whole.layouts) > max(index, 1)
                for part in self._parts[index : index + 1] if is_one_twin else self._parts:
                    part.loosen(_PLACES_TO_LOOSEN)
                return True
            self._witnesses[index] = known
        return False

    def _other_solutions(self, puzzle: Puzzle) -> Iterator[OtherSolution]:
        """The nearest first, and in a large grid only those, since a loose one is slow to solve."""
        yield from (swap for swap in self._swaps if also_solves(puzzle, self.grid, swap))
        cells = len(puzzle.cells)
        for pinned in [0] if self.recipe.is_small else [cells // 2, cells // 3]:
            yield from other_solutions(puzzle, self.grid, self._backend, pinned)

    def _keeping_witnesses(self, change: Callable[[Draft], bool]) -> bool:
        """Change the first part, in random order, that can be changed with no witness lost."""
        for part in self._random.sample(self._parts, len(self._parts)):
            saved = part.save()
            if not change(part):
                continue
            rests = [rest for rest, _ in self._without_each_kind(self.puzzle())]
            if all(also_solves(rests[at], self.grid, x) for at, x in self._witnesses.items()):
                return True
            part.restore(saved)
        return False

    def _without_each_kind(self, whole: Puzzle) -> Iterator[tuple[Puzzle, bool]]:
        """The puzzle less each kind or layout, and whether that is a fixed part of the grid."""
        mix = self.recipe.mix
        if len(whole.layouts) > 1:
            for layout in whole.layouts:
                yield replace(whole, cages=layout, twin_cages=()), False
        elif whole.cages:
            yield replace(whole, cages=(), uncaged=whole.cells), False
        for rule in mix.clue_rules:
            if rule is not Given:
                yield _without(rule, whole), False
        if SUDOKU in mix.names:
            yield replace(whole, regions=()), True
        for rule in mix.grid_rules:
            yield _without(rule, whole), True


def _joined(puzzles: Sequence[Puzzle]) -> Puzzle:
    first, *others = puzzles
    for other in others:
        if other.cages:
            first = replace(first, twin_cages=other.cages)
        else:
            first = replace(first, rules=other.stated_rules)
    return first


def _without(kind: type[Rule], puzzle: Puzzle) -> Puzzle:
    return puzzle.with_rules(rule for rule in puzzle.stated_rules if type(rule) is not kind)
