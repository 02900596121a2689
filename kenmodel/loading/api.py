"""Reading the puzzles and models that a user names."""

# `os.path` answers False for a name too long to be a file, such as a Keen ID; `Path` raises.
# ruff: noqa: PTH112, PTH113

import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from kenmodel._support.decoding import with_plain_line_ends
from kenmodel._support.files import StrPath
from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.formats.others import sudoku
from kenmodel.formats.pictures import PictureFound
from kenmodel.formats.reading.building import Draft, Outcome, finished
from kenmodel.formats.reading.text import Text
from kenmodel.formats.recognition import read_text
from kenmodel.formats.registry import find_readable
from kenmodel.formats.sources import (
    STANDARD_INPUT,
    bundled,
    bundled_path,
    files_in,
    pieces_of,
    text_of,
)
from kenmodel.formats.tatham import ids, keen
from kenmodel.loading.pictures import puzzles_shown
from kenmodel.model import Model
from kenmodel.plugins import plugin_models
from kenmodel.puzzle import Puzzle

_SPAN = re.compile(r"(?P<first>[0-9]{1,99})(?P<onwards>(?:[-–]|\.\.)(?P<last>[0-9]{1,99})?)?")
_NOT_A_PUZZLE = (
    "this is a model, and a puzzle is needed here. "
    "Models are for solve, compare, check, bench, export and convert."
)

T = TypeVar("T")

Loaded = Puzzle | Any
"""A puzzle or a model. Type checkers take it for a puzzle until `isinstance` says otherwise."""


class Entry(NamedTuple):
    """A puzzle, or what is wrong with it, under the name that loads it again."""

    name: str
    puzzle: Puzzle | InputError


class ProblemEntry(NamedTuple):
    """Like `Entry`, for those who take a model too."""

    name: str
    problem: Puzzle | Model | InputError


class Unread(NamedTuple):
    """An entry whose text has been found, but perhaps not yet read. It can be pickled."""

    name: str
    source: str
    draft: Draft

    def read(self) -> Entry:
        """The entry, in which a model is an error."""
        found = self.read_problem().problem
        if isinstance(found, Model):
            return Entry(self.name, InputError(_NOT_A_PUZZLE, self.name))
        return Entry(self.name, found)

    def read_problem(self) -> ProblemEntry:
        """The entry, be it a puzzle or a model."""
        outcome = finished(self.draft)
        if isinstance(outcome, InputError):
            outcome = InputError(outcome.cause, self.source, outcome.line)
        return ProblemEntry(self.name, outcome)


def load(source: StrPath, format: str | None = None) -> Loaded:
    """The one puzzle or model that the source names; see `problems`. `FILE#2` picks from many."""
    opening = list(islice(problems(source, format), 2))
    found = [_or_raise(entry.problem) for entry in opening]
    if len(found) > 1:
        name = os.fspath(source)
        first = f"write {opening[0].name} for the first"
        way = "name one of its files" if os.path.isdir(name) else first
        raise InputError(f"there is more than one puzzle here. To pick one, {way}.", name)
    return found[0]


def load_all(source: StrPath, format: str | None = None) -> Iterator[Loaded]:
    """Every puzzle or model that the source names, read as needed. The first bad one raises."""
    return (_or_raise(entry.problem) for entry in problems(source, format))


def loads(text: str | bytes, format: str | None = None) -> Loaded:
    """The one puzzle or model in the text."""
    # Recognising a format takes longer than reading an ID, and a bare one can be nothing else.
    if format in (None, "keen") and isinstance(text, str) and (bare := keen.read_bare_id(text)):
        return bare
    found = [_or_raise(each) for each in islice(_problems_in(text, format), 2)]
    if len(found) > 1:
        raise InputError("the text holds more than one puzzle. Read it from a file with load_all.")
    return found[0]


def puzzles_in(text: str | bytes, format: str | None = None) -> Iterator[Outcome]:
    """Each puzzle of the text, or what is wrong with it. There is always at least one."""
    found = _problems_in(text, format)
    return (InputError(_NOT_A_PUZZLE) if isinstance(each, Model) else each for each in found)


def _problems_in(text: str | bytes, format: str | None) -> Iterator[Outcome | Model]:
    pieces = [with_plain_line_ends(text)] if isinstance(text, str) else text_of([text])
    return map(finished, _drafts(pieces, format))


def entries(source: StrPath, format: str | None = None) -> Iterator[Entry]:
    """Like `problems`, for those who need puzzles: a model is an error."""
    return map(Unread.read, unread_entries(source, format))


def problems(source: StrPath, format: str | None = None) -> Iterator[ProblemEntry]:
    """Every puzzle and model that the source names, good or bad. There is at least one entry.

    The source is the first of these that fits: `-` for standard input, a folder, a file,
    `FILE#K` for a file's Kth (or `#K-L`, or `#K-` to its end), a game ID or its web address, a
    one-line Sudoku, the name of a bundled puzzle, and that of a model in a plug-in.
    """
    return map(Unread.read_problem, unread_entries(source, format))


def unread_entries(source: StrPath, format: str | None = None) -> Iterator[Unread]:
    """Like `problems`, but the costly part of reading is left to whoever takes each entry."""
    name = os.fspath(source)
    if name == STANDARD_INPUT or (os.path.lexists(name) and not os.path.isdir(name)):
        return _named(name, _drafts(pieces_of(name), format, name))
    if os.path.isdir(name):
        return _folder_entries(name, format)
    path, _, positions = name.rpartition("#")
    span = _SPAN.fullmatch(positions)
    if span and (path == STANDARD_INPUT or os.path.isfile(path)):
        return _picked(name, path, span, format)
    if ids.is_id(name):
        return iter([Unread(name, name, partial(loads, name, "keen"))])
    if sudoku.is_line(name):
        return iter([Unread(name, name, partial(loads, name, "sudoku"))])
    if name in bundled():
        return _named(name, _drafts(pieces_of(bundled_path(name)), None))
    if span and path in bundled():
        return _picked(name, path, span, format)
    models = plugin_models()
    return iter([Unread(name, name, models[name] if name in models else _missing(name, models))])


def _drafts(
    pieces: Iterable[str], format: str | None, name: str = "the picture"
) -> Iterator[Draft]:
    try:
        yield from read_text(Text(pieces), None if format is None else find_readable(format))
    except PictureFound as picture:
        yield from puzzles_shown(picture, name)
    except InputError as error:
        yield error


def _named(source: str, drafts: Iterator[Draft]) -> Iterator[Unread]:
    opening = list(islice(drafts, 2))
    for position, draft in enumerate(chain(opening, drafts), 1):
        yield Unread(f"{source}#{position}" if len(opening) > 1 else source, source, draft)


def _folder_entries(folder: str, format: str | None) -> Iterator[Unread]:
    empty = True
    for path, error in files_in(folder):
        empty = False
        yield from _named(path, iter([error]) if error else _drafts(pieces_of(path), format, path))
    if empty:
        yield Unread(folder, folder, InputError("the folder holds no files."))


def _picked(name: str, path: str, span: re.Match[str], format: str | None) -> Iterator[Unread]:
    first = int(span["first"])
    last = int(span["last"]) if span["last"] else None if span["onwards"] else first
    if last is not None and last < first:
        yield Unread(name, path, InputError(f"the range runs backwards. Write #{last}-{first}."))
        return
    count = 0
    for count, entry in enumerate(unread_entries(path, format), 1):
        if entry.name == path and isinstance(entry.read_problem().problem, InputError):
            yield entry._replace(name=name)
            return
        if count >= first > 0:
            yield entry if span["onwards"] else entry._replace(name=name)
            if count == last:
                return
    if last is not None or not count >= first > 0:
        missing = first if first == 0 else max(first, count + 1)
        holds = f"it holds {counted(count, 'puzzle')}, counted from 1."
        yield Unread(name, path, InputError(f"there is no puzzle {missing}: {holds}"))


def _missing(name: str, models: Collection[str]) -> InputError:
    from difflib import get_close_matches

    cause = "there is no such file, folder or bundled puzzle."
    if models:
        cause = "there is no such file, folder, bundled puzzle or model in a plug-in."
    if close := get_close_matches(name[:100], [*bundled(), *models], n=1):
        cause += f" Did you mean {close[0]}?"
    elif re.search(r"[\n,|{<=+]|:[^\\/]|#\D|\d \d|^[\d.]{9,}$", name):
        cause += (
            "\nNor is the text a game ID or a one-line Sudoku. "
            "Put any other puzzle in a file, or pipe it in and name - as the source."
        )
    return InputError(cause)


def _or_raise(outcome: T | InputError) -> T:
    if isinstance(outcome, InputError):
        raise outcome
    return outcome
