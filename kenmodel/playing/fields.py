"""The types of requests' fields, and puzzles as replies carry them."""

import json
from functools import lru_cache
from typing import Annotated

from pydantic import Field, PlainValidator, StrictInt

from kenmodel import InputError, Puzzle, dumps, loads

MAX_SECONDS = 10


def _puzzle(text: object) -> Puzzle:
    if not isinstance(text, str):
        raise InputError("expected a puzzle's text.")
    return _read(text)


_read = lru_cache(maxsize=8)(loads)  # Every move of a game brings the same text.

PuzzleText = Annotated[Puzzle, PlainValidator(_puzzle)]
"""A puzzle, sent as text in any format. It is never taken for a file's name."""

Rows = list[list[StrictInt | None]]
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]


def described(puzzle: Puzzle) -> dict[str, object]:
    """The text that the page keeps and sends back, and the record that it draws."""
    return {"text": dumps(puzzle), "record": json.loads(dumps(puzzle, "json"))}
