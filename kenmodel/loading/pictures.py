"""Reads the puzzles of a source that turns out to be a picture."""

import warnings
import weakref
from collections.abc import Iterator

from kenmodel.errors import InputError, Unsupported
from kenmodel.formats.pictures import PictureFound, Rows, ScanWarning
from kenmodel.puzzle import Puzzle

_NOT_AS_PRINTED = (
    "The picture may be misread, or have a rule that is not read. "
    "Save its text with `kenmodel scan -o FILE`, correct that, and use it instead."
)

_entries: dict[int, Rows] = {}


def puzzles_shown(
    picture: PictureFound, name: str, *, only_unique: bool = True
) -> Iterator[Puzzle | InputError]:
    """Each doubt gives a warning. The player's digits go with the puzzle, for `entries_with`.

    A reading without exactly one solution is seldom the puzzle that was printed, so it is refused.
    """
    from kenmodel.scanning.api import scans_in  # Text should not wait for it to load.

    try:
        for number, found in enumerate(scans_in(picture.content), 1):
            if isinstance(found, InputError):
                yield found
                continue
            if only_unique and found.verdict != "unique":
                yield InputError(f"{found._complaints[-1]} {_NOT_AS_PRINTED}")
                continue
            for doubt in found.doubts:
                where = name + f"#{number}" * (number > 1)
                warnings.warn(f"{where}: {doubt.text}", ScanWarning, stacklevel=2)
            _entries[id(found.puzzle)] = found.entries
            weakref.finalize(found.puzzle, _entries.pop, id(found.puzzle))
            yield found.puzzle
    except Unsupported as error:
        yield InputError(str(error))


def entries_with(puzzle: Puzzle) -> Rows | None:
    """The digits that were filled in on the picture that this very object came from, if any."""
    rows = _entries.get(id(puzzle))
    return rows if rows and any(map(any, rows)) else None
