"""DIMACS CNF, and SAT solvers' answers."""

import re
from collections.abc import Iterator

from kenmodel.encodings.cnf import Cnf
from kenmodel.errors import InputError
from kenmodel.exporting.answer import Answer
from kenmodel.solving.result import Status

_VERDICTS: dict[str, Status] = {
    "SAT": "solved",
    "SATISFIABLE": "solved",
    "UNSAT": "unsatisfiable",
    "UNSATISFIABLE": "unsatisfiable",
    "INDET": "unknown",
    "INDETERMINATE": "unknown",
    "UNKNOWN": "unknown",
}
_LITERAL = re.compile(r"-?[0-9]{1,10}")


def write(formula: Cnf) -> Iterator[str]:
    """The lines of the formula."""
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}"
    for clause in formula.clauses:
        yield " ".join(map(str, (*clause, 0)))


def read_answer(lines: list[str]) -> Answer:
    """An answer in the SAT competition's form (`s` and `v` lines) or in MiniSat's."""
    status: Status | None = None
    literals: list[int] = []
    for number, line in enumerate(lines, 1):
        words = line.upper().split() or [""]
        if words[-1] in _VERDICTS and words[:-1] in ([], ["S"], ["C"]):
            if words[0] != "C" or words[-1] == "UNKNOWN":  # CaDiCaL gives up in a comment.
                status = _VERDICTS[words[-1]]
        elif words[0] == "V" or (status == "solved" and _LITERAL.fullmatch(words[0])):
            for word in words[words[0] == "V" :]:
                if not _LITERAL.fullmatch(word):
                    raise InputError(f"{word[:20]!r} is not a literal.", line=number)
                literals.append(int(word))
    if status is None and not literals:
        raise InputError("no SAT solver's verdict, such as `s SATISFIABLE`, is in this file.")
    if status not in (None, "solved"):
        return Answer(status)
    if literals[-1:] != [0]:
        raise InputError("the values are missing or cut off: they must end in 0.", line=len(lines))
    return Answer("solved", {literal for literal in literals if literal > 0})
