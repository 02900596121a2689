"""Typed values from parsed JSON, with errors that say where the fault is."""

from collections.abc import Callable, Collection
from typing import TypeVar

from kenmodel.errors import InputError
from kenmodel.formats.reading.fields import shown

EXACT_AS_FLOAT = 2**53
"""Larger numbers are written as strings, since many JSON readers would round them."""

T = TypeVar("T")
Place = tuple[str | int, ...]
"""The keys and positions that lead from the outermost object to a value in it."""


class RecordError(InputError):
    """A fault in the data. It says where, so that a reader can name the line."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        super().__init__(cause)
        self.args = (cause,)  # What unpickling passes back in.
        self.place = place


def check_version(value: object, newest: int, what: str) -> None:
    version = read_integer(value, ("version",))
    if version > newest:
        raise RecordError(
            f"this {what} is in version {_described(version)} of the json format, "
            f"and this kenmodel reads only version {newest}. Upgrade kenmodel.",
            ("version",),
        )
    if version < 1:
        raise expected(str(newest), value, ("version",))


def read_object(
    value: object,
    place: Place,
    required: Collection[str],
    known: Collection[str],
    whole: str = "the puzzle",
) -> dict[str, object]:
    """The object, with its keys in lower case."""
    if not isinstance(value, dict):
        cause = f"must be an object, not {_described(value)}"
        raise RecordError(f"{place_name(place, whole)} {cause}.", place)
    record = {}
    for spelling, item in value.items():
        key = spelling.lower() if isinstance(spelling, str) else ""
        if key not in known:
            cause = f"has the unknown key {shown(spelling if key else '')}"
            raise RecordError(
                f"{place_name(place, whole)} {cause}. The keys are {', '.join(known)}.",
                (*place, key),
            )
        if key in record:
            raise RecordError(f"the key {key!r} is given twice. Remove one.", (*place, key))
        record[key] = item
    for key in required:
        if key not in record:
            raise RecordError(f"{place_name(place, whole)} lacks the key {key!r}.", place)
    return record


def read_list(read: Callable[[object, Place], T], value: object, place: Place) -> list[T]:
    if not isinstance(value, list | tuple):
        raise expected("a list", value, place)
    return [read(item, (*place, index)) for index, item in enumerate(value)]


def read_pair(
    read: Callable[[object, Place], T], what: str, value: object, place: Place
) -> tuple[T, T]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise expected(what, value, place)
    return read(value[0], place), read(value[1], place)


def read_integer(value: object, place: Place) -> int:
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_AS_FLOAT:
        return int(value)
    raise expected("a whole number", value, place)


def expected(what: str, value: object, place: Place) -> RecordError:
    return RecordError(f"{place_name(place)} must be {what}, not {_described(value)}.", place)


def place_name(place: Place, whole: str = "the puzzle") -> str:
    """A place as messages name it, such as `cages[2].target`."""
    steps = (f".{step}" if isinstance(step, str) else f"[{step}]" for step in place)
    return "".join(steps).removeprefix(".") or whole


def _described(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return f"the string {shown(value)}"
        case list() | tuple():
            return f"a list of {len(value)}"
        case int() | float() if not abs(value) >= EXACT_AS_FLOAT:
            return str(value)
        case int() | float():
            return "a number this large"
    return "an object"
