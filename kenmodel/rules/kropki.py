"""Kropki dots."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import pairwise, permutations
from random import Random
from typing import Any, Self

from kenmodel.errors import InputError
from kenmodel.rules.cells import (
    Cell,
    Grid,
    digits_in,
    neighbours,
    read_cell,
    share_an_edge,
    short_name,
)
from kenmodel.rules.marks import Disc, Mark, between
from kenmodel.rules.rule import Elimination, Rule

_RELATIONS = {
    "white": "must differ by 1",
    "black": "must be a digit and its double",
    "none": "have no dot, so they neither differ by 1 nor are a digit and its double",
    "no white": "have no white dot, so they do not differ by 1",
    "no black": "have no black dot, so they are not a digit and its double",
}
_NOTES = {
    "white": "A white (hollow) dot joins digits that differ by 1.",
    "black": "A black (solid) dot joins a digit and its double.",
    "all": "Every dot is shown. Between 1 and 2 it may have either colour.",
    "all white": "Every white dot is shown.",
    "all black": "Every black dot is shown.",
}
_WHERE_NO_DOT_IS = {"all": "none", "all white": "no white", "all black": "no black"}


class Kropki(Rule):
    """A "white" or "black" dot between two neighbours.

    With no cells, the value "all", "all white" or "all black" says that every such dot is shown.
    """

    name = "kropki"

    def __init__(self, cells: Iterable[Cell], value: Any = None) -> None:
        super().__init__(cells, value)
        super().__init__(sorted(self.cells), value)  # A dot has no direction.

    def holds(self, digits: Sequence[int]) -> bool:
        if not self.cells:  # Its parts do the work.
            return True
        fitting = _dots(*digits)
        if self.value == "none":
            return not any(fitting.values())
        absent, _, colour = str(self.value).rpartition(" ")
        return fitting[colour] != bool(absent)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Any]:
        a, b = terms
        dots = {"white": abs(a - b) == 1, "black": (a == 2 * b) | (b == 2 * a)}
        if self.value in dots:
            yield dots[self.value]
        else:
            yield from (~dot for x, dot in dots.items() if self.value in ("none", f"no {x}"))

    def marks(self) -> list[Mark] | None:
        if self.value in ("white", "black"):
            return [Disc(between(*self.cells), filled=self.value == "black")]
        return None if self.cells else []

    def note(self) -> str:
        return _NOTES.get(self.value, "")

    @classmethod
    def note_on_all(cls, stated: Sequence[Self]) -> str:
        """Published puzzles show every dot, so one that may leave some out has to say so."""
        values = {rule.value for rule in stated}
        complete = [x for x in ("white", "black") if values & {"all", f"all {x}"}]
        partial = [x for x in ("white", "black") if x in values and x not in complete]
        if not partial:
            return ""
        dot = f"{partial[0]} dot" if complete else "dot"
        return f"Not every {dot} is shown, so a missing one tells you nothing."

    def sentence(self) -> str:
        if not self.cells:
            return self.note().partition(".")[0].lower()
        return f"{' and '.join(map(short_name, self.cells))} {_RELATIONS[self.value]}"

    def mistake(self, digits: Sequence[int]) -> str:
        return f"{self.sentence()}, but hold {digits[0]} and {digits[1]}"

    def deductions(self, candidates: Mapping[Cell, Set[int]]) -> Iterator[Elimination]:
        for known, other in permutations(self.cells):
            if len(candidates[known]) == 1:
                (digit,) = candidates[known]
                misfits = [(other, x) for x in candidates[other] if not self.holds((digit, x))]
                yield Elimination(misfits, f"{self.sentence()}, and {short_name(known)} is {digit}")

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterator[Self]:
        for pair in neighbours(len(grid), len(grid[0])):
            fitting = _dots(*digits_in(grid, pair))
            if colours := [colour for colour in fitting if fitting[colour]]:
                yield cls(pair, random.choice(colours))

    @classmethod
    def read(cls, text: str, rows: int, columns: int) -> list[Self]:
        """A colour and its pairs, `white r1c1-r1c2 r3c1-r4c1`, or else `all shown`."""
        words = re.sub(r"\s?[-–]\s?", "-", " ".join(re.split(r"[\s,:]+", text.lower()))).split()
        value = " ".join(word for word in words if word.isalpha() and word != "shown")
        chains = [[*map(read_cell, word.split("-"))] for word in words if not word.isalpha()]
        if value in _WHERE_NO_DOT_IS and not chains:
            return [cls((), value)]
        if value not in _RELATIONS or not chains or min(map(len, chains)) < 2:
            raise InputError(
                "expected white or black with pairs of cells, like 'white r1c1-r1c2', "
                "or else 'all shown'."
            )
        return [cls(pair, value) for chain in chains for pair in pairwise(chain)]

    @classmethod
    def spell(cls, rules: Sequence[Self], rows: int, columns: int) -> Iterator[str]:
        for value in _RELATIONS:
            pairs = ["-".join(map(short_name, r.cells)) for r in rules if r.value == value]
            for start in range(0, len(pairs), 8):
                yield f"{value} {' '.join(pairs[start : start + 8])}"
        yield from (f"{rule.value} shown" for rule in rules if not rule.cells)

    def fault(self, rows: int, columns: int) -> str | None:
        if not self.cells:
            known = self.value in _WHERE_NO_DOT_IS
            return None if known else "with no cells takes 'all', 'all white' or 'all black'"
        if len(self.cells) != 2 or not share_an_edge(*self.cells):
            return "takes two cells that share an edge"
        return None if self.value in _RELATIONS else f"is white or black, not {self.value!r}"

    def parts(self, stated: Sequence[Self], rows: int, columns: int) -> list[Rule]:
        if self.cells:
            return [self]
        dotted = {rule.cells for rule in stated if rule.value in ("white", "black")}
        bare = [pair for pair in neighbours(rows, columns) if pair not in dotted]
        return [_no_dot(pair, _WHERE_NO_DOT_IS[self.value]) for pair in bare]


@lru_cache(maxsize=2048)
def _no_dot(pair: tuple[Cell, ...], value: str) -> Kropki:
    """Shared, since a generator builds many puzzles from the same few."""
    return Kropki(pair, value)


def _dots(a: int, b: int) -> dict[str, bool]:
    """For each colour, whether its dot may stand between the digits."""
    return {"white": a - b in (1, -1), "black": a == b + b or b == a + a}
