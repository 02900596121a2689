"""Puzzles as the plain dicts and lists of the json format. `puzzle.schema.json` describes them."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

from kenmodel.errors import InputError
from kenmodel.formats.capacity import has_usual_digits
from kenmodel.formats.fields import read_number, shown
from kenmodel.formats.titles import printable_as_utf8
from kenmodel.limits import MAX_TARGET_DIGITS, TARGET_BOUND
from kenmodel.puzzle import Cage, Cell, Puzzle, PuzzleError

VERSION = 1

_EXACT_AS_FLOAT = 2**53
_CAGE_KEYS = ("operation", "target", "cells")

T = TypeVar("T")


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle as data for `json.dumps`. Whatever has its default value is left out."""
    names = {"title": puzzle.title, "credit": puzzle.credit}
    rules = {
        "digits": None if has_usual_digits(puzzle) else list(puzzle.digits),
        "twin_cages": [_cage_record(cage) for cage in puzzle.twin_cages],
        "uncaged": _cell_lists(puzzle.uncaged),
        "givens": [{"cell": list(cell), "digit": digit} for cell, digit in puzzle.givens],
        "regions": [_cell_lists(region) for region in puzzle.regions],
        "diagonals": puzzle.diagonals,
        "distinct_cages": puzzle.distinct_cages,
        "less_than": [_cell_lists(pair) for pair in puzzle.less_than],
        "lead": puzzle.lead != "any" and puzzle.lead,
        "hidden": puzzle.hidden != "any" and puzzle.hidden,
    }
    return {
        "version": VERSION,
        **{key: value for key, value in names.items() if value},
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "cages": [_cage_record(cage) for cage in puzzle.cages],
        **{key: value for key, value in rules.items() if value},
    }


def from_json(data: object) -> Puzzle:
    """The puzzle that `to_json` made this data from. Anything else raises InputError."""
    if isinstance(data, dict) and "version" in data:
        _check_version(data["version"])  # First, since a newer version has keys unknown to this.
    record = _object(data, "the puzzle", ("version", "rows", "columns", "cages"), _KEYS)
    return Puzzle(**{key: read(record[key], key) for key, read in _FIELDS.items() if key in record})


def _cage_record(cage: Cage) -> dict[str, Any]:
    target = cage.target if abs(cage.target) <= _EXACT_AS_FLOAT else str(cage.target)
    return {"operation": cage.operation, "target": target, "cells": _cell_lists(cage.cells)}


def _cell_lists(cells: tuple[Cell, ...]) -> list[list[int]]:
    return [[row, column] for row, column in cells]


def _check_version(value: object) -> None:
    version = _integer(value, "version")
    if version > VERSION:
        raise InputError(
            f"this puzzle is in version {version} of the json format, and this kenmodel reads "
            f"only version {VERSION}. Upgrade kenmodel."
        )
    if version < 1:
        raise _expected(str(VERSION), value, "version")


def _object(
    value: object, place: str, required: Collection[str], known: Collection[str]
) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _expected("an object", value, place)
    for key in value:
        if key not in known:
            raise InputError(
                f"{place} has the unknown key {shown(str(key))}. The keys are {', '.join(known)}."
            )
    for key in required:
        if key not in value:
            raise InputError(f"{place} lacks the key {key!r}.")
    return value


def _list(read: Callable[[object, str], T], value: object, place: str) -> list[T]:
    if not isinstance(value, list | tuple):
        raise _expected("a list", value, place)
    return [read(item, f"{place}[{index}]") for index, item in enumerate(value)]


def _pair(read: Callable[[object, str], T], what: str, value: object, place: str) -> tuple[T, T]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise _expected(what, value, place)
    return read(value[0], place), read(value[1], place)


def _integer(value: object, place: str) -> int:
    if type(value) is int:
        if abs(value) >= TARGET_BOUND:
            raise InputError(f"{place} is past the limit of {MAX_TARGET_DIGITS} digits.")
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_AS_FLOAT:
        return int(value)
    raise _expected("a whole number", value, place)


def _boolean(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false", value, place)
    return value


def _string(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise _expected("a string", value, place)
    return printable_as_utf8(value)


def _cell(value: object, place: str) -> Cell:
    return _pair(_integer, "a cell, [row, column]", value, place)


def _cage(value: object, place: str) -> Cage:
    record = _object(value, place, _CAGE_KEYS, _CAGE_KEYS)
    target, where = record["target"], f"{place}.target"
    try:
        return Cage(
            _string(record["operation"], f"{place}.operation"),
            read_number(target, where, None)
            if isinstance(target, str)
            else _integer(target, where),
            _list(_cell, record["cells"], f"{place}.cells"),
        )
    except PuzzleError as error:
        raise InputError(f"{place}: {error.cause}") from None


def _given(value: object, place: str) -> tuple[Cell, int]:
    record = _object(value, place, ("cell", "digit"), ("cell", "digit"))
    return _cell(record["cell"], f"{place}.cell"), _integer(record["digit"], f"{place}.digit")


def _expected(what: str, value: object, place: str) -> InputError:
    return InputError(f"{place} must be {what}, not {_described(value)}.")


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
        case int() | float() if not abs(value) >= _EXACT_AS_FLOAT:
            return str(value)
        case int() | float():
            return "a number this large"
    return "an object"


_FIELDS: dict[str, Callable[[object, str], Any]] = {
    "title": _string,
    "credit": _string,
    "rows": _integer,
    "columns": _integer,
    "cages": partial(_list, _cage),
    "digits": partial(_list, _integer),
    "twin_cages": partial(_list, _cage),
    "uncaged": partial(_list, _cell),
    "givens": partial(_list, _given),
    "regions": partial(_list, partial(_list, _cell)),
    "diagonals": _boolean,
    "distinct_cages": _boolean,
    "less_than": partial(_list, partial(_pair, _cell, "two cells, the smaller first")),
    "lead": _string,
    "hidden": _string,
}
_KEYS = ("version", *_FIELDS, "$schema")
