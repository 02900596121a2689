"""Puzzles as the plain dicts and lists of the json format. `puzzle.schema.json` describes them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from kenmodel._support.limits import MAX_SIZE, MAX_TARGET_DIGITS, TARGET_BOUND
from kenmodel.errors import InputError
from kenmodel.formats.capacity import has_usual_digits
from kenmodel.formats.json.values import (
    EXACT_AS_FLOAT,
    Place,
    RecordError,
    check_version,
    expected,
    place_name,
    read_integer,
    read_list,
    read_object,
    read_pair,
)
from kenmodel.formats.reading.fields import read_number
from kenmodel.formats.reading.titles import printable_as_utf8
from kenmodel.puzzle import Cage, Cell, Puzzle, PuzzleError, find_operation
from kenmodel.rules.rule import Rule, rule_named

VERSION = 1

_REQUIRED_KEYS = ("version", "rows", "columns", "cages")
_CAGE_KEYS = ("operation", "target", "cells")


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
        "rules": [rule_record(rule) for rule in puzzle.rules],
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
    if is_foreign(data):
        if is_model(data):
            raise RecordError(
                "this is a saved model, and a puzzle is needed here. Read it with load."
            )
        raise RecordError(
            "this is not kenmodel's JSON, whose puzzles have the keys "
            f"{', '.join(_REQUIRED_KEYS)}.\nWrite the puzzle in one of the formats that it reads."
        )
    if isinstance(data, dict) and "version" in data:
        # First, since a newer version has keys unknown to this.
        check_version(data["version"], VERSION, "puzzle")
    record = read_object(data, (), _REQUIRED_KEYS, PUZZLE_KEYS)
    check_version(record["version"], VERSION, "puzzle")
    parts = {key: read(record[key], (key,)) for key, read in _FIELDS.items() if key in record}
    try:
        return Puzzle(**parts)
    except PuzzleError as error:
        raise RecordError(error.cause, _place_of(error, parts, record)) from None


def is_model(data: object) -> bool:
    """Whether the data is meant as a saved model, however damaged."""
    if not isinstance(data, dict) or "cages" in data:
        return False
    keys = {str(key).lower() for key in data}
    return data.get("kind") == "model" or len(keys & {"kind", "variables", "constraints"}) > 1


def is_foreign(data: object) -> bool:
    """Whether the data is some other program's: it lacks our keys, and has others instead."""
    keys = {str(key).lower() for key in data} if isinstance(data, dict) else set()
    return len(keys.intersection(_REQUIRED_KEYS)) < 3 and not keys.issubset(PUZZLE_KEYS)


def rule_record(rule: Rule) -> dict[str, Any]:
    value = {} if rule.value is None else {"value": _with_lists(rule.value)}
    return {"name": rule.name, "cells": _cell_lists(rule.cells), **value}


def _with_lists(value: object) -> object:
    return [*map(_with_lists, value)] if isinstance(value, tuple) else value


def _cage_record(cage: Cage) -> dict[str, Any]:
    target = cage.target if abs(cage.target) <= EXACT_AS_FLOAT else str(cage.target)
    return {"operation": cage.operation, "target": target, "cells": _cell_lists(cage.cells)}


def _cell_lists(cells: tuple[Cell, ...]) -> list[list[int]]:
    return [[row, column] for row, column in cells]


def _place_of(error: PuzzleError, parts: dict[str, Any], record: dict[str, Any]) -> Place:
    """The value that spoils the puzzle: the last to name the cell at fault, or else its list."""
    key, cell = error.field or "", error.cell
    if key == "size":
        return ("columns",) if 1 <= parts["rows"] <= MAX_SIZE else ("rows",)
    if error.rule in parts.get("rules", ()):
        return "rules", parts["rules"].index(error.rule)
    for index, item in reversed(list(enumerate(parts.get(key, ()) if cell else ()))):
        if error.cages and item is error.cages[0]:
            cells = read_object(record[key][index], (), (), _CAGE_KEYS)["cells"]
            return key, index, "cells", read_list(_cell, cells, ()).index(cell or (0, 0))
        if key == "givens" and item[0] == cell:
            on_the_grid = 1 <= item[0][0] <= parts["rows"] and 1 <= item[0][1] <= parts["columns"]
            return key, index, "digit" if on_the_grid else "cell"
        if not isinstance(item, Cage) and cell in (item, *item):
            return key, index
    return (key,)


def _integer(value: object, place: Place) -> int:
    if abs(number := read_integer(value, place)) >= TARGET_BOUND:
        cause = f"{place_name(place)} is past the limit of {MAX_TARGET_DIGITS} digits."
        raise RecordError(cause, place)
    return number


def _target(value: object, place: Place) -> int:
    if not isinstance(value, str):
        return _integer(value, place)
    try:
        return read_number(value, place_name(place), None)
    except InputError as error:
        raise RecordError(error.cause, place) from None


def _boolean(value: object, place: Place) -> bool:
    if not isinstance(value, bool):
        raise expected("true or false", value, place)
    return value


def _string(value: object, place: Place) -> str:
    if not isinstance(value, str):
        raise expected("a string", value, place)
    return printable_as_utf8(value)


def _word(value: object, place: Place) -> str:
    return _string(value, place).lower()


def _cell(value: object, place: Place) -> Cell:
    return read_pair(_integer, "a cell, [row, column]", value, place)


def _cages(value: Any, place: Place) -> list[Cage]:
    """The types of all cages are checked at once. If any is amiss, they are read singly."""
    with suppress(KeyError, TypeError, ValueError):
        operations, targets, lists = zip(*map(itemgetter(*_CAGE_KEYS), value), strict=True)
        cells = [*chain.from_iterable(lists)]
        numbers = [*targets, *chain.from_iterable(cells)]
        if (
            {type(value), *map(type, lists), *map(type, cells)} == {list}
            and {*map(len, value)} == {len(_CAGE_KEYS)}
            and {*map(type, operations)} == {str}
            and {*map(len, cells)} == {2}
            and {*map(type, numbers)} == {int}
            and max(map(abs, {*numbers})) < TARGET_BOUND
        ):
            groups = [tuple(sorted(map(tuple, each))) for each in lists]
            return [*map(Cage.of, operations, targets, groups)]
    return read_list(_cage, value, place)


def _cage(value: object, place: Place) -> Cage:
    record = read_object(value, place, _CAGE_KEYS, _CAGE_KEYS)
    operation = _string(record["operation"], (*place, "operation"))
    try:
        return Cage(
            operation,
            _target(record["target"], (*place, "target")),
            read_list(_cell, record["cells"], (*place, "cells")),
        )
    except PuzzleError as error:
        key = "cells" if find_operation(operation) else "operation"
        raise RecordError(f"{place_name(place)}: {error.cause}", (*place, key)) from None


def _given(value: object, place: Place) -> tuple[Cell, int]:
    record = read_object(value, place, ("cell", "digit"), ("cell", "digit"))
    return _cell(record["cell"], (*place, "cell")), _integer(record["digit"], (*place, "digit"))


def _rule(value: object, place: Place) -> Rule:
    record = read_object(value, place, ("name", "cells"), ("name", "cells", "value"))
    name = _word(record["name"], (*place, "name"))
    cells = read_list(_cell, record["cells"], (*place, "cells"))
    try:
        return rule_named(name)(cells, record.get("value"))
    except InputError as error:
        raise RecordError(f"{place_name(place)}: {error.cause}", place) from None


_FIELDS: dict[str, Callable[[object, Place], Any]] = {
    "title": _string,
    "credit": _string,
    "rows": _integer,
    "columns": _integer,
    "cages": _cages,
    "digits": partial(read_list, _integer),
    "twin_cages": _cages,
    "uncaged": partial(read_list, _cell),
    "givens": partial(read_list, _given),
    "regions": partial(read_list, partial(read_list, _cell)),
    "diagonals": _boolean,
    "distinct_cages": _boolean,
    "less_than": partial(read_list, partial(read_pair, _cell, "two cells, the smaller first")),
    "lead": _word,
    "hidden": _word,
    "rules": partial(read_list, _rule),
}
PUZZLE_KEYS = ("version", *_FIELDS, "$schema")
