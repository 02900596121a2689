"""Integer programming solvers' answers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kenmodel.encodings.languages.language import Answer, Status, agreed, from_booleans
from kenmodel.errors import InputError
from kenmodel.model import Model

_LONGEST_LINE = 500
_COLUMN = r"(?P<column>\d{1,10})"
_VALUE = r"(?P<value>[-+]?[0-9]++\.?[0-9]*+(?:e[-+]?[0-9]++)?)"
_NAMED_VALUE = rf"x{_COLUMN} {_VALUE}(?: |$)"


class _Dialect(NamedTuple):
    """Patterns for lines in lower case."""

    status: str
    solved: tuple[str, ...]
    unsatisfiable: tuple[str, ...]
    value: str
    last_line: str | None = None


_DIALECTS = (
    # glpsol -w
    _Dialect(r"s mip \d+ \d+ (\w)", ("o", "f"), ("n",), rf"j {_COLUMN} {_VALUE}$", "e o f"),
    # glpsol -o
    _Dialect(
        r"status: (.*)",
        ("integer optimal", "integer non-optimal"),
        ("integer empty",),
        rf"\d+ x{_COLUMN} [*x×] {_VALUE} ",
        "end of output",
    ),
    # cbc
    _Dialect(
        r"(.*) - objective value",
        ("optimal",),
        ("infeasible", "integer infeasible"),
        rf"(?:\*\*)? ?\d+ {_NAMED_VALUE}",
    ),
    # HiGHS, pretty and then raw
    _Dialect(
        r"model status ?: (.*)",
        ("optimal",),
        ("infeasible",),
        rf"\d+ (?:[a-z]+ )?0 1 {_VALUE} (?:\S+ )*x{_COLUMN}$",
    ),
    _Dialect(r"model status\n(.*)", ("optimal",), ("infeasible",), _NAMED_VALUE),
)


def read_answer(lines: list[str], model: Model) -> Answer:
    """A solution file from glpsol, cbc or HiGHS, or a plain list of columns and values."""
    tidied = (" ".join(line.strip()[:_LONGEST_LINE].lower().split()) for line in lines)
    text = "\n".join(filter(None, tidied))
    status, dialect = _verdict(text)
    if status not in (None, "solved"):
        return Answer(status)
    if dialect and dialect.last_line and not any(_lines_like(dialect.last_line, text)):
        raise InputError("the answer is cut off.", line=len(lines))
    pattern = dialect.value if dialect else _NAMED_VALUE
    if any(_lines_like(pattern, text)):
        ones = (each for each in _lines_like(pattern, text) if float(each["value"]) > 0.5)
        return from_booleans({int(each["column"]) for each in ones}, model)
    if dialect:
        raise InputError("the values are missing or cut off.", line=len(lines))
    raise InputError(
        "this is not a solution file from glpsol (-o or -w), cbc (solu) or HiGHS "
        "(--solution_file). What those programs print is only a log."
    )


def _verdict(text: str) -> tuple[Status | None, _Dialect | None]:
    """What the text says, and in which dialect. A title can pass for a status we do not know."""
    certain: Status | None = None
    doubtful: Status | None = None
    speaker = None
    for dialect in _DIALECTS:
        for said in _lines_like(dialect.status, text):
            if said[1] in dialect.solved:
                certain, speaker = agreed(certain, "solved", None), speaker or dialect
            elif said[1] in dialect.unsatisfiable:
                certain = agreed(certain, "unsatisfiable", None)
            else:
                doubtful = "unknown"
    return certain or doubtful, speaker


def _lines_like(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(f"^{pattern}", text, re.MULTILINE)
