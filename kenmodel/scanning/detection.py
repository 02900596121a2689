"""Finds and reads every puzzle on one page, in reading order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kenmodel.errors import InputError
from kenmodel.scanning.images import Array
from kenmodel.scanning.lattice import SIZES, Lattice, lattice_in
from kenmodel.scanning.outlines import Outline, outlines_in
from kenmodel.scanning.reading import scan_of
from kenmodel.scanning.result import Scan

_ALIKE = 0.8
_TRIES = 2
_WORTH_ANOTHER_TRY = 0.16
_LARGEST_CELL = 1.25
_MAY_BE_THE_GRID = 0.6
_KEYPAD, _MAY_BE_A_PAGE = 3, 4


class _Detection(NamedTuple):
    """A grid, and what it was read as: a puzzle, an error, or None for some other kind of grid."""

    outline: Outline
    size: int
    outcome: Scan | InputError | None


def puzzles_in(picture: Array, timeout: float | None) -> list[Scan | InputError]:
    """Each puzzle of the picture, or the error that says why it cannot be read."""
    kept: list[_Detection] = []
    for each in sorted(_detections(picture, timeout), key=_penalty):
        may_be_keypad = kept and each.size == _KEYPAD and not isinstance(each.outcome, Scan)
        if not (may_be_keypad or any(each.outline.overlaps(other.outline) for other in kept)):
            kept += [each] if each.outcome else []
    return [each.outcome for each in _in_reading_order(kept) if each.outcome]


def _detections(picture: Array, timeout: float | None) -> Iterator[_Detection]:
    """Read the outlines, the largest first, so that a grid's own cells need never be tried."""
    waiting = outlines_in(picture)
    while waiting:
        first = waiting[0]
        alike = [x for x in waiting if x.side > _ALIKE * first.side and x.overlaps(first)]
        waiting = [x for x in waiting if x not in (first, *alike)]
        lattices = filter(None, (lattice_in(picture, outline) for outline in alike))
        if best := _best_of(picture, sorted(lattices, key=lambda each: -each.score), timeout):
            waiting = [x for x in waiting if not _accounts_for(best, x)]
            yield best


def _accounts_for(found: _Detection, other: Outline) -> bool:
    """Whether `other` is part of the found grid, or too small to be another on its page."""
    outline, size, outcome = found
    is_cell = other.side < _LARGEST_CELL * outline.side / size
    if not isinstance(outcome, Scan):
        return size > _MAY_BE_A_PAGE and is_cell and other.overlaps(outline)
    if _penalty(found) >= 1 and other.side > _MAY_BE_THE_GRID * outline.side:
        return False
    return is_cell or other.overlaps(outline)


def _best_of(
    picture: Array, lattices: Sequence[Lattice], timeout: float | None
) -> _Detection | None:
    """The best reading among tracings of one grid. If one reads badly, the next is tried."""
    tried: list[_Detection] = []
    for lattice in lattices[:_TRIES]:
        tried.append(_Detection(lattice.outline, lattice.size, _outcome(picture, lattice, timeout)))
        if _penalty(tried[-1]) < _WORTH_ANOTHER_TRY:
            break
    return min(tried, key=_penalty, default=None)


def _penalty(found: _Detection) -> float:
    """How bad a reading is: 0 with no doubts, and 1 or more if it is probably wrong."""
    if not isinstance(scan := found.outcome, Scan):
        return 1000 if scan else 2000
    doubts = [doubt for doubt in scan.doubts if doubt.kind != "entry"]
    is_amiss = scan.verdict == "unsatisfiable" or (bool(doubts) and scan.verdict != "unique")
    shares = sum(1 if doubt.changed else 0.5 for doubt in doubts) / len(scan.puzzle.cages)
    return is_amiss + shares


def _outcome(picture: Array, lattice: Lattice, timeout: float | None) -> Scan | InputError | None:
    try:
        return scan_of(lattice.straightened(picture), timeout) if lattice.size in SIZES else None
    except InputError as error:
        return error


def _in_reading_order(found: list[_Detection]) -> Iterator[_Detection]:
    """Row by row. A row is the highest grid left, and those whose middles are level with it."""
    while found:
        bottom = min(each.outline.corners[:, 1].max() for each in found)
        row = [each for each in found if each.outline.corners[:, 1].mean() < bottom]
        found = [each for each in found if each.outline.corners[:, 1].mean() >= bottom]
        yield from sorted(row, key=lambda each: each.outline.corners[:, 0].mean())
