"""The validated types of requests' fields, and a puzzle as replies describe it."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field, PlainValidator, StrictInt

from kenmodel import InputError, Puzzle, Unsupported, loads
from kenmodel._support.deadline import Deadline
from kenmodel.generating.kinds import kind_of
from kenmodel.solving.checking.check import verdict_of
from kenmodel.solving.portfolio import first_two
from kenmodel.web.page.pack import packed

MAX_SECONDS = 10

_SOLVING_SECONDS = 0.5
_LISTING_SECONDS = 3


def _puzzle(text: object) -> Puzzle:
    if not isinstance(text, str):
        raise InputError("expected a puzzle's text.")
    return _read(text)


_read = lru_cache(maxsize=8)(loads)  # A game's requests all carry the same text.

PuzzleText = Annotated[Puzzle, PlainValidator(_puzzle)]
"""A puzzle, sent as text in any format. It is never taken for a file's name."""

Rows = list[list[StrictInt | None]]
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]


def described(puzzle: Puzzle) -> dict[str, object]:
    """The puzzle with its pack. What would take long is left out, for the page to ask later."""
    try:
        found = first_two(puzzle, _SOLVING_SECONDS)
        verdict, solution = verdict_of(found), found.solution
    except Unsupported:
        verdict, solution = "unknown", None
    record = packed(puzzle, verdict, solution, Deadline(_LISTING_SECONDS))
    record["pack"]["kind"] = kind_of(puzzle)
    return record
