"""Writing a problem for another solver."""

from collections.abc import Iterator
from itertools import chain

from kenmodel.backends.registry import find_backend
from kenmodel.deadline import NEVER
from kenmodel.errors import Unsupported
from kenmodel.exporting.header import Header, header_lines
from kenmodel.exporting.targets import Target, find_target
from kenmodel.files import StrPath, replacing
from kenmodel.lowering import lower
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.rewrites import rewrite
from kenmodel.solving.solve import prepared


def export(
    problem: Puzzle | Model, path: StrPath, format: str | None = None, *, backend: str | None = None
) -> None:
    """Write the problem as `cnf` or `mps`; by default the suffix decides.

    Nothing is solved in advance, unless `backend` asks for exactly what that backend solves.
    """
    lines = exported_lines(problem, find_target(format, path), backend)
    with replacing(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)


def exported_lines(problem: Puzzle | Model, target: Target, backend: str | None) -> Iterator[str]:
    """The lines of the exported file."""
    puzzle, model = (problem, lower(problem)) if isinstance(problem, Puzzle) else (None, problem)
    if backend is None:
        rewritten = rewrite(model, target.encoding.ACCEPTS, table_rows=target.encoding.TABLE_ROWS)
    else:
        solver = find_backend(backend)
        if solver.name.partition(":")[0] != target.backend:
            raise Unsupported(
                f"{target.summary} is what {target.backend} solves, not {solver.name}."
            )
        rewritten = prepared(model, solver, NEVER)
    encoded = target.encoding.encode(rewritten)
    header = Header(target.name, puzzle, model, encoded.booleans)
    return chain(header_lines(header, target.comment), target.write(encoded))
