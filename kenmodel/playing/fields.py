"""The types of requests' fields, and puzzles as replies carry them."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field, PlainValidator, StrictInt

from kenmodel import InputError, Puzzle, dumps, loads
from kenmodel.formats import to_json
from kenmodel.scene.record import record_of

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
    """The text that the page keeps and sends back, the json record, and the scene to paint."""
    return {"text": dumps(puzzle), "record": to_json(puzzle), "scene": record_of(puzzle)}
