"""DIMACS CNF."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from kenmodel.compiler.encodings.cnf import Cnf, CnfEncoding
from kenmodel.compiler.encodings.languages.competition import read_answer
from kenmodel.compiler.encodings.languages.language import Document, Language
from kenmodel.compiler.encodings.languages.variable_map import VariableMap, from_booleans

_PER_LINE = 10


def _write(formula: Cnf, _: Sequence[str]) -> Document:
    variables = VariableMap(map(from_booleans, formula.booleans))
    return Document(variables, formula.sizes(), partial(_lines, formula))


def _lines(formula: Cnf, comments: Iterable[str]) -> Iterator[str]:
    yield from comments
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}"
    yield from _projection(formula)
    for clause in formula.clauses:
        yield " ".join(map(str, (*clause, 0)))


def _projection(formula: Cnf) -> Iterator[str]:
    """The outputs' Booleans, as the model counting competition and as older counters name them."""
    shown = sorted({number for v in formula.outputs for number in formula.booleans[v].values()})
    yield "c t pmc"
    for opening in ("c p show", "c ind"):
        for start in range(0, len(shown) or 1, _PER_LINE):
            yield " ".join(map(str, (opening, *shown[start : start + _PER_LINE], 0)))


DIMACS = Language(
    "cnf",
    "DIMACS CNF",
    (".cnf", ".dimacs"),
    "c",
    CnfEncoding,
    _write,
    read_answer,
    has_objective=False,
)
