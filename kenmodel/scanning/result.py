"""The results of scanning: a puzzle as it was read, and the doubts about it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from kenmodel.puzzle import Cell, Puzzle
from kenmodel.solving.checking.check import Verdict

Entries = tuple[tuple[int | None, ...], ...]

_VERDICTS = {
    "ambiguous": "as it was read, the puzzle has more than one solution.",
    "unsatisfiable": "as it was read, the puzzle has no solution.",
    "unknown": "it is unknown whether the puzzle, as it was read, has exactly one solution.",
}


@dataclass(frozen=True)
class Doubt:
    """A part of the reading that may be wrong, and should be compared with the picture."""

    kind: Literal["clue", "wall", "entry", "rule"]
    cells: tuple[Cell, ...]
    """A clue's cage, the two sides of a wall, or the cells with the writing or marks."""
    text: str
    changed: bool = False
    """Whether the rules overrode what the picture seemed to show."""


@dataclass(frozen=True)
class Scan:
    """One puzzle as it was read from a picture. `verdict` says whether it has one solution."""

    puzzle: Puzzle
    verdict: Verdict
    entries: Entries
    """The large printed digits, be they the player's or givens, with None for the other cells."""
    doubts: tuple[Doubt, ...]
    page: int = 1
    _straightened: Any = field(default=None, repr=False, compare=False)

    @property
    def _complaints(self) -> list[str]:
        verdict = [] if self.verdict == "unique" else [_VERDICTS[self.verdict]]
        return [*(doubt.text for doubt in self.doubts), *verdict]

    def _record(self) -> dict[str, object]:
        doubts = [vars(doubt) for doubt in self.doubts]
        return {
            "page": self.page,
            "verdict": self.verdict,
            "entries": self.entries,
            "doubts": doubts,
        }
