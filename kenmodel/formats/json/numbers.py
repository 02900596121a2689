"""A model's whole numbers in JSON: bare while a float holds them exactly, and then as strings."""

import re
from typing import Any

from kenmodel._support.limits import MAX_MODEL_DIGITS
from kenmodel.errors import Unsupported
from kenmodel.formats.json.values import (
    EXACT_AS_FLOAT,
    Place,
    RecordError,
    place_name,
    read_integer,
    read_list,
)
from kenmodel.model.spelling import literal

_TOO_LONG = f"past the limit of {MAX_MODEL_DIGITS:,} digits."


def json_number(number: int | None) -> int | str | None:
    """The number, if there is one, as `--json` and the reports give it."""
    return number if number is None or abs(number) <= EXACT_AS_FLOAT else literal(number)


def numbers_to_json(numbers: Any) -> Any:
    """A number, or tuples of them to any depth, which become lists."""
    if isinstance(numbers, tuple):
        return [*map(numbers_to_json, numbers)]
    if isinstance(found := json_number(numbers), str) and _is_too_long(found):
        raise Unsupported(f"the model holds a number {_TOO_LONG}")
    return found


def read_number(value: object, place: Place) -> int:
    if not (isinstance(value, str) and re.fullmatch("-?[0-9]++", value)):
        return read_integer(value, place)
    if _is_too_long(value):
        raise RecordError(f"{place_name(place)} is {_TOO_LONG}", place)
    from decimal import Decimal  # Every command imports this module.

    return int(Decimal(value))  # `int` alone refuses over 4,300 digits.


def read_numbers(value: object, place: Place) -> tuple[int, ...]:
    if type(value) is list and {*map(type, value)} == {int}:  # Tables may have millions.
        return tuple(value)
    return tuple(read_list(read_number, value, place))


def _is_too_long(number: str) -> bool:
    return len(number.removeprefix("-")) > MAX_MODEL_DIGITS
