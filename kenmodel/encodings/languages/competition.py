"""Answers as the SAT and pseudo-Boolean competitions have them, and as MiniSat writes them."""

import re

from kenmodel.encodings.languages.language import Answer, Status, from_booleans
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
_LITERAL = re.compile(r"[-~]?X?[0-9]{1,10}")


def read_answer(lines: list[str], model: Model) -> Answer:
    """The verdict, and the first model if there are several."""
    status, literals = _verdict_and_literals(lines)
    if status is None and not literals:
        raise InputError("no SAT solver's verdict, such as `s SATISFIABLE`, is in this file.")
    if status not in (None, "solved"):
        return Answer(status)
    values: dict[int, bool] = {}
    for literal in literals:
        number = int(literal.lstrip("-~X"))
        if number in values or 0 in values:
            break
        values[number] = literal[0] not in "-~"
    if 0 not in values and len(values) < sum(map(len, model.domains)):
        raise InputError(
            "the values are missing or cut off. Give the output that has the solver's model.",
            line=len(lines),
        )
    return from_booleans({number for number, true in values.items() if true}, model)


def _verdict_and_literals(lines: list[str]) -> tuple[Status | None, list[str]]:
    status: Status | None = None
    literals: list[str] = []
    for number, line in enumerate(lines, 1):
        words = line.upper().split() or [""]
        if verdict := _VERDICTS.get(" ".join(words[words[0] == "S" :])):
            if status not in (None, verdict):
                raise InputError("this file holds two different verdicts.", line=number)
            status = verdict
        elif words == ["C", "UNKNOWN"]:  # CaDiCaL gives up in a comment.
            status = status or "unknown"
        elif words[0] == "V" or (status == "solved" and all(map(_LITERAL.fullmatch, words))):
            for word in words[words[0] == "V" :]:
                if not _LITERAL.fullmatch(word):
                    raise InputError(f"{word[:20]!r} is not a literal.", line=number)
                literals.append(word)
    return status, literals
