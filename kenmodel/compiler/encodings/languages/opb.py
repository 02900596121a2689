"""OPB, the format of the pseudo-Boolean competition. An integer column is written in bits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from kenmodel.compiler.encodings.languages.competition import read_answer
from kenmodel.compiler.encodings.languages.language import Document, Language
from kenmodel.compiler.encodings.languages.variable_map import (
    Booleans,
    Column,
    Reading,
    Sum,
    VariableMap,
)
from kenmodel.compiler.encodings.linear import LinearEncoding, Program, Row


class _Bits:
    """A program whose columns are each their least value, plus a binary number."""

    def __init__(self, program: Program, names: Sequence[str]) -> None:
        self._program = program
        self._least = {column: low for column, (low, _) in program.bounds.items()}
        self._bits = _numbered_bits(program, names)
        self._count = max(bits[-1] for bits in self._bits.values())
        self._rows = [*map(self._row, program.rows)]
        for column, (low, high) in program.bounds.items():
            if high - low < 2 ** len(self._bits[column]) - 1:
                self._rows.append(self._row(Row({column: 1}, "<=", high)))

    def document(self) -> Document:
        sizes = {
            "variables": self._count,
            "rows": len(self._rows),
            "nonzeros": sum(len(row.coefficients) for row in self._rows),
        }
        readings = map(self._reading, range(len(self._program.booleans)))
        return Document(VariableMap(readings), sizes, self._lines)

    def _row(self, row: Row) -> Row:
        terms = row.coefficients.items()
        weights = {x: n << at for column, n in terms for at, x in enumerate(self._bits[column])}
        offset = sum(n * self._least.get(column, 0) for column, n in terms)
        return Row(weights, row.sense, row.constant - offset)

    def _reading(self, v: int) -> Reading:
        if numbered := self._program.booleans[v]:
            return Booleans(self._bits[min(numbered.values())][0], tuple(numbered))
        column = self._program.integers[v]
        parts = [(1 << at, Column(x)) for at, x in enumerate(self._bits[column])]
        return Sum(self._least[column], tuple(parts))

    def _lines(self, comments: Iterable[str]) -> Iterator[str]:
        yield f"* #variable= {self._count} #constraint= {len(self._rows)}"
        yield from comments
        if self._program.objective:
            aim, coefficients, constant = self._program.objective
            costs = self._row(Row(coefficients, "=", -constant))  # OPB has no constant cost.
            factor, sign = (1, "plus") if aim == "minimize" else (-1, "minus")
            yield f"* The model's objective is {-costs.constant} {sign} this one."
            yield f"min: {self._terms(costs.coefficients, factor)} ;"
        for coefficients, sense, constant in self._rows:
            factor, relation = (1, "=") if sense == "=" else (-1, ">=")  # OPB has no <=.
            yield f"{self._terms(coefficients, factor)} {relation} {factor * constant} ;"

    def _terms(self, coefficients: dict[int, int], factor: int) -> str:
        terms = coefficients or {self._bits[1][0]: 0}
        return " ".join([f"{factor * n:+} x{x}" for x, n in terms.items()])


def _numbered_bits(program: Program, names: Sequence[str]) -> dict[int, Sequence[int]]:
    """The Booleans of each column. OPB's names are x1, x2, …, and a user may have those too.

    Such a variable keeps its name if it is 0 or 1. Otherwise nothing has that name.
    """
    taken = {
        int(found[1]): v
        for v, name in enumerate(names)
        if (found := re.fullmatch(r"x([1-9][0-9]{0,5})(#0)?", name))
    }
    bits: dict[int, Sequence[int]] = {
        program.integers[v]: [number]
        for number, v in taken.items()
        if program.bounds.get(program.integers.get(v, 0)) == (0, 1)
    }
    # A variable's Booleans are numbered in a row, so they all come after the taken numbers.
    free = count(max(taken, default=0) + 1)
    for column in range(1, program.column_count + 1):
        low, high = program.bounds.get(column, (0, 1))
        if column not in bits:
            bits[column] = [*islice(free, (high - low).bit_length() or 1)]
    return bits


def _write(program: Program, names: Sequence[str]) -> Document:
    return _Bits(program, names).document()


OPB = Language("opb", "pseudo-Boolean OPB", (".opb",), "*", LinearEncoding, _write, read_answer)
