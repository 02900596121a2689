"""The journal: a file to which each measurement is appended, so that an interrupted run resumes.

It is JSON lines: a header, then one line a measurement. Only the last line can be torn.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice, tee
from pathlib import Path
from typing import Any, get_args

from kenmodel._support.files import reason_for, write_text
from kenmodel._support.limits import MAX_PUZZLE_BYTES
from kenmodel._support.locking import locked
from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement, Outcome
from kenmodel.benchmarking.task import Task, auxiliary_variables
from kenmodel.errors import InputError, VerificationError
from kenmodel.formats.json.numbers import read_number
from kenmodel.formats.reading.text import KnownFormatError, Text
from kenmodel.formats.sources import pieces_of
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.puzzle.verification import verify
from kenmodel.solving.answers import checked_solution

_FORMAT = "kenmodel-bench-journal"
_NOT_A_JOURNAL = "this is not a journal of kenmodel bench, so it is left alone."
_MAX_TITLE_LINES = 2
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
        self._entries: dict[str, Entry] = {}
        if path is not None:
            with locked(path):
                if not self._read(path):
                    self._write(path)

    def find(self, task: Task) -> Measurement | None:
        """The stored run, if its answer verifies and the task's time-out would give the same."""
        _, found = self._entries.get(task.key.work, (None, None))
        if found and (found.rows, found.columns, found.backend) == (*task.shape, task.label):
            if found.timeout == task.timeout:
                is_reusable = True
            elif found.outcome == "timed out":
                is_reusable = (found.timeout or 0) > task.timeout
            else:
                is_reusable = found.stats["seconds"] <= task.timeout
            if is_reusable and _is_verified(found, task.problem):
                return replace(found, puzzle=task.name, timeout=task.timeout)
        return None

    def append(self, key: Key, measurement: Measurement) -> None:
        """Add a run. One that is too long to be read back is left out, and so is made again."""
        if self.path is None or len(line := _line(key, measurement)) > MAX_PUZZLE_BYTES:
            return
        if not _merge(self._entries, key, measurement):
            return
        with locked(self.path):
            try:
                # Opened so that a file which has gone is not begun again without its header.
                with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_APPEND), "w") as file:
                    file.write(line)
            except FileNotFoundError:
                self._write(self.path)
            except OSError as error:
                raise InputError(f"cannot write: {reason_for(error)}.", str(self.path)) from error

    def forget(self, keys: Iterable[Key]) -> None:
        """Remove these runs, so that they are made again even after an interruption."""
        if self.path is not None:
            with locked(self.path):
                self._read(self.path)
                if [self._entries.pop(key.work) for key in keys if key.work in self._entries]:
                    self._write(self.path)

    def discard(self) -> None:
        """Delete the file."""
        if self.path is not None:
            self.path.unlink(missing_ok=True)

    def _write(self, path: Path) -> None:
        header = {"format": _FORMAT, "version": FORMAT_VERSION, "versions": self.versions}
        lines = [_line(*entry) for entry in self._entries.values()]
        write_text(path, "".join([json.dumps(header) + "\n", *lines]))

    def _read(self, path: Path) -> bool:
        """Take the file's runs, and say whether more can be added to it as it is."""
        if not os.path.exists(path) or (path.is_file() and not path.stat().st_size):  # noqa: PTH110
            return False
        self._entries, content = runs_in(path), path.read_bytes()
        return content.startswith(b'{"format"') and content.endswith(b"}\n")


def runs_in(
    *paths: Path, on_damage: Callable[[Path, list[int]], None] = lambda path, lines: None
) -> dict[str, Entry]:
    """The runs of some journals by their work. Of duplicates, the more complete is kept.

    `on_damage` is told which lines of a journal are passed over, if any are.
    """
    entries: dict[str, Entry] = {}
    for path in paths:
        if os.path.exists(path) and not path.is_file():  # noqa: PTH110
            raise InputError("a journal must be a plain file.", str(path))
        with closing(pieces_of(str(path.absolute()))) as pieces:
            records, ahead = tee(_records(Text(pieces), path))
            versions = _first_record((record for _, record in ahead), path).get("versions", {})
            del ahead
            damaged = []
            for line, record in records:
                if record and (entry := _entry(record, versions)):
                    _merge(entries, *entry)
                elif record is not None and record.get("format") != _FORMAT:
                    damaged.append(line)
        if damaged:
            on_damage(path, damaged)
    return entries


def _merge(entries: dict[str, Entry], key: Key, run: Measurement) -> bool:
    """Store the run, unless it timed out and an earlier one with its key went further.

    Returns whether anything changed.
    """
    _, earlier = entries.get(key.work, (None, None))
    if earlier and run.outcome == "timed out":
        has_ended = earlier.outcome != "timed out"
        if has_ended or (earlier.timeout or 0) >= (run.timeout or 0):
            return False
    entries[key.work] = key, run
    return run != earlier


def _is_verified(run: Measurement, problem: Puzzle | Model) -> bool:
    """Whether its solution, if it has one, keeps the rules and has the objective that is stored."""
    if not run.solution:
        return True
    try:
        if isinstance(problem, Puzzle):
            return run.objective is None and not verify(problem, run.solution)
        variables = [*problem.outputs, *auxiliary_variables(problem)]
        values = dict(zip(variables, [*run.solution[0], *run.auxiliary], strict=True))
        assignment = tuple([values[v] for v in range(len(problem.names))])
        checked_solution(None, problem, assignment, run.backend)
    except (ValueError, LookupError, VerificationError):
        return False
    return run.objective == (problem.objective and problem.objective.value(assignment))


def _records(text: Text, path: Path) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Each line's number and the object that starts it: empty if damaged, and None for a title."""
    has_begun = False
    try:
        for number, line in text.lines():
            try:
                record, _ = _DECODER.raw_decode(line.replace("\xa0", " "))
            except (ValueError, RecursionError):
                record = None
            has_begun = has_begun or line.startswith("{")
            yield number, record if isinstance(record, dict) else {} if has_begun else None
            if record:
                text.start_puzzle()
    except KnownFormatError as error:
        cause = (
            f"{_NOT_A_JOURNAL}\nNo run is noted within the limit of {MAX_PUZZLE_BYTES >> 20} MiB."
        )
        raise InputError(cause, str(path), error.line) from None
    except InputError as error:
        raise InputError(error.cause, str(path)) from None


def _first_record(records: Iterator[dict[str, Any] | None], path: Path) -> dict[str, Any]:
    """The header, or else a run: release 0.1.0 could leave a journal without its header."""
    first = next(filter(None, islice(records, _MAX_TITLE_LINES + 1)), {})
    if _entry(first, {}):
        return first
    if first.get("format") != _FORMAT or not isinstance(first.get("versions"), dict):
        raise InputError(_NOT_A_JOURNAL, str(path))
    if first.get("version") != FORMAT_VERSION:
        cause = "this journal is in a newer format. Upgrade kenmodel, or name another."
        raise InputError(cause, str(path))
    return first


def _line(key: Key, measurement: Measurement) -> str:
    return json.dumps({"key": str(key), **measurement.record()}) + "\n"


def _entry(record: dict[str, Any], versions: Mapping[str, str]) -> Entry | None:
    """The run, with these versions if it states none. A damaged one is None, and is made again."""
    fields = {"versions": versions, **record}
    with suppress(TypeError, KeyError, AttributeError, InputError):
        key, run = Key.read(str(fields.pop("key"))), Measurement(**fields)
        if _is_well_formed(run):
            return key, replace(
                run,
                solution=tuple(map(tuple, run.solution)) if run.solution else None,
                objective=None if run.objective is None else read_number(run.objective, ()),
                auxiliary=tuple(run.auxiliary),
            )
    return None


def _is_well_formed(entry: Measurement) -> bool:
    numbers = (entry.stats["seconds"], *entry.stats.values(), entry.timeout or 0, entry.count or 0)
    return (
        entry.outcome in get_args(Outcome)
        and (not entry.finished or (entry.outcome == "solved") == bool(entry.solution))
        and all(type(digit) is int for row in entry.solution or () for digit in row)
        and all(type(number) in (int, float) and 0 <= number < _HUGE for number in numbers)
        and all(type(value) is int for value in entry.auxiliary)
        and type(entry.optimal) is bool
        and (entry.seed is None or type(entry.seed) is int)
        and (entry.objective is None or bool(entry.solution))
        and (entry.objective is not None or not entry.optimal)
        and (entry.objective is None or entry.optimal or not entry.finished)
        and isinstance(entry.reason, str | None)
        and (type(entry.puzzle), type(entry.backend)) == (str, str)
        and (type(entry.rows), type(entry.columns)) == (int, int)
        and all(type(version) is str for version in entry.versions.values())
    )
