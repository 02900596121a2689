"""OPB, the format of the pseudo-Boolean competition."""

from collections.abc import Iterable, Iterator

from kenmodel.encodings.languages.competition import read_answer
from kenmodel.encodings.languages.language import Language
from kenmodel.encodings.linear import LinearEncoding, Program


def _write(program: Program, comments: Iterable[str]) -> Iterator[str]:
    yield f"* #variable= {program.column_count} #constraint= {len(program.rows)}"
    yield from comments
    for row in program.rows:
        sign, sense = (1, "=") if row.sense == "=" else (-1, ">=")  # OPB has no <=.
        terms = [f"{sign * n:+} x{column}" for column, n in (row.coefficients or {1: 0}).items()]
        yield f"{' '.join(terms)} {sense} {sign * row.constant} ;"


OPB = Language("opb", "pseudo-Boolean OPB", (".opb",), "*", LinearEncoding, _write, read_answer)
