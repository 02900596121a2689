"""The file in which each measurement is noted at once, so that an interrupted run resumes.

It is JSON lines: a header, then one line a measurement. Only the last line can be torn.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, get_args

from kenmodel.benchmarking.keys import run_key
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement, Outcome
from kenmodel.errors import InputError
from kenmodel.files import reason_for, write_text
from kenmodel.formats.reading.text import KnownFormatError, Text
from kenmodel.formats.sources import pieces_of
from kenmodel.limits import MAX_PUZZLE_BYTES
from kenmodel.puzzle import Puzzle
from kenmodel.verification import verify

_FORMAT = "kenmodel-bench-journal"
_FOREIGN = "this is not a journal of kenmodel bench, so it is left alone."
_MOST_TITLE_LINES = 2
_HUGE = 1e100  # No time or count is so large, and sums of smaller ones cannot overflow.
_DECODER = json.JSONDecoder()


def default_path(key: str) -> Path:
    """A place in the user's cache that only a benchmark with this key will look in."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(cache) if cache else Path.home() / ".cache"
    return folder / "kenmodel" / f"bench-{key}.jsonl"


class Journal:
    """Measurements by puzzle, backend and time-out. With no path, nothing is kept.

    Several benchmarks may share the file, and any of them may delete it.
    """

    def __init__(self, path: Path | None, versions: Mapping[str, str], fresh: bool = False) -> None:
        self.path = path
        self.versions = dict(versions)
        self._noted: dict[str, Measurement] = {}
        if path is not None and not self._read(path, fresh):
            self._write(path)

    def find(self, name: str, puzzle: Puzzle, backend: str, timeout: float) -> Measurement | None:
        """The earlier measurement, if there is one and its grid is right."""
        found = self._noted.get(run_key(name, puzzle, backend, timeout))
        run = (name, puzzle.rows, puzzle.columns, backend)
        if found and (found.puzzle, found.rows, found.columns, found.backend) == run:
            with suppress(InputError):
                if not (found.solution and verify(puzzle, found.solution)):
                    return found
        return None

    def note(self, puzzle: Puzzle, timeout: float, measurement: Measurement) -> None:
        if self.path is None:
            return
        key = run_key(measurement.puzzle, puzzle, measurement.backend, timeout)
        self._noted[key] = measurement
        try:
            # Opened so that a file which has gone is not begun again without its header.
            with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND), "w") as file:
                file.write(_line(key, measurement))
        except FileNotFoundError:
            self._write(self.path)
        except OSError as error:
            raise InputError(f"cannot write: {reason_for(error)}.", str(self.path)) from error

    def discard(self) -> None:
        if self.path is not None:
            self.path.unlink(missing_ok=True)

    def _write(self, path: Path) -> None:
        header = {"format": _FORMAT, "version": FORMAT_VERSION, "versions": self.versions}
        lines = [_line(key, each) for key, each in self._noted.items()]
        write_text(path, "".join([json.dumps(header) + "\n", *lines]))

    def _read(self, path: Path, fresh: bool) -> bool:
        """Take the file's runs, and say whether more can be added to it as it is."""
        try:
            if path.exists() and not path.is_file():
                raise InputError("a journal must be a plain file.", str(path))
            if not path.exists() or not path.stat().st_size:
                return False
            with closing(pieces_of(str(path.absolute()))) as pieces:
                records = _records(Text(pieces), path)
                first = _first_record(records, path, fresh)
                if fresh:
                    return False
                self._noted = dict(_entries(chain([first], records), first.get("versions", {})))
            content = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read: {reason_for(error)}.", str(path)) from error
        return content.startswith(b'{"format"') and content.endswith(b"}\n")


def _records(text: Text, path: Path) -> Iterator[dict[str, Any]]:
    """The object that starts each line, which is empty if the line is damaged."""
    try:
        for _, line in text.lines():
            try:
                record, _ = _DECODER.raw_decode(line.replace("\xa0", " "))
            except (ValueError, RecursionError):
                record = None
            yield record if isinstance(record, dict) else {}
            if record:
                text.start_puzzle()
    except KnownFormatError as error:
        cause = f"{_FOREIGN}\nNo run is noted within the limit of {MAX_PUZZLE_BYTES >> 20} MiB."
        raise InputError(cause, str(path), error.line) from None
    except InputError as error:
        raise InputError(error.cause, str(path)) from None


def _first_record(records: Iterator[dict[str, Any]], path: Path, fresh: bool) -> dict[str, Any]:
    """The header, or else a run: release 0.1.0 could leave a journal without its header."""
    first = next(filter(None, islice(records, _MOST_TITLE_LINES + 1)), {})
    if any(_entries([first], {})):
        return first
    if first.get("format") != _FORMAT or not isinstance(first.get("versions"), dict):
        raise InputError(_FOREIGN, str(path))
    if first.get("version") != FORMAT_VERSION and not fresh:
        cause = "this journal is in a newer format. Upgrade kenmodel, or name another."
        raise InputError(cause, str(path))
    return first


def _line(key: str, measurement: Measurement) -> str:
    return json.dumps({"key": key, **asdict(measurement)}) + "\n"


def _entries(
    records: Iterable[dict[str, Any]], versions: Mapping[str, str]
) -> Iterator[tuple[str, Measurement]]:
    """The runs, with these versions for any that states none."""
    for record in filter(None, records):
        fields = {"versions": versions, **record}
        with suppress(TypeError, KeyError, AttributeError):  # A damaged run is measured again.
            key, entry = str(fields.pop("key")), Measurement(**fields)
            grid = tuple(map(tuple, entry.solution)) if entry.solution else None
            if _is_sound(entry):
                yield key, replace(entry, solution=grid)


def _is_sound(entry: Measurement) -> bool:
    numbers = (entry.stats["seconds"], *entry.stats.values())
    return (
        entry.outcome in get_args(Outcome)
        and (entry.outcome == "solved") == bool(entry.solution)
        and all(type(digit) is int for row in entry.solution or () for digit in row)
        and all(type(number) in (int, float) and 0 <= number < _HUGE for number in numbers)
        and isinstance(entry.reason, str | None)
        and all(type(version) is str for version in entry.versions.values())
    )
