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

from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement, Outcome
from kenmodel.benchmarking.task import Task
from kenmodel.errors import InputError
from kenmodel.files import reason_for, write_text
from kenmodel.formats.reading.text import KnownFormatError, Text
from kenmodel.formats.sources import pieces_of
from kenmodel.limits import MAX_PUZZLE_BYTES
from kenmodel.locking import locked
from kenmodel.model import Model
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.verification import verify

_FORMAT = "kenmodel-bench-journal"
_FOREIGN = "this is not a journal of kenmodel bench, so it is left alone."
_MOST_TITLE_LINES = 2
_HUGE = 1e100  # No time or count is so large, and sums of smaller ones cannot overflow.
_DECODER = json.JSONDecoder()

Entry = tuple[Key, Measurement]


def default_path(key: str) -> Path:
    """A place in the user's cache that only a benchmark with this key will look in."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(cache) if cache else Path.home() / ".cache"
    return folder / "kenmodel" / f"bench-{key}.jsonl"


class Journal:
    """Measurements by problem, backend and limit. With no path, nothing is kept.

    Several benchmarks may share the file, and any of them may delete it.
    """

    def __init__(self, path: Path | None, versions: Mapping[str, str]) -> None:
        self.path = path
        self.versions = dict(versions)
        self._noted: dict[str, Entry] = {}
        if path is not None:
            with locked(path):
                if not self._read(path):
                    self._write(path)

    def find(self, task: Task) -> Measurement | None:
        """The earlier measurement, if its grid is right and it tells what this time-out would."""
        _, found = self._noted.get(task.key.work, (None, None))
        if found and (found.rows, found.columns, found.backend) == (*task.shape, task.label):
            if found.timeout == task.timeout:
                serves = True
            elif found.outcome == "timed out":
                serves = (found.timeout or 0) > task.timeout
            else:
                serves = found.stats["seconds"] <= task.timeout
            if serves and (not found.solution or _solves(found.solution, task.problem)):
                return replace(found, puzzle=task.name, timeout=task.timeout)
        return None

    def note(self, key: Key, measurement: Measurement) -> None:
        if self.path is None or not _keep_better(self._noted, key, measurement):
            return
        with locked(self.path):
            try:
                # Opened so that a file which has gone is not begun again without its header.
                with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND), "w") as file:
                    file.write(_line(key, measurement))
            except FileNotFoundError:
                self._write(self.path)
            except OSError as error:
                raise InputError(f"cannot write: {reason_for(error)}.", str(self.path)) from error

    def forget(self, keys: Iterable[Key]) -> None:
        """Remove these runs, so that they are made again even after an interruption."""
        if self.path is not None:
            with locked(self.path):
                self._read(self.path)
                if [self._noted.pop(key.work) for key in keys if key.work in self._noted]:
                    self._write(self.path)

    def discard(self) -> None:
        if self.path is not None:
            self.path.unlink(missing_ok=True)

    def _write(self, path: Path) -> None:
        header = {"format": _FORMAT, "version": FORMAT_VERSION, "versions": self.versions}
        lines = [_line(*entry) for entry in self._noted.values()]
        write_text(path, "".join([json.dumps(header) + "\n", *lines]))

    def _read(self, path: Path) -> bool:
        """Take the file's runs, and say whether more can be added to it as it is."""
        if not os.path.exists(path) or (path.is_file() and not path.stat().st_size):  # noqa: PTH110
            return False
        self._noted, content = runs_in(path), path.read_bytes()
        return content.startswith(b'{"format"') and content.endswith(b"}\n")


def runs_in(*paths: Path) -> dict[str, Entry]:
    """The runs of some journals by their work. Of two alike, that which tells more is kept."""
    noted: dict[str, Entry] = {}
    for path in paths:
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110
            raise InputError("a journal must be a plain file.", str(path))
        with closing(pieces_of(str(path.absolute()))) as pieces:
            records = _records(Text(pieces), path)
            first = _first_record(records, path)
            for key, run in _entries(chain([first], records), first.get("versions", {})):
                _keep_better(noted, key, run)
    return noted


def _keep_better(noted: dict[str, Entry], key: Key, run: Measurement) -> bool:
    """A later run wins, unless it timed out and the earlier one went further."""
    _, earlier = noted.get(key.work, (None, None))
    if earlier and run.outcome == "timed out":
        has_ended = earlier.outcome != "timed out"
        if has_ended or (earlier.timeout or 0) >= (run.timeout or 0):
            return False
    noted[key.work] = key, run
    return run != earlier


def _solves(solution: Grid, problem: Puzzle | Model) -> bool:
    try:
        if isinstance(problem, Puzzle):
            return not verify(problem, solution)
        return len(solution[0]) == len(problem.outputs) and not problem.violated(solution[0])
    except (InputError, LookupError):  # Without its auxiliary values, it cannot be trusted.
        return False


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


def _first_record(records: Iterator[dict[str, Any]], path: Path) -> dict[str, Any]:
    """The header, or else a run: release 0.1.0 could leave a journal without its header."""
    first = next(filter(None, islice(records, _MOST_TITLE_LINES + 1)), {})
    if any(_entries([first], {})):
        return first
    if first.get("format") != _FORMAT or not isinstance(first.get("versions"), dict):
        raise InputError(_FOREIGN, str(path))
    if first.get("version") != FORMAT_VERSION:
        cause = "this journal is in a newer format. Upgrade kenmodel, or name another."
        raise InputError(cause, str(path))
    return first


def _line(key: Key, measurement: Measurement) -> str:
    return json.dumps({"key": str(key), **asdict(measurement)}) + "\n"


def _entries(records: Iterable[dict[str, Any]], versions: Mapping[str, str]) -> Iterator[Entry]:
    """The runs, with these versions for any that states none."""
    for record in filter(None, records):
        fields = {"versions": versions, **record}
        with suppress(TypeError, KeyError, AttributeError):  # A damaged run is measured again.
            key, entry = Key.read(str(fields.pop("key"))), Measurement(**fields)
            grid = tuple(map(tuple, entry.solution)) if entry.solution else None
            if _is_sound(entry):
                yield key, replace(entry, solution=grid)


def _is_sound(entry: Measurement) -> bool:
    numbers = (entry.stats["seconds"], *entry.stats.values(), entry.timeout or 0, entry.count or 0)
    return (
        entry.outcome in get_args(Outcome)
        and (not entry.finished or (entry.outcome == "solved") == bool(entry.solution))
        and all(type(digit) is int for row in entry.solution or () for digit in row)
        and all(type(number) in (int, float) and 0 <= number < _HUGE for number in numbers)
        and isinstance(entry.reason, str | None)
        and (type(entry.puzzle), type(entry.backend)) == (str, str)
        and (type(entry.rows), type(entry.columns)) == (int, int)
        and all(type(version) is str for version in entry.versions.values())
    )
