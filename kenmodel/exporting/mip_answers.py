"""Integer programming solvers' answers."""

import re
from collections.abc import Callable

from kenmodel.errors import InputError
from kenmodel.exporting.answer import Answer

_NUMBER = r"([-+]?[0-9]+\.?[0-9]*(?:e[-+]?[0-9]+)?)"


def read_answer(lines: list[str]) -> Answer:
    """An answer from glpsol's `-o` or `-w`, or from cbc's `solu`."""
    readers: list[Callable[[list[str]], Answer | None]] = [_glpsol_raw, _glpsol_report, _cbc]
    for reader in readers:
        if answer := reader(lines):
            return answer
    raise InputError("this is not a solution file from glpsol (-o or -w) or cbc (solu).")


def _glpsol_raw(lines: list[str]) -> Answer | None:
    status = _first(r"s mip \d+ \d+ (\w)", lines)
    if status not in ("o", "f"):
        return None if status is None else Answer("unsatisfiable" if status == "n" else "unknown")
    return _solved(rf"j (\d{{1,10}}) {_NUMBER}$", lines, "e o f")


def _glpsol_report(lines: list[str]) -> Answer | None:
    status = _first(r"Status: +(.*)", lines)
    if status in ("INTEGER OPTIMAL", "INTEGER NON-OPTIMAL"):
        return _solved(rf"\d+ x(\d{{1,10}}) +\* +{_NUMBER} ", lines, "End of output")
    if status is None:
        return None
    return Answer("unsatisfiable" if status == "INTEGER EMPTY" else "unknown")


def _cbc(lines: list[str]) -> Answer | None:
    status = _first(r"(.*) - objective value", lines)
    if status is None:
        return None
    if status in ("Infeasible", "Integer infeasible"):
        return Answer("unsatisfiable")
    if status != "Optimal":
        return Answer("unknown")
    return _solved(rf"(?:\*\*)? *\d+ x(\d{{1,10}}) +{_NUMBER} ", lines)


def _first(pattern: str, lines: list[str]) -> str | None:
    matches = map(re.compile(pattern).match, map(str.strip, lines))
    return next((found[1] for found in matches if found), None)


def _solved(pattern: str, lines: list[str], last_line: str | None = None) -> Answer:
    """The pattern's groups are a column's number and its value."""
    stripped = [line.strip() for line in lines]
    if last_line and last_line not in stripped:
        raise InputError(f"the answer is cut off: it must end in `{last_line}`.", line=len(lines))
    matches = filter(None, map(re.compile(pattern).match, stripped))
    return Answer("solved", {int(found[1]) for found in matches if float(found[2]) > 0.5})
