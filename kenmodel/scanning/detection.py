"""Finds and reads every puzzle on one page, in reading order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.scanning.boards import Board, boards_in
from kenmodel.scanning.images import Array
from kenmodel.scanning.lattice import SIZES, Lattice, lattice_in
from kenmodel.scanning.outlines import Outline, outlines_in
from kenmodel.scanning.reading import UnreadRule, scans_of
from kenmodel.scanning.result import Scan
from kenmodel.scanning.surroundings import Surroundings
from kenmodel.solving.portfolio import first_two

_ALIKE = 0.8
_TRIES, _MOST_STRAIGHTENED = 2, 4
_GARBLED, _UNREAD = 1.25, 1000
_WORTH_ANOTHER_TRY = 0.16
_LARGEST_CELL = 1.25
_MAY_BE_THE_GRID = 0.6
_KEYPAD, _MAY_BE_A_PAGE = 3, 4


_Candidate = tuple[Lattice, list[Board]]


class _Detection(NamedTuple):
    """A grid, and what it was read as: a puzzle, an error, or None for some other kind of grid."""

    outline: Outline
    size: int
    outcome: Scan | InputError | None


def puzzles_in(picture: Array, timeout: float | None) -> list[Scan | InputError]:
    """Each puzzle of the picture, or the error that says why it cannot be read."""
    kept: list[_Detection] = []
    for each in sorted(_detections(picture, timeout), key=_penalty):
        may_be_keypad = kept and each.size == _KEYPAD and _penalty(each) > _GARBLED
        if not (may_be_keypad or any(each.outline.overlaps(other.outline) for other in kept)):
            kept += [each] if each.outcome else []
    outcomes = [each.outcome for each in _in_reading_order(kept) if each.outcome]
    for at in range(len(outcomes) - 1):
        if _are_twins(outcomes[at], outcomes[at + 1], timeout):
            outcomes[at : at + 2] = [UnreadRule.shown_by("it is one of two twin boards.")] * 2
    return outcomes


def _are_twins(one: Scan | InputError, other: Scan | InputError, timeout: float | None) -> bool:
    """Whether each reading has several solutions, and they share one."""
    if not (isinstance(one, Scan) and isinstance(other, Scan)):
        return False
    if not (one.verdict == other.verdict == "ambiguous" and one.puzzle.rows == other.puzzle.rows):
        return False
    both = replace(one.puzzle, twin_cages=other.puzzle.cages)
    return first_two(both, timeout).count == 1


def _detections(picture: Array, timeout: float | None) -> Iterator[_Detection]:
    """Read the outlines, the largest first, so that a grid's own cells need never be tried."""
    waiting = outlines = outlines_in(picture)
    while waiting:
        lattices, tried = _lattices(picture, waiting)
        waiting = [x for x in waiting if x not in tried]
        candidates = islice(_candidates(picture, lattices), _TRIES)
        readings = (x for each in candidates for x in _readings(picture, each, outlines, timeout))
        if best := _best_of(readings):
            waiting = [x for x in waiting if not _accounts_for(best, x)]
            yield best


def _lattices(picture: Array, outlines: Sequence[Outline]) -> tuple[list[Lattice], list[Outline]]:
    """The lattices of the first outline and those like it, the best first; and those outlines.

    Those like the best are tried too, since it may take in a heading or a keypad.
    """
    tried: list[Outline] = []
    lattices: list[Lattice] = []
    model = outlines[0]
    while alike := [
        x
        for x in outlines
        if x not in tried and (x is model or (x.side > _ALIKE * model.side and x.overlaps(model)))
    ]:
        tried += alike
        lattices += filter(None, (lattice_in(picture, outline) for outline in alike))
        lattices.sort(key=lambda each: -each.score)
        if lattices and not lattices[0].is_convincing:
            model = lattices[0].outline
    return lattices, tried


def _candidates(picture: Array, lattices: Sequence[Lattice]) -> Iterator[_Candidate]:
    """Yield the lattices in turn, but last those whose outlined cages do not fit their clues.

    An outline is easily taken for a line of the grid, and walls cost far less to find than clues.
    """
    doubtful = []
    for lattice in lattices[:_MOST_STRAIGHTENED]:
        boards = boards_in(lattice.straightened(picture)) if lattice.size in SIZES else []
        if boards and boards[0].walls.inset and not boards[0].walls.are_plain:
            doubtful.append((lattice, boards))
        else:
            yield lattice, boards
    yield from sorted(doubtful, key=lambda each: each[1][0].walls.misfit)


def _accounts_for(found: _Detection, other: Outline) -> bool:
    """Whether `other` is part of the found grid, or too small to be another on its page."""
    outline, size, outcome = found
    is_cell = other.side < _LARGEST_CELL * outline.side / size
    if not isinstance(outcome, Scan | UnreadRule):
        is_box = outcome is not None and other.side < _MAY_BE_THE_GRID * outline.side
        return size > _MAY_BE_A_PAGE and (is_cell or is_box) and other.overlaps(outline)
    if _penalty(found) >= 1 and other.side > _MAY_BE_THE_GRID * outline.side:
        return False
    return is_cell or other.overlaps(outline)


def _best_of(readings: Iterable[_Detection]) -> _Detection | None:
    """The best reading of one grid. If one reads badly, the next is tried."""
    tried: list[_Detection] = []
    for reading in readings:
        tried.append(reading)
        if _penalty(tried[-1]) < _WORTH_ANOTHER_TRY:
            break
    return min(tried, key=_penalty, default=None)


def _penalty(found: _Detection) -> float:
    """How bad a reading is: 0 with no doubts, and 1 or more if it is probably wrong."""
    if isinstance(found.outcome, UnreadRule):
        return 0
    if not isinstance(scan := found.outcome, Scan):
        return _UNREAD if scan else 2 * _UNREAD
    doubts = [doubt for doubt in scan.doubts if doubt.kind in ("clue", "wall")]
    is_amiss = scan.verdict == "unsatisfiable" or (bool(doubts) and scan.verdict != "unique")
    shares = sum(1 if doubt.changed else 0.5 for doubt in doubts) / len(scan.puzzle.cages)
    return is_amiss + shares


def _readings(
    picture: Array, candidate: _Candidate, outlines: Sequence[Outline], timeout: float | None
) -> Iterator[_Detection]:
    (outline, size, *_), boards = candidate
    if size in SIZES:
        around = Surroundings(picture, outline.corners, size, outlines)
        for outcome in scans_of(boards, around, timeout):
            yield _Detection(outline, size, outcome)
    yield _Detection(outline, size, None)


def _in_reading_order(found: list[_Detection]) -> Iterator[_Detection]:
    """Row by row. A row is the highest grid left, and those whose middles are level with it."""
    while found:
        bottom = min(each.outline.corners[:, 1].max() for each in found)
        row = [each for each in found if each.outline.corners[:, 1].mean() < bottom]
        found = [each for each in found if each.outline.corners[:, 1].mean() >= bottom]
        yield from sorted(row, key=lambda each: each.outline.corners[:, 0].mean())
