"""One straightened grid, as a puzzle."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from kenmodel._support.deadline import Deadline
from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.scanning import doubts
from kenmodel.scanning.arrays import Array
from kenmodel.scanning.clues import Clues, clues_for
from kenmodel.scanning.entries import entries_on
from kenmodel.scanning.ink import ink_of, inked_corners
from kenmodel.scanning.lattice import CELL, MARGIN
from kenmodel.scanning.lettering import Lettering
from kenmodel.scanning.result import Doubt, Scan
from kenmodel.scanning.settling import rivals_of, settled
from kenmodel.scanning.sight import Sight, sight_of, style_of
from kenmodel.scanning.walls import Area, Walls, walls_of
from kenmodel.solving.checking.check import verdict_of
from kenmodel.solving.portfolio import first_two

_BLURRED = (
    "the clues are too blurred or too small to read. Hold the camera steady and square to the "
    "page, in good light, with the grid filling the picture."
)
_WITHIN = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
_FEWEST_CAGES, _FEWEST_CLUED = 2, 0.5
_MOST_ILLEGIBLE, _MOST_ILLEGIBLE_IF_UNSOLVABLE = 0.34, 0.15
_LIKE_A_STROKE = [("hidden", 1), ("hidden", 11)]
_MOST_GUESSED = 0.4
_OTHER_LAYOUT = 2.0
_SETTLING_SECONDS = 6.0


class _Reading(NamedTuple):
    cost: float
    clues: Sequence[Clues]
    cages: Sequence[Cage]

    @property
    def is_as_seen(self) -> bool:
        pairs = zip(self.clues, self.cages, strict=True)
        return all(clues.is_plain and clues.likeliest == cage.value for clues, cage in pairs)

    @property
    def is_guesswork(self) -> bool:
        """With enough freedom, the solver finds a puzzle in anything."""
        pairs = zip(self.clues, self.cages, strict=True)
        guessed = sum(clues.is_illegible or clues.likeliest != cage.value for clues, cage in pairs)
        return guessed > max(_MOST_GUESSED * len(self.cages), 2)


def scan_of(straightened: Array, timeout: float | None) -> Scan | None:
    """None if it is some other grid. Raises InputError if it is a puzzle that cannot be read."""
    ink = ink_of(straightened[_WITHIN])
    walls = walls_of(straightened[_WITHIN], inked_corners(ink))
    if walls is None:
        return None
    if walls.turns:
        straightened = np.ascontiguousarray(np.rot90(straightened, walls.turns))
        ink = ink_of(straightened[_WITHIN])
    lettering = Lettering(ink, [*map(walls.corner_of, walls.areas())])
    if lettering.share_clued < _FEWEST_CLUED or len(walls.areas()) < _FEWEST_CAGES:
        return None
    grid, deadline = _Grid(len(ink) // CELL, lettering, walls), Deadline(timeout)
    clues = grid.clues(walls.areas())
    reading = None if _is_hopeless(clues) else _best(grid, walls, deadline)
    if _is_hopeless(clues) or (reading and reading.is_guesswork):
        _refuse_if_murky(clues)
        return None
    if reading is None and _share_illegible(clues) > _MOST_ILLEGIBLE_IF_UNSOLVABLE:
        _refuse_if_murky(clues)
    reading = reading or _Reading(0, clues, [each.cage(each.likeliest) for each in clues])
    puzzle = Puzzle(grid.size, grid.size, reading.cages)
    verdict = verdict_of(first_two(puzzle, deadline.remaining()))
    entries, unread = entries_on(lettering, puzzle)
    found = [
        *_doubts(reading, puzzle, walls, deadline),
        *([doubts.of_writing(unread)] if unread else []),
    ]
    return Scan(puzzle, verdict, entries, tuple(found), _straightened=straightened)


def _is_hopeless(cages: Sequence[Clues]) -> bool:
    """The edges of a keypad's keys pass for the digit 1, but for nothing else."""
    plain = [x for x in cages if x.is_plain and len(x.cells) > 1]
    telling = sum(each.likeliest not in _LIKE_A_STROKE for each in plain)
    return telling < _FEWEST_CAGES or _share_illegible(cages) > _MOST_ILLEGIBLE


def _share_illegible(cages: Sequence[Clues]) -> float:
    return mean([each.is_illegible for each in cages if each.murk is not None] or [1])


def _refuse_if_murky(cages: Sequence[Clues]) -> None:
    if mean([each.murk for each in cages if each.murk is not None] or [0]) > 0.5:
        raise InputError(_BLURRED)


class _Grid:
    """Keeps what has been recognised, since other layouts share most of it."""

    def __init__(self, size: int, lettering: Lettering, walls: Walls) -> None:
        self.size, self._lettering, self._walls = size, lettering, walls
        self._sights = {area: self._sight(area) for area in walls.areas()}
        self._style = style_of(self._sights)
        self._clues: dict[Area, Clues] = {}

    def clues(self, areas: Sequence[Area]) -> list[Clues]:
        for area in {*areas}.difference(self._clues):
            self._clues[area] = self._clues_of(area)
        return [self._clues[area] for area in areas]

    def _clues_of(self, area: Area) -> Clues:
        sight = self._sights[area] if area in self._sights else self._sight(area)
        if not sight and len(area) == 1 and (large := self._lettering.entry(area[0])) is not None:
            # Some print a single cell's digit in its middle, but it may be the player's.
            return clues_for(area, Sight(large), self.size, self._style).doubted()
        return clues_for(area, sight, self.size, self._style)

    def _sight(self, area: Area) -> Sight | None:
        row, column = corner = self._walls.corner_of(area)
        if corner not in self._walls.inked:
            return None
        return sight_of(self._lettering.clue(corner, span=1 + ((row, column + 1) in area)))


def _best(grid: _Grid, walls: Walls, deadline: Deadline) -> _Reading | None:
    """Of the readings that have a solution."""
    allowed = Deadline(min(_SETTLING_SECONDS, deadline.remaining() / 2))
    best = None
    for number, areas in enumerate(walls.layouts()):
        clues, handicap = grid.clues(areas), _OTHER_LAYOUT * bool(number)
        if best and best.cost <= handicap + sum(each.costs[each.likeliest] for each in clues):
            continue
        if cages := settled(grid.size, clues, allowed):
            cost = handicap + sum(x.costs[y.value] for x, y in zip(clues, cages, strict=True))
            if best is None or cost < best.cost:
                best = _Reading(cost, clues, cages)
            if best.is_as_seen:
                break
    return best


def _doubts(reading: _Reading, puzzle: Puzzle, walls: Walls, deadline: Deadline) -> Iterator[Doubt]:
    for clues, cage in zip(reading.clues, reading.cages, strict=True):
        if doubt := doubts.of_clue(clues, cage, [*rivals_of(clues, puzzle, deadline)]):
            yield doubt
    for edge, is_wall in walls.doubtful([cage.cells for cage in reading.cages]).items():
        yield doubts.of_wall(edge, is_wall, walls.weights[edge])
