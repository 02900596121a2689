"""Integer programming solvers' answers."""

import re
from typing import NamedTuple

from kenmodel.encodings.languages.language import Answer, from_booleans
from kenmodel.errors import InputError
from kenmodel.model import Model

_COLUMN = r"(?P<column>\d{1,10})"
_VALUE = r"(?P<value>[-+]?[0-9]+\.?[0-9]*(?:e[-+]?[0-9]+)?)"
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
        rf"\d+ x{_COLUMN} \* {_VALUE} ",
        "end of output",
    ),
    # cbc
    _Dialect(
        r"(.*) [-–] objective value",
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
    text = "\n".join(filter(None, [" ".join(line.lower().split()) for line in lines]))

    def found(pattern: str) -> list[re.Match[str]]:
        return list(re.finditer(f"^{pattern}", text, re.MULTILINE))

    for dialect in _DIALECTS:
        if statuses := found(dialect.status):
            status = statuses[0][1]
            if status not in dialect.solved:
                return Answer("unsatisfiable" if status in dialect.unsatisfiable else "unknown")
            if dialect.last_line and not found(dialect.last_line):
                raise InputError("the answer is cut off.", line=len(lines))
            return _solved(found(dialect.value), model)
    if values := found(_NAMED_VALUE):
        return _solved(values, model)
    raise InputError(
        "this is not a solution file from glpsol (-o or -w), cbc (solu) or HiGHS "
        "(--solution_file). What those programs print is only a log."
    )


def _solved(values: list[re.Match[str]], model: Model) -> Answer:
    if not values:
        raise InputError("the values are missing or cut off.")
    return from_booleans(
        {int(each["column"]) for each in values if float(each["value"]) > 0.5}, model
    )
