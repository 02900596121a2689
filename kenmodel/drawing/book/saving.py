"""Generated puzzles, kept in a file so that any later version prints the same ones.

The file is in the `grid` format, and only ever grows. A puzzle's title and credit say what was
asked for, and give it a number. A comment line, added whenever a book's sections change, lists the
numbers that each has, so that a section keeps its puzzles whatever happens to the others.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from kenmodel._support.files import real_path, write_text
from kenmodel._support.locking import locked
from kenmodel.errors import InputError
from kenmodel.formats import dumps
from kenmodel.formats.sources import pieces_of
from kenmodel.generating.batch import CREDIT
from kenmodel.loading import load_all
from kenmodel.puzzle import Puzzle

_LISTING_PREFIX = "# sections:"

Label = tuple[str, str]
"""A puzzle's title and credit."""


class Batch(NamedTuple):
    """A section's puzzles of one kind, size and grade."""

    name: str
    """Such as "6×6 hard"."""
    credit: str
    """The seed, and the generator's further options."""
    title: str
    section: int
    """From 1, or 0 for a worked example."""
    size: int

    def label(self, number: int) -> Label:
        return f"{self.name} no. {number}", self.credit


class _Listing(NamedTuple):
    """One comment line: the numbers of the puzzles that each batch of a book has."""

    book: str
    unlisted: int
    """How many puzzles the file held before its first such line."""
    batches: list[tuple[Batch, list[int]]]


class _Contents(NamedTuple):
    text: str
    puzzles: list[tuple[Label, Puzzle]]
    listings: list[_Listing]

    @property
    def unlisted(self) -> int:
        return self.listings[0].unlisted if self.listings else len(self.puzzles)


class SavedPuzzles:
    """One book's view of the file, which other books may be adding to meanwhile."""

    def __init__(self, path: str | None, book: str, batches: Sequence[Batch]) -> None:
        self._path, self._batches = path, batches
        self._book = Path(book).name
        with suppress(ValueError):  # On Windows, the two may be on different drives.
            self._book = os.path.relpath(real_path(book), real_path(path or book).parent)
        contents = _read(path)
        self._puzzles = dict(contents.puzzles)
        self._numbers = _numbered(batches, self._book, contents)
        self._added: list[tuple[Batch, int, Puzzle]] = []

    def get(self, batch: Batch, place: int) -> Puzzle | None:
        return self._puzzles.get(batch.label(self._numbers[batch][place]))

    def add(self, batch: Batch, place: int, puzzle: Puzzle) -> None:
        self._added.append((batch, place, puzzle))

    def write(self) -> None:
        """Add the new puzzles, and the book's listing, to what the file holds by now."""
        if not self._path or not (self._added or os.access(self._path, os.W_OK)):
            return
        with locked(self._path):
            contents = _read(self._path)
            new = [*self._labelled(dict(contents.puzzles))]
            listing = _Listing(self._book, contents.unlisted, [*self._numbers.items()])
            is_listed = [listing] == [x for x in contents.listings if x.book == self._book][-1:]
            parts = [dumps(new).rstrip() if new else "", "" if is_listed else _line(listing)]
            if any(parts):
                write_text(self._path, "\n\n".join(filter(None, [contents.text, *parts])) + "\n")

    def _labelled(self, held: dict[Label, Puzzle]) -> Iterator[Puzzle]:
        """The puzzles that the file lacks. One whose number another has taken gets a new one."""
        used = {*held, *(x.label(n) for x, numbers in self._numbers.items() for n in numbers)}
        for batch, place, puzzle in self._added:
            numbers = self._numbers[batch]
            if held.get(batch.label(numbers[place]), puzzle) != puzzle:
                numbers[place] = next(n for n in count(1) if batch.label(n) not in used)
            used.add(label := batch.label(numbers[place]))
            if label not in held:
                yield replace(puzzle, title=label[0], credit=label[1])


def saved_labels(path: str | None) -> set[Label]:
    """The labels of the puzzles that the file holds, for any book."""
    return {label for label, _ in _read(path).puzzles}


def _numbered(batches: Sequence[Batch], book: str, contents: _Contents) -> dict[Batch, list[int]]:
    """The numbers of each batch's puzzles: those that it had, and then free ones."""
    in_turn = _in_turn(batches)
    listings = contents.listings
    if not any(each.book == book for each in listings):
        renamed = [each for each in listings if [batch for batch, _ in each.batches] == [*batches]]
        unlisted = {label for label, _ in contents.puzzles[: contents.unlisted]}
        if renamed or all(x.label(n) in unlisted for x in batches for n in in_turn[x]):
            listings = renamed
    numbers = _recalled(batches, book, listings)
    used = {x.label(n) for each in listings for x, listed in each.batches for n in listed}
    for batch in batches:
        own = numbers.setdefault(batch, [])
        free = (n for n in count(in_turn[batch].start) if batch.label(n) not in used)
        own += islice(free, max(batch.size - len(own), 0))
        used.update(map(batch.label, own))
    return {batch: numbers[batch] for batch in batches}


def _in_turn(batches: Sequence[Batch]) -> dict[Batch, range]:
    """The numbers where no listing says otherwise: sections of one name go on counting."""
    last: dict[object, int] = defaultdict(int)
    numbers = {}
    for batch in batches:
        series = batch.name, batch.section == 0
        numbers[batch] = range(last[series] + 1, last[series] + batch.size + 1)
        last[series] += batch.size
    return numbers


def _recalled(
    batches: Sequence[Batch], book: str, listings: Sequence[_Listing]
) -> dict[Batch, list[int]]:
    """Pair batches with listed ones that asked for the same, the most alike first."""
    asking = defaultdict(list)
    for batch in batches:
        asking[batch.name, batch.credit].append(batch)
    latest = {each.book: age for age, each in enumerate(listings)}
    pairs = [
        (
            (each.book == book, then.title == now.title, age == latest[each.book]),
            (then.size == now.size, then.section == now.section, age, -now.section, -then.section),
            now,
            listed,
        )
        for age, each in enumerate(listings)
        for then, listed in each.batches
        for now in asking[then.name, then.credit]
    ]
    numbers: dict[Batch, list[int]] = {}
    used: set[Label] = set()
    for *_, batch, listed in sorted(pairs, reverse=True):
        if batch not in numbers and used.isdisjoint(map(batch.label, listed)):
            numbers[batch] = [*listed]
            used.update(map(batch.label, listed))
    return numbers


def _read(path: str | None) -> _Contents:
    text = "".join(pieces_of(path)).rstrip() if path and os.path.lexists(path) else ""
    lines = text.split("\n")
    puzzles = []
    if path and any(line.strip() and not line.startswith(_LISTING_PREFIX) for line in lines):
        puzzles = [((each.title, each.credit), each) for each in load_all(path, "grid")]
    if not all(puzzle.credit.startswith(CREDIT) for _, puzzle in puzzles):
        raise InputError("this file holds other puzzles. To print them, use `from`.", path)
    listings, reader = [], TypeAdapter(_Listing)
    for number, line in enumerate(lines, 1):
        try:
            if line.startswith(_LISTING_PREFIX):
                listings.append(reader.validate_json(line.removeprefix(_LISTING_PREFIX)))
        except ValidationError:
            cause = "this line, which says which section has which puzzles, is damaged."
            raise InputError(f"{cause} Restore it, or delete it.", path, number) from None
    return _Contents(text, puzzles, listings)


def _line(listing: _Listing) -> str:
    return f"{_LISTING_PREFIX} {json.dumps(listing)}"
