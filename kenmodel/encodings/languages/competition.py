"""Answers as the SAT and pseudo-Boolean competitions have them, and as MiniSat writes them."""

import re
from collections.abc import Iterator

from kenmodel.encodings.languages.language import Answer, Status, agreed, from_booleans
from kenmodel.errors import InputError
from kenmodel.model import Model

_VERDICTS: dict[str, Status] = {
    "SAT": "solved",
    "SATISFIABLE": "solved",
    "OPTIMUM FOUND": "solved",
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


def read_answer(lines: list[str], model: Model) -> Answer:
    """The verdict, and the first model if there are several."""
    status = verdict(lines)
    if status not in (None, "solved"):
        return Answer(status)
    wanted = sum(map(len, model.domains))  # Later Booleans are the encoding's own.
    values: dict[int, bool] = {}
    for number, true in _literals(lines, bare=status == "solved"):
        if number in values:
            break
        if number <= wanted:
            values[number] = true
        if number == 0:
            break
    if status is None and not values:
        raise InputError("no SAT solver's verdict, such as `s SATISFIABLE`, is in this file.")
    if 0 not in values and len(values) < wanted:
        raise InputError(
            "the values are missing or cut off. Give the output that has the solver's model.",
            line=len(lines),
        )
    return from_booleans({number for number, true in values.items() if true}, model)


def verdict(lines: list[str]) -> Status | None:
    status: Status | None = None
    for number, line in enumerate(lines, 1):
        said = " ".join(line.strip()[:_LONGEST_VERDICT].upper().split())
        if found := _VERDICTS.get(said.removeprefix("S ")):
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
