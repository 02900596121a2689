"""The variable map of a header as JSON, and its migration from version 1."""

import re
from collections.abc import Sequence
from operator import index
from typing import Any

from kenmodel.compiler.encodings.languages.variable_map import (
    Booleans,
    Column,
    Identifier,
    Reading,
    Sum,
    VariableMap,
)

_WITH_IDENTIFIERS = ("minizinc", "smtlib", "xcsp3")


def map_to_json(names: Sequence[str], variables: VariableMap) -> dict[str, Any]:
    """The keys `variables` and, if any column has a name of its own, `columns`."""
    pairs = zip(names, variables.readings, strict=True)
    data: dict[str, Any] = {"variables": [[name, _stored(reading)] for name, reading in pairs]}
    return data | ({"columns": [*variables.column_names.items()]} if variables.column_names else {})


def map_from_json(data: dict[str, Any]) -> tuple[list[str], VariableMap]:
    """The reverse of `map_to_json`."""
    columns = {index(number): _text(name) for number, name in data.get("columns", ())}
    readings = [_loaded(reading) for _, reading in data["variables"]]
    return [_text(name) for name, _ in data["variables"]], VariableMap(readings, columns)


def migrated(data: dict[str, Any]) -> dict[str, Any]:
    """A header of version 1 with the map of version 2.

    There, each variable had a name, the number of its first Boolean, and its values. Those that
    expressions had added were listed too.
    """
    variables = data["variables"]
    names = [name for name, _, _ in variables]
    if data["format"] in _WITH_IDENTIFIERS:
        pairs = zip(_old_identifiers(names), variables, strict=True)
        readings = [{"identifier": name, "least": values[0]} for name, (_, _, values) in pairs]
    else:
        readings = [{"booleans": first, "values": values} for _, first, values in variables]
    return data | {"variables": [*zip(names, readings, strict=True)]}


def was_added(name: str) -> bool:
    """Whether a variable of version 1 came from flattening an expression."""
    return bool(re.fullmatch(r"\(.*\)#[0-9]+", name, re.DOTALL))


def _old_identifiers(names: list[str]) -> list[str]:
    own = [f"a0x{v}" if was_added(name) else name for v, name in enumerate(names)]
    if all(re.fullmatch(r"([a-z][0-9]+)+", x) for x in own) and len({*own}) == len(own):
        return own
    return [f"x{number}" for number in range(1, len(names) + 1)]


def _stored(reading: Reading) -> dict[str, Any]:
    match reading:
        case Booleans(first, values):
            return {"booleans": first, "values": values}
        case Column(number):
            return {"column": number}
        case Identifier(name, least):
            return {"identifier": name, "least": least}
    parts = [[weight, _stored(part)] for weight, part in reading.parts]
    return {"offset": reading.offset, "sum": parts}


def _loaded(data: dict[str, Any]) -> Reading:
    if "booleans" in data:
        return Booleans(index(data["booleans"]), tuple(map(index, data["values"])))
    if "column" in data:
        return Column(index(data["column"]))
    if "identifier" in data:
        return Identifier(_text(data["identifier"]), index(data["least"]))
    parts = [(index(weight), _loaded(part)) for weight, part in data["sum"]]
    return Sum(index(data["offset"]), tuple(parts))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
