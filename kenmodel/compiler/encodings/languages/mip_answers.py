"""Integer programming solvers' answers."""

import re
from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

from kenmodel.compiler.encodings.languages.language import Answer, Status, agreed
from kenmodel.compiler.encodings.languages.variable_map import Key, VariableMap
from kenmodel.errors import InputError

_LONGEST_LINE = 500
_NUMBER = r"[-+]?[0-9]++\.?[0-9]*+(?:e[-+]?[0-9]++)?"
_COLUMN = r"(?P<column>\d{1,10})"
_NAME = r"(?P<name>[a-z_]\w*+)"
_VALUE = rf"(?P<value>{_NUMBER})"
_NAMED_VALUE = rf"{_NAME} {_VALUE}(?: |$)"
_OBJECTIVE = rf"(?:.* - )?objective(?: value)? ?:? {_VALUE}$"


class _Dialect(NamedTuple):
    """Patterns for the line with the status, for what it may say, and for a column's value."""

    status: str
    optimal: str
    feasible: str
    unsatisfiable: str
    value: str
    last_line: str | None = None


_DIALECTS = (
    # glpsol -w
    _Dialect(r"s mip \d+ \d+ (\w)", "o", "f", "n", rf"j {_COLUMN} {_VALUE}$", "e o f"),
    # glpsol -o, which breaks the line after a long name
    _Dialect(
        r"status: (.*)",
        "integer optimal",
        "integer non-optimal",
        "integer empty",
        rf"{_COLUMN} \w+\s[*x×] {_VALUE} ",
        "end of output",
    ),
    # cbc
    _Dialect(
        r"(.*) - objective value",
        "optimal",
        r"optimal \(within gap tolerance\)|stopped on [\w -]+",
        "(integer )?infeasible",
        rf"(?:\*\*)? ?\d+ {_NAMED_VALUE}",
    ),
    # HiGHS, pretty and then raw. Only the second says whether a search that stopped has a solution.
    _Dialect(
        r"model status ?: (.*)",
        "optimal",
        "(?!)",
        "infeasible",
        rf"\d+ (?:[a-z]+ )?{_NUMBER} {_NUMBER} {_VALUE} (?:\S+ )*{_NAME}$",
    ),
    _Dialect(
        r"model status\n(.*(?:limit|interrupt|reached).*\nfeasible|.*)",
        "optimal",
        r".*\nfeasible",
        "infeasible",
        _NAMED_VALUE,
    ),
)


def read_answer(lines: list[str], variables: VariableMap) -> Answer:
    """A solution file from glpsol, cbc or HiGHS, or a plain list of columns and values."""
    tidied = (" ".join(line.strip()[:_LONGEST_LINE].split()) for line in lines)
    text = "\n".join(filter(None, tidied))
    status, dialect, optimal = _verdict(text)
    if status not in (None, "solved"):
        return Answer(status)
    if dialect and dialect.last_line and not any(_lines_like(dialect.last_line, text)):
        raise InputError("the answer is cut off.", line=len(lines))
    values = dict(_values(dialect.value if dialect else _NAMED_VALUE, text, variables))
    if dialect is None and not values:
        raise InputError(
            "this is not a solution file from glpsol (-o or -w), cbc (solu) or HiGHS "
            "(--solution_file). What those programs print is only a log."
        )
    stated = next((float(each["value"]) for each in _lines_like(_OBJECTIVE, text)), None)
    return Answer("solved", [variables.assignment(values)], optimal, stated)


def _values(pattern: str, text: str, variables: VariableMap) -> Iterator[tuple[Key, int]]:
    """Columns that are 0 may be left out."""
    for line in _lines_like(pattern, text):
        found = line.groupdict()
        key = int(found["column"]) if "column" in found else variables.key_named(found["name"])
        if key is not None:
            if not isfinite(value := float(found["value"])):
                raise InputError(f"{found['value'][:20]!r} is too large to be a column's value.")
            yield key, round(value)


def _verdict(text: str) -> tuple[Status | None, _Dialect | None, bool]:
    """What the text says, in which dialect, and whether it claims an optimum.

    A title can pass for a status that we do not know.
    """
    certain: Status | None = None
    doubtful: Status | None = None
    speaker, claims = None, []
    for dialect in _DIALECTS:
        for line in _lines_like(dialect.status, text):
            said = line[1].lower()
            if said == dialect.optimal or re.fullmatch(dialect.feasible, said):
                certain, speaker = agreed(certain, "solved", None), speaker or dialect
                claims.append(said == dialect.optimal)
            elif re.fullmatch(dialect.unsatisfiable, said):
                certain = agreed(certain, "unsatisfiable", None)
            else:
                doubtful = "unknown"
    return certain or doubtful, speaker, set(claims) == {True}


def _lines_like(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(f"^{pattern}", text, re.MULTILINE | re.IGNORECASE)
