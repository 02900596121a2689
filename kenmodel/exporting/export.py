"""Writing a problem for another solver."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any, NamedTuple

from kenmodel.backends.options import Options
from kenmodel.backends.registry import find_backend, why_unavailable
from kenmodel.checking.oracle import first_two
from kenmodel.compiler.pipeline import compile_for, translated
from kenmodel.deadline import NEVER, Deadline
from kenmodel.encodings.encoding import Encoding
from kenmodel.encodings.exclusion import excluding
from kenmodel.encodings.languages.language import Language
from kenmodel.errors import GaveUp, InputError, Unsupported
from kenmodel.exporting.compression import write_lines
from kenmodel.exporting.header import Header, header_lines
from kenmodel.exporting.targets import find_target
from kenmodel.files import StrPath, replacing
from kenmodel.lowering import lower
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle
from kenmodel.solving.solve import solve


class Exported(NamedTuple):
    """An encoded problem, the lines of its file, and its statistics."""

    instance: Any
    lines: Iterator[str]
    stats: dict[str, int | float]


def export(
    problem: Puzzle | Model,
    path: StrPath,
    format: str | None = None,
    *,
    encoding: str | None = None,
    backend: str | None = None,
    exclude_solution: bool = False,
) -> dict[str, int | float]:
    """Write the problem for another solver, and return its sizes and `build_seconds`.

    By default the suffix decides the format and the compression. `encoding` takes a backend's
    options, such as "amo=ladder,cages=diagram"; `backend` asks for exactly what that backend
    solves. With `exclude_solution` the file is unsatisfiable exactly when the problem is unique.
    """
    language, compression = find_target(format, path)
    chosen = choose_encoding(language, encoding, backend)
    made = exported(problem, language, chosen, a_solution(problem) if exclude_solution else None)
    with replacing(path) as stream:
        write_lines(made.lines, stream, compression)
    return made.stats


def choose_encoding(language: Language, words: str | None, backend: str | None) -> Encoding[Any]:
    """The encoding that the option words ask for, or else the one that the backend uses."""
    if backend is None:
        options = Options(f"the {language.name} encoding", words or "")
        chosen = language.encoding.from_options(options, tighten=False)
        options.finish()
        return chosen
    if words:
        raise InputError(f"give the encoding as the backend's options: {backend}:{words}")
    solver = find_backend(backend)
    used = getattr(solver, "encoding", None)
    if not isinstance(used, language.encoding):
        raise Unsupported(f"{language.summary} is not what {solver.name} solves.")
    return used


def a_solution(problem: Puzzle | Model) -> tuple[int, ...]:
    """The outputs' values in a solution: the same one each time."""
    result = first_two(problem, None)
    if result.reason:
        raise GaveUp(result.reason)
    if not result.count:
        raise Unsupported("there is no solution to exclude. `kenmodel check` shows why.")
    if result.count > 1 and not why_unavailable("sat"):  # What `auto` finds depends on the machine.
        steady = solve(problem, "sat")
        result = steady if steady.count else result
    return outputs_of(problem, result.solutions[0])


def outputs_of(problem: Puzzle | Model, solution: Any) -> tuple[int, ...]:
    """A solution as the values of the model's outputs, even if it is a grid."""
    rows = solution if isinstance(problem, Puzzle) else [solution]
    return tuple([value for row in rows for value in row])


def exported(
    problem: Puzzle | Model,
    language: Language,
    encoding: Encoding[Any],
    excluded: tuple[int, ...] | None = None,
    deadline: Deadline = NEVER,
) -> Exported:
    """Encode the problem, less the excluded solution."""
    started = perf_counter()
    puzzle, model = (problem, lower(problem)) if isinstance(problem, Puzzle) else (None, problem)
    if not (model.domains and all(model.domains)):
        raise Unsupported("a model needs a variable, and each variable a value, to be exported.")
    model = translated(model, encoding.target(), deadline).model
    rewritten = compile_for(model, encoding.target(), deadline).model
    if excluded is not None:
        rewritten = excluding(rewritten, excluded)
    instance = encoding.encode(rewritten, deadline)
    stats = {**instance.sizes(), "build_seconds": perf_counter() - started}
    header = Header(language.name, puzzle, model, rewritten.domains, excluded)
    comments = list(header_lines(header, language.comment))
    return Exported(instance, language.write(instance, comments), stats)
