"""MPS, free and fixed. Columns are x1, x2, … and rows r1, r2, …"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from kenmodel.encodings.languages.language import Language
from kenmodel.encodings.languages.mip_answers import read_answer
from kenmodel.encodings.linear import LinearEncoding, Program


def _free(*fields: object) -> str:
    return " " + " ".join(filter(None, map(str, fields)))


def _fixed(kind: str, name: str, other: str = "", number: object = "", mark: str = "") -> str:
    """The fields start in columns 2, 5, 15, 25 and 40. The encoder's limits make them fit."""
    return f" {kind:2} {name:8}  {other:8}  {number!s:>12}   {mark}".rstrip()


def _write(
    name_line: str, card: Callable[..., str], program: Program, comments: Iterable[str]
) -> Iterator[str]:
    """Every number is an integer, written in full."""
    entries: list[list[str]] = [[] for _ in range(program.column_count)]
    yield from comments
    yield from (name_line, "ROWS", card("N", "nothing"))
    for number, row in enumerate(program.rows, 1):
        yield card("E" if row.sense == "=" else "L", f"r{number}")
        for column, coefficient in row.coefficients.items():
            entries[column - 1].append(card("", f"x{column}", f"r{number}", coefficient))
    yield from ("COLUMNS", card("", "m1", "'MARKER'", "", "'INTORG'"))
    for column_entries in entries:
        yield from column_entries
    yield from (card("", "m2", "'MARKER'", "", "'INTEND'"), "RHS")
    for number, row in enumerate(program.rows, 1):
        if row.constant:
            yield card("", "rhs", f"r{number}", row.constant)
    yield "BOUNDS"
    yield from (card("UP", "bound", f"x{n}", 1) for n in range(1, program.column_count + 1))
    yield "ENDATA"


_write_free = partial(_write, "NAME kenmodel FREE", _free)
_write_fixed = partial(_write, "NAME          kenmodel", _fixed)

MPS = Language("mps", "free MPS", (".mps",), "*", LinearEncoding, _write_free, read_answer)
FIXED_MPS = MPS._replace(name="mps-fixed", summary="fixed MPS", write=_write_fixed)
