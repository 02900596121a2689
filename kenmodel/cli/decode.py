"""`kenmodel decode`"""

import sys
from typing import Annotated

import typer

from kenmodel.cli import results
from kenmodel.cli.options import Json
from kenmodel.cli.output import Exit, json_line, printable
from kenmodel.exporting.decode import decoded


def decode(
    exported: Annotated[str, typer.Argument(metavar="FILE", help="The exported file.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="The solver's output.")],
    as_json: Json = False,
) -> Exit:
    """Turn another solver's answer to an exported file back into a checked grid.

    Example: cadical puzzle.cnf > answer.txt; kenmodel decode puzzle.cnf answer.txt
    """
    header, result = decoded(exported, answer)
    if as_json:
        sys.stdout.write(json_line(results.as_record(exported, result)))
    elif header.puzzle:
        sys.stdout.write(results.as_text(exported, header.puzzle, result))
    else:
        for v, value in zip(header.model.outputs, result.solution or (), strict=False):
            print(printable(f"{header.model.names[v]} = {value}"))
        print(f"{results.verdict(result)}.")
    return results.exit_code(result)
