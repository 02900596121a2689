"""Reads one straightened grid: its puzzle, the player's digits, and what is in doubt."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from kenmodel._support.deadline import Deadline
from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name
from kenmodel.scanning.clue_costs import ClueCosts, clue_costs
from kenmodel.scanning.correction import alternatives_to, corrected
from kenmodel.scanning.images import Array
from kenmodel.scanning.ink import ink_of, inked_corners
from kenmodel.scanning.lattice import CELL, MARGIN
from kenmodel.scanning.ocr import RecognisedText, recognised_clue, sign_position
from kenmodel.scanning.recogniser import ctc_costs
from kenmodel.scanning.result import Doubt, Entries, Scan
from kenmodel.scanning.segmentation import TextLocator
from kenmodel.scanning.walls import Area, Edge, Walls, walls_of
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
_CORRECTION_SECONDS = 6.0
_SURE_ENTRY, _MOST_UNREAD = 0.3, 0.25


class _Reading(NamedTuple):
    """A division into cages with a clue chosen for each, and the total cost."""

    cost: float
    clues: Sequence[ClueCosts]
    cages: Sequence[Cage]

    @property
    def is_as_seen(self) -> bool:
        pairs = zip(self.clues, self.cages, strict=True)
        return all(clues.is_clear and clues.likeliest == cage.value for clues, cage in pairs)

    @property
    def is_guesswork(self) -> bool:
        """Whether too many clues were guessed: given enough freedom, any picture is a puzzle."""
        pairs = zip(self.clues, self.cages, strict=True)
        guessed = sum(clues.is_illegible or clues.likeliest != cage.value for clues, cage in pairs)
        return guessed > max(_MOST_GUESSED * len(self.cages), 2)


def scan_of(straightened: Array, timeout: float | None) -> Scan | None:
    """Read the grid, or give None if it is no puzzle of ours, such as a Sudoku or a keypad.

    Raises InputError for a puzzle that is too blurred to read.
    """
    ink = ink_of(straightened[_WITHIN])
    walls = walls_of(straightened[_WITHIN], inked_corners(ink))
    if walls is None:
        return None
    if walls.turns:
        straightened = np.ascontiguousarray(np.rot90(straightened, walls.turns))
        ink = ink_of(straightened[_WITHIN])
    locator = TextLocator(ink, [*map(walls.corner_of, walls.areas())])
    if locator.share_clued < _FEWEST_CLUED or len(walls.areas()) < _FEWEST_CAGES:
        return None
    reader, deadline = _ClueReader(len(ink) // CELL, locator, walls), Deadline(timeout)
    clues = reader.clues(walls.areas())
    reading = None if _is_unreadable(clues) else _best(reader, walls, deadline)
    if _is_unreadable(clues) or (reading and reading.is_guesswork):
        _refuse_if_blurred(clues)
        return None
    if reading is None and _share_illegible(clues) > _MOST_ILLEGIBLE_IF_UNSOLVABLE:
        _refuse_if_blurred(clues)
    reading = reading or _Reading(0, clues, [each.cage(each.likeliest) for each in clues])
    puzzle = Puzzle(reader.size, reader.size, reading.cages)
    verdict = verdict_of(first_two(puzzle, deadline.remaining()))
    entries, unread = _entries(locator, puzzle)
    found = [
        *_doubts(reading, puzzle, walls, deadline),
        *([_entry_doubt(unread)] if unread else []),
    ]
    return Scan(puzzle, verdict, entries, tuple(found), _straightened=straightened)


def _is_unreadable(cages: Sequence[ClueCosts]) -> bool:
    """Whether too few clues are clear. A 1 does not count, as the edge of a key passes for one."""
    plain = [x for x in cages if x.is_clear and len(x.cells) > 1]
    telling = sum(each.likeliest not in _LIKE_A_STROKE for each in plain)
    return telling < _FEWEST_CAGES or _share_illegible(cages) > _MOST_ILLEGIBLE


def _share_illegible(cages: Sequence[ClueCosts]) -> float:
    return mean([each.is_illegible for each in cages if each.blur is not None] or [1])


def _refuse_if_blurred(cages: Sequence[ClueCosts]) -> None:
    if mean([each.blur for each in cages if each.blur is not None] or [0]) > 0.5:
        raise InputError(_BLURRED)


class _ClueReader:
    """Ranks the clues of cages, and keeps the results, since layouts share most of their cages."""

    def __init__(self, size: int, locator: TextLocator, walls: Walls) -> None:
        self.size, self._locator, self._walls = size, locator, walls
        self._texts = {area: self._recognised(area) for area in walls.areas()}
        self._sign_at = sign_position(self._texts)
        self._clues: dict[Area, ClueCosts] = {}

    def clues(self, areas: Sequence[Area]) -> list[ClueCosts]:
        for area in {*areas}.difference(self._clues):
            self._clues[area] = self._clues_of(area)
        return [self._clues[area] for area in areas]

    def _clues_of(self, area: Area) -> ClueCosts:
        recognised = self._texts[area] if area in self._texts else self._recognised(area)
        if (
            not recognised
            and len(area) == 1
            and (large := self._locator.entry(area[0])) is not None
        ):
            # Some print a single cell's digit in its middle, but it may be the player's.
            return clue_costs(area, RecognisedText(large), self.size, self._sign_at).as_unclear()
        return clue_costs(area, recognised, self.size, self._sign_at)

    def _recognised(self, area: Area) -> RecognisedText | None:
        row, column = corner = self._walls.corner_of(area)
        if corner not in self._walls.inked:
            return None
        return recognised_clue(self._locator.clue(corner, span=1 + ((row, column + 1) in area)))


def _best(reader: _ClueReader, walls: Walls, deadline: Deadline) -> _Reading | None:
    """The cheapest reading that has a solution, over the likely layouts of walls."""
    allowed = Deadline(min(_CORRECTION_SECONDS, deadline.remaining() / 2))
    best = None
    for number, areas in enumerate(walls.layouts()):
        clues, penalty = reader.clues(areas), _OTHER_LAYOUT * bool(number)
        if best and best.cost <= penalty + sum(each.costs[each.likeliest] for each in clues):
            continue
        if cages := corrected(reader.size, clues, allowed):
            cost = penalty + sum(x.costs[y.value] for x, y in zip(clues, cages, strict=True))
            if best is None or cost < best.cost:
                best = _Reading(cost, clues, cages)
            if best.is_as_seen:
                break
    return best


def _doubts(reading: _Reading, puzzle: Puzzle, walls: Walls, deadline: Deadline) -> Iterator[Doubt]:
    for clues, cage in zip(reading.clues, reading.cages, strict=True):
        if doubt := _clue_doubt(clues, cage, [*alternatives_to(clues, puzzle, deadline)]):
            yield doubt
    for edge, is_wall in walls.doubtful([cage.cells for cage in reading.cages]).items():
        yield _wall_doubt(edge, is_wall, walls.weights[edge])


def _clue_doubt(clues: ClueCosts, cage: Cage, alternatives: Sequence[Cage]) -> Doubt | None:
    where, seen = f"the clue at {cell_name(cage.cells[0])}", clues.cage(clues.likeliest)
    if clues.is_illegible:
        text = f"{where} could not be read; {cage.clue} is a guess."
    elif cage != seen:
        text = f"{where} looks like {seen.clue}, but the solver chose {cage.clue}."
    elif alternatives:
        others = " or ".join(alternative.clue for alternative in alternatives[:2])
        text = f"{where} was read as {cage.clue}, but may be {others}."
    elif not clues.is_clear:
        text = f"{where} was read as {cage.clue}, but is unclear."
    else:
        return None
    return Doubt("clue", cage.cells, text, cage != seen or clues.is_illegible)


def _wall_doubt(edge: Edge, is_wall: bool, weight: float) -> Doubt:
    where = f"the line between {cell_name(edge[0])} and {cell_name(edge[1])}"
    looks, taken = ("heavy" if weight > 0 else "light"), ("a wall" if is_wall else "no wall")
    if changed := is_wall != (weight > 0):
        return Doubt("wall", edge, f"{where} looks {looks}, but was taken for {taken}.", changed)
    return Doubt("wall", edge, f"{where} was taken for {taken}, but is unclear.")


def _entry_doubt(cells: Sequence[Cell]) -> Doubt:
    more = f" and in {counted(len(cells) - 1, 'other cell')}" if cells[1:] else ""
    text = f"what is written at {cell_name(cells[0])}{more} could not be read, and is left out."
    return Doubt("entry", tuple(cells), text)


def _entries(locator: TextLocator, puzzle: Puzzle) -> tuple[Entries, list[Cell]]:
    """The digits that the player filled in, and the cells whose writing could not be read.

    If much cannot be read, it is handwriting, and the rest is not to be trusted either.
    """
    crops = {cell: x for cell in puzzle.cells if (x := locator.entry(cell)) is not None}
    written: dict[Cell, int | None] = {}
    for cell, crop in crops.items():
        costs = ctc_costs([*map(str, puzzle.digits)], RecognisedText(crop).probabilities)
        written[cell] = puzzle.digits[costs.argmin()] if costs.min() < _SURE_ENTRY else None
        if [*written.values()].count(None) > _MOST_UNREAD * len(crops):
            written = dict.fromkeys(crops)
            break
    side = range(1, puzzle.rows + 1)
    rows = tuple(tuple(written.get((row, column)) for column in side) for row in side)
    return rows, [cell for cell, digit in written.items() if digit is None]
