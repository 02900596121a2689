"""`kenmodel decode`"""

import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from kenmodel.cli import results
from kenmodel.cli.options import Json
from kenmodel.cli.output import Exit, json_line
from kenmodel.cli.values import solution_lines
from kenmodel.drawing.terminal import solved_boards
from kenmodel.exporting.decode import decoded
from kenmodel.exporting.header import Header
from kenmodel.solving.checking.check import verdict_of
from kenmodel.solving.result import Result

_AFTER_EXCLUSION = {
    "unique": "The {} is unique",
    "ambiguous": "Ambiguous: the solver found a second {}",
    "unknown": "It is unknown whether the {} is unique: the solver gave no verdict",
}


def decode(
    exported: Annotated[str, typer.Argument(metavar="FILE", help="The exported file.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="The solver's output.")],
    as_json: Json = False,
) -> Exit:
    """Turn another solver's answer to an exported file back into a checked solution.

    Example: cadical puzzle.cnf > answer.txt; kenmodel decode puzzle.cnf answer.txt
    """
    header, result = decoded(exported, answer)
    verdict = None if header.excluded is None else verdict_of(result)
    if as_json:
        record = results.as_record(exported, result, header.puzzle or header.model)
        sys.stdout.write(json_line(record | ({"verdict": verdict} if verdict else {})))
    else:
        kind = "optimal solution" if header.model.objective else "solution"
        sentence = _AFTER_EXCLUSION[verdict].format(kind) if verdict else results.verdict(result)
        caveat = results.caveat(result) if result.exhausted else ""
        print(*_solutions(exported, header, result), f"{sentence}{caveat}.", sep="\n")
    return Exit.FAILED if verdict == "ambiguous" else results.exit_code(result)


def _solutions(name: str, header: Header, result: Result[Any]) -> Iterator[str]:
    yield results.heading(name, header.puzzle or header.model)
    if header.puzzle:
        yield from solved_boards(header.puzzle, result.solutions)
        return
    for at, solution in enumerate(result.solutions):
        yield from [""] * at
        yield from solution_lines(header.model, solution)
    if result.objective is not None:
        yield f"{results.objective_text(result.objective, result.optimal)}{results.caveat(result)}."
