"""Skyscrapers, also called Towers."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, Self

from kenmodel.errors import InputError
from kenmodel.model import maximum
from kenmodel.rules.cells import Cell, Grid, digits_in
from kenmodel.rules.marks import Label, Mark
from kenmodel.rules.rule import Elimination, Rule
from kenmodel.rules.shortcuts import Automaton

_SIDES = ("top", "bottom", "left", "right")


class Skyscrapers(Rule):
    """So many heights are seen along a row or column. The cells run in from the margin."""

    name = "skyscrapers"

    def holds(self, digits: Sequence[int]) -> bool:
        return bool(_seen(digits) == self.value)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        tallest = accumulate(terms[:-1], maximum)
        yield 1 + sum(x > y for x, y in zip(terms[1:], tallest, strict=True)) == self.value

    def automaton(self, digits: tuple[int, ...]) -> Automaton:
        return _counter(self.value, digits)

    def marks(self) -> Iterator[Mark]:
        row, column = self.cells[0]
        down, across = self._direction()
        yield Label((row - down, column - across), str(self.value))

    def note(self) -> str:
        return (
            "Digits are the heights of skyscrapers. A number in the margin counts those that "
            "are seen from there: a taller one hides all shorter ones behind it."
        )

    def sentence(self) -> str:
        seen = "1 skyscraper is" if self.value == 1 else f"{self.value} skyscrapers are"
        return f"{seen} seen from {self._viewpoint()}"

    def mistake(self, digits: Sequence[int]) -> str:
        return f"{_seen(digits)} can be seen from {self._viewpoint()}, not {self.value}"

    def deductions(self, candidates: Mapping[Cell, Set[int]]) -> Iterator[Elimination]:
        """A tallest one that is placed is seen and hides those behind, so look only before it."""
        heights, wanted = [candidates[cell] for cell in self.cells], self.value
        reason = sentence = self.sentence()
        while heights and wanted > 0:
            early = []
            for at, own in enumerate(heights[: wanted - 1]):
                more = wanted - 1 - at
                top = sorted(set().union(*heights[at + 1 :]))[-more:]
                early += [(self.cells[at], x) for x in own if len(top) < more or x >= top[0]]
            if early:
                yield Elimination(early, f"{reason}, and a tall one in front would hide too many")
            if wanted == 1:
                first, *behind = heights
                lower = sorted(set().union(*behind))[len(behind) - 1 : len(behind)]
                least = max([*lower, *map(min, behind)], default=min(first) - 1)
                lost = [(self.cells[0], x) for x in first if x <= least]
                rest = zip(self.cells[1:], behind, strict=False)
                lost += [(cell, x) for cell, own in rest for x in own if x >= max(first)]
                yield Elimination(lost, f"{reason}, and the first must hide the rest")
            tallest = max(map(max, heights))
            places = [at for at, own in enumerate(heights) if tallest in own]
            if len(places) > 1 or len(heights[places[0]]) > 1:
                return
            heights, wanted = heights[: places[0]], wanted - 1
            reason = f"{sentence}, {wanted} of them before the {tallest}"

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterator[Self]:
        for side in _SIDES:
            for line in _lines(side, len(grid), len(grid[0])):
                yield cls(line, _seen(digits_in(grid, line)))

    @classmethod
    def read(cls, text: str, rows: int, columns: int) -> list[Self]:
        """A side and its clues in reading order, with a dot for none: `top 2 . . 1`."""
        side, *clues = text.lower().replace(",", " ").replace(":", " ").split() or [""]
        if side not in _SIDES:
            raise InputError("expected top, bottom, left or right, and then that side's clues.")
        lines = _lines(side, rows, columns)
        if len(clues) != len(lines):
            raise InputError(
                f"the {side} side takes {len(lines)} clues, not {len(clues)}. Write . for none."
            )
        given = [pair for pair in zip(lines, clues, strict=True) if pair[1].strip(".-_0")]
        for _, clue in given:
            if not clue.isdecimal() or len(clue) > 9:
                raise InputError(f"expected a number or a dot, not {clue[:40]!r}.")
        return [cls(line, int(clue)) for line, clue in given]

    @classmethod
    def spell(cls, rules: Sequence[Self], rows: int, columns: int) -> Iterator[str]:
        left = list(rules)
        while left:  # Clues that contradict each other share a place, and need another line.
            for side in _SIDES:
                lines = _lines(side, rows, columns)
                found = [next((r for r in left if r.cells == line), None) for line in lines]
                if any(found):
                    yield f"{side:6} " + " ".join(str(r.value) if r else "." for r in found)
                left = [rule for rule in left if rule not in found]

    def fault(self, rows: int, columns: int) -> str | None:
        if not any(self.cells in _lines(side, rows, columns) for side in _SIDES):
            return "takes a whole row or column, in order from its clue"
        if type(self.value) is not int or not 1 <= self.value <= len(self.cells):
            return f"takes a number from 1 to {len(self.cells)}, not {self.value!r}"
        return None

    def _direction(self) -> tuple[int, int]:
        if len(self.cells) == 1:
            return (1, 0) if self.cells[0][0] == 1 else (0, 1)
        (row, column), (next_row, next_column) = self.cells[:2]
        return next_row - row, next_column - column

    def _viewpoint(self) -> str:
        (row, column), (down, across) = self.cells[0], self._direction()
        if down:
            return f"the {'top' if down > 0 else 'bottom'} of column {column}"
        return f"the {'left' if across > 0 else 'right'} of row {row}"


def _seen(heights: Sequence[int]) -> int:
    return len(set(accumulate(heights, max)))


@lru_cache(maxsize=256)
def _counter(wanted: int, heights: tuple[int, ...]) -> Automaton:
    """Its state is the tallest so far, and how many more must be seen."""
    taller = {height: sum(x > height for x in heights) for height in heights}

    def step(state: tuple[float, int], height: int) -> tuple[float, int] | None:
        tallest, more = state
        if height <= tallest:
            return state
        return (height, more - 1) if 0 < more <= taller[height] + 1 else None

    return Automaton((-inf, wanted), step, lambda state: not state[1])


@cache
def _lines(side: str, rows: int, columns: int) -> list[tuple[Cell, ...]]:
    """The lines that start at the side, in reading order."""
    down, across = range(1, rows + 1), range(1, columns + 1)
    step = 1 if side in ("top", "left") else -1
    if side in ("top", "bottom"):
        return [tuple((r, c) for r in down[::step]) for c in across]
    return [tuple((r, c) for c in across[::step]) for r in down]
