"""`kenmodel decode`"""

import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from kenmodel.checking.check import verdict_of
from kenmodel.cli import results
from kenmodel.cli.drawing import solved_boards
from kenmodel.cli.options import Json
from kenmodel.cli.output import Exit, json_line, printable
from kenmodel.exporting.decode import decoded
from kenmodel.exporting.header import Header
from kenmodel.solving.result import Result

_AFTER_EXCLUSION = {
    "unique": "The solution is unique",
    "ambiguous": "Ambiguous: the solver found a second solution",
    "unknown": "It is unknown whether the solution is unique: the solver gave no verdict",
}


def decode(
    exported: Annotated[str, typer.Argument(metavar="FILE", help="The exported file.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="The solver's output.")],
    as_json: Json = False,
) -> Exit:
    """Turn another solver's answer to an exported file back into a checked grid.

    Example: cadical puzzle.cnf > answer.txt; kenmodel decode puzzle.cnf answer.txt
    """
    header, result = decoded(exported, answer)
    verdict = None if header.excluded is None else verdict_of(result)
    if as_json:
        record = results.as_record(exported, result)
        sys.stdout.write(json_line(record | ({"verdict": verdict} if verdict else {})))
    else:
        sentence = _AFTER_EXCLUSION[verdict] if verdict else results.verdict(result)
        print(
            *_solutions(exported, header, result), f"{sentence}{results.caveat(result)}.", sep="\n"
        )
    return Exit.FAILED if verdict == "ambiguous" else results.exit_code(result)


def _solutions(name: str, header: Header, result: Result[Any]) -> Iterator[str]:
    if header.puzzle:
        yield results.heading(name, header.puzzle)
        yield from solved_boards(header.puzzle, result.solutions)
        return
    for v, *values in zip(header.model.outputs, *result.solutions, strict=True):
        if values:
            yield printable(
                f"{header.model.names[v]} = {' or '.join(map(str, dict.fromkeys(values)))}"
            )
