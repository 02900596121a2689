"""The CPLEX LP format. Columns are x1, x2, … and rows r1, r2, …"""

from collections.abc import Iterable, Iterator

from kenmodel.encodings.languages.language import Language
from kenmodel.encodings.languages.mip_answers import read_answer
from kenmodel.encodings.linear import LinearEncoding, Program

_PER_LINE = 12


def _write(program: Program, comments: Iterable[str]) -> Iterator[str]:
    columns = [f"x{number}" for number in range(1, program.column_count + 1)]
    yield from comments
    # Readers number columns as they meet them, and some answers give only those numbers.
    yield "Minimize"
    yield from _wrapped(["nothing:", *[f"+ 0 {column}" for column in columns]])
    yield "Subject To"
    for number, row in enumerate(program.rows, 1):
        coefficients = row.coefficients or {1: 0}
        terms = [f"{'+-'[n < 0]} {abs(n)} x{column}" for column, n in coefficients.items()]
        yield from _wrapped([f"r{number}:", *terms, f"{row.sense} {row.constant}"])
    yield "Binary"
    yield from _wrapped(columns)
    yield "End"


def _wrapped(words: list[str]) -> Iterator[str]:
    for start in range(0, len(words), _PER_LINE):
        yield " " + " ".join(words[start : start + _PER_LINE])


LP = Language("lp", "CPLEX LP", (".lp",), "\\", LinearEncoding, _write, read_answer)
