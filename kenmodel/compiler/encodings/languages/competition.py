"""Answers as the SAT and pseudo-Boolean competitions have them, and as MiniSat writes them."""

import re
from collections.abc import Iterator

from kenmodel.compiler.encodings.languages.language import Answer, Status, agreed
from kenmodel.compiler.encodings.languages.variable_map import Key, VariableMap
from kenmodel.errors import InputError

_OPTIMUM = "OPTIMUM FOUND"
_VERDICTS: dict[str, Status] = {
    "SAT": "solved",
    "SATISFIABLE": "solved",
    _OPTIMUM: "solved",
    "UNSAT": "unsatisfiable",
    "UNSATISFIABLE": "unsatisfiable",
    "INDET": "unknown",
    "INDETERMINATE": "unknown",
    "UNKNOWN": "unknown",
}
_LONGEST_VERDICT = 80
_LITERAL = r"([-~]?+)[xX]?+([0-9]{1,10}+)(?!\S)"
_WORD = re.compile(rf"{_LITERAL}|\S++")
_BARE_LITERALS = re.compile(rf"(?:\s*+{_LITERAL})++\s*+")
_VALUES_MARK = re.compile(r"\s*+[vV](?!\S)")


def read_answer(lines: list[str], variables: VariableMap) -> Answer:
    """The verdict and the models."""
    status = verdict(lines)
    if status not in (None, "solved"):
        return Answer(status)
    optimal = claims_optimum(lines)
    models = _models(lines, variables, status, optimal)
    return Answer("solved", map(variables.assignment, models), optimal)


def claims_optimum(lines: list[str]) -> bool:
    return any(_said(line) == _OPTIMUM for line in lines)


def _models(
    lines: list[str], variables: VariableMap, status: Status | None, optimal: bool
) -> Iterator[dict[Key, int]]:
    """A model ends at a 0, before which false Booleans may be left out, or else at a repeat."""
    values: dict[Key, int] = {}
    count = 0
    for number, true in _literals(lines, bare=status == "solved"):
        if number in values and len(values) < len(variables.keys):
            break
        if number in values or number == 0:
            yield values
            values, count = {}, count + 1
        if number in variables.keys:
            values[number] = true
    if len(values) == len(variables.keys):
        yield values
    elif status is None and not (values or count):
        raise InputError("no SAT solver's verdict, such as `s SATISFIABLE`, is in this file.")
    elif not count or (values and optimal):
        raise InputError(
            "the values are missing or cut off. Give the output that has the solver's model.",
            line=len(lines),
        )


def _said(line: str) -> str:
    return " ".join(line.strip()[:_LONGEST_VERDICT].upper().split()).removeprefix("S ")


def verdict(lines: list[str]) -> Status | None:
    status: Status | None = None
    for number, line in enumerate(lines, 1):
        if found := _VERDICTS.get(said := _said(line)):
            status = agreed(status, found, number)
        elif said == "C UNKNOWN":  # CaDiCaL gives up in a comment.
            status = status or "unknown"
    return status


def _literals(lines: list[str], bare: bool) -> Iterator[tuple[int, bool]]:
    """Each Boolean's number and value. MiniSat writes `bare` lines, under its verdict."""
    under_verdict = False
    for number, line in enumerate(lines, 1):
        mark = _VALUES_MARK.match(line)
        if mark or (under_verdict and _BARE_LITERALS.fullmatch(line)):
            for word in _WORD.finditer(line, mark.end() if mark else 0):
                if not word[2]:
                    raise InputError(f"{word[0][:20]!r} is not a literal.", line=number)
                yield int(word[2]), not word[1]
        elif bare and not under_verdict:
            under_verdict = verdict([line]) == "solved"
