"""MPS, free and fixed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from kenmodel.compiler.encodings.languages.columns import Columns
from kenmodel.compiler.encodings.languages.language import Document, Language
from kenmodel.compiler.encodings.languages.mip_answers import read_answer
from kenmodel.compiler.encodings.languages.names import Spelling, keywords
from kenmodel.compiler.encodings.linear import LinearEncoding, Program
from kenmodel.errors import Unsupported

_NUMBER_WIDTH = 12
# HiGHS takes these for sections even when indented. Its answers have a line `Objective 0`.
_KEYWORDS = keywords("name objsense qsection qcmatrix csection objective", re.IGNORECASE)


def _free(*fields: object) -> str:
    return " " + " ".join(filter(None, map(str, fields)))


def _fixed(kind: str, name: str, other: str = "", number: object = "", mark: str = "") -> str:
    """The fields start in columns 2, 5, 15, 25 and 40. The encoder's limits make the rows fit."""
    return f" {kind:2} {name:8}  {other:8}  {number!s:>{_NUMBER_WIDTH}}   {mark}".rstrip()


def _write_free(program: Program, names: Sequence[str]) -> Document:
    named = Columns(program, names, Spelling(_KEYWORDS, 80, ignores_case=True))
    lines = partial(_lines, "NAME kenmodel FREE", _free, named)
    return Document(named.variable_map(), program.sizes(), lines)


def _write_fixed(program: Program, names: Sequence[str]) -> Document:
    named = Columns(program, names, Spelling(_KEYWORDS, 8, ignores_case=True))
    if any(len(str(cost)) > _NUMBER_WIDTH for cost in _minimized(named).values()):
        raise Unsupported(
            f"the objective has a number of over {_NUMBER_WIDTH} characters, which fixed MPS "
            "cannot hold. Export to free MPS or LP."
        )
    lines = partial(_lines, "NAME          kenmodel", _fixed, named)
    return Document(named.variable_map(), program.sizes(), lines)


def _minimized(named: Columns) -> dict[int, int]:
    """glpsol refuses OBJSENSE, and cbc ignores it."""
    return {x: -n for x, n in named.costs.items()} if named.is_maximized else named.costs


def _lines(
    name_line: str, card: Callable[..., str], named: Columns, comments: Iterable[str]
) -> Iterator[str]:
    """Every number is an integer, written in full."""
    columns, rows = named.columns, [*zip(named.rows, named.program.rows, strict=True)]
    first, last, rhs, bound = map(named.names.new, ("m1", "m2", "rhs", "bound"))
    entries: dict[int, list[str]] = {column: [] for column in columns}
    yield from comments
    if named.is_maximized:
        yield "* The objective is negated: the maximum is minus the minimum of this file."
    yield from (name_line, "ROWS", card("N", named.objective))
    for column, cost in _minimized(named).items():
        entries[column].append(card("", columns[column], named.objective, cost))
    for name, row in rows:
        yield card("E" if row.sense == "=" else "L", name)
        for column, coefficient in row.coefficients.items():
            entries[column].append(card("", columns[column], name, coefficient))
    yield from ("COLUMNS", card("", first, "'MARKER'", "", "'INTORG'"))
    for column, name in columns.items():
        yield from entries[column] or [card("", name, named.objective, 0)]
    yield from (card("", last, "'MARKER'", "", "'INTEND'"), "RHS")
    yield from (card("", rhs, name, row.constant) for name, row in rows if row.constant)
    yield "BOUNDS"
    for column, name in columns.items():
        low, high = named.bounds(column)
        if low:
            yield card("LO", bound, name, low)
        yield card("UP", bound, name, high)
    yield "ENDATA"


MPS = Language("mps", "free MPS", (".mps",), "*", LinearEncoding, _write_free, read_answer)
FIXED_MPS = MPS._replace(name="mps-fixed", summary="fixed MPS", write=_write_fixed)
