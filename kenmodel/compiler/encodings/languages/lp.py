"""The CPLEX LP format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from kenmodel.compiler.encodings.languages.columns import Columns
from kenmodel.compiler.encodings.languages.language import Document, Language
from kenmodel.compiler.encodings.languages.mip_answers import read_answer
from kenmodel.compiler.encodings.languages.names import Spelling, keywords
from kenmodel.compiler.encodings.linear import LinearEncoding, Program

_PER_LINE = 12
_LONGEST_LINE = 255
# HiGHS reads `inflow` as infinity and `low`. Its answers have a line that starts with `Objective`.
_KEYWORDS = keywords(
    "m(in|ax)(imi[sz]e|imum)? st subject such bounds? free gen(erals?)? int(egers?)? "
    "bin(ary|aries)? semis? sos[12]? end objective (inf|nan).*",
    re.IGNORECASE,
)
_SPELLING = Spelling(_KEYWORDS, 80, ignores_case=True, escape="_{}")


def _write(program: Program, names: Sequence[str]) -> Document:
    named = Columns(program, names, _SPELLING)
    return Document(named.variable_map(), program.sizes(), partial(_lines, named))


def _lines(named: Columns, comments: Iterable[str]) -> Iterator[str]:
    program, columns = named.program, named.columns

    def terms(coefficients: dict[int, int]) -> list[str]:
        return [f"{'+-'[n < 0]} {abs(n)} {columns[x]}" for x, n in coefficients.items()]

    yield from comments
    yield "Maximize" if named.is_maximized else "Minimize"
    # Readers number columns as they meet them, and some answers give only those numbers.
    yield from _wrapped([f"{named.objective}:", *terms(dict.fromkeys(columns, 0) | named.costs)])
    yield "Subject To"
    for name, (coefficients, sense, constant) in zip(named.rows, program.rows, strict=True):
        yield from _wrapped([f"{name}:", *terms(coefficients or {1: 0}), f"{sense} {constant}"])
    if general := {columns[x]: ends for x, ends in program.bounds.items() if ends != (0, 1)}:
        yield "Bounds"
        yield from (f" {low} <= {name} <= {high}" for name, (low, high) in general.items())
        yield "General"
        yield from _wrapped([*general])
    if binary := [name for name in columns.values() if name not in general]:
        yield "Binary"
        yield from _wrapped(binary)
    yield "End"


def _wrapped(words: list[str]) -> Iterator[str]:
    for start in range(0, len(words), _PER_LINE):
        line = " " + " ".join(some := words[start : start + _PER_LINE])
        yield from [line] if len(line) <= _LONGEST_LINE else [f" {word}" for word in some]


LP = Language("lp", "CPLEX LP", (".lp",), "\\", LinearEncoding, _write, read_answer)
