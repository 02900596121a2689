"""Writing a problem for another solver."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any, NamedTuple

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel._support.files import StrPath, replacing
from kenmodel.backends.options import Options
from kenmodel.backends.registry import find_backend, why_unavailable
from kenmodel.backends.shuffling import seed_of
from kenmodel.compiler.digits import in_base
from kenmodel.compiler.encodings.encoding import Encoding
from kenmodel.compiler.encodings.exclusion import excluding
from kenmodel.compiler.encodings.languages.language import Language
from kenmodel.compiler.encodings.languages.variable_map import Sum, VariableMap
from kenmodel.compiler.pipeline import Compiled, compile_for
from kenmodel.errors import GaveUp, InputError, Unsupported
from kenmodel.exporting.compression import write_lines
from kenmodel.exporting.header import Header, header_lines
from kenmodel.exporting.own_code import fingerprints_of
from kenmodel.exporting.targets import find_target
from kenmodel.model import Assignment, Model
from kenmodel.puzzle import Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.solving.portfolio import first_two
from kenmodel.solving.result import Result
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
    solves. With `exclude_solution` the file is unsatisfiable exactly when the problem is unique;
    with an objective, when its optimal solution is.
    """
    language, compression = find_target(format, path)
    chosen = choose_encoding(language, encoding, backend)
    made = exported(problem, language, chosen, exclude_solution)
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
    if seed_of(solver):
        raise Unsupported(
            f"{solver.name} shuffles the model, which an export cannot. Drop the seed."
        )
    return used


def exported(
    problem: Puzzle | Model,
    language: Language,
    encoding: Encoding[Any],
    exclude: bool | Assignment = False,
    deadline: Deadline = NEVER,
) -> Exported:
    """Encode the problem, less a solution: the given one, or else one that is found."""
    puzzle = problem if isinstance(problem, Puzzle) else None
    code = fingerprints_of(puzzle) if puzzle else {}
    excluded = _a_solution(problem) if exclude is True else exclude or None
    started = perf_counter()
    model = lower(problem) if isinstance(problem, Puzzle) else problem
    if not (model.domains and all(model.domains)):
        raise Unsupported("a model needs a variable, and each variable a value, to be exported.")
    stated, remarks = model, []
    if excluded is not None and model.objective:
        stated = bounded(model, excluded, strictly=False)
        remarks = ["Only other solutions that are at least as good are left."]
    elif model.objective and not language.has_objective:
        stated = model.without_objective()
        remarks = [f"{language.summary} has no place for the objective, so it is left out."]
        warnings.warn(f"{remarks[0]} Any solution satisfies the file.", stacklevel=3)
    compiled = compile_for(stated, encoding.target(), deadline)
    flat = compiled.model
    if excluded is not None:
        flat = excluding(flat, _outputs(model, compiled, excluded), encoding.target(), deadline)
    instance = encoding.encode(flat, deadline)
    document = language.write(instance, () if puzzle else flat.names)
    stats = {**document.sizes, "build_seconds": perf_counter() - started}
    variables = _source_map(compiled, document.variables)
    header = Header(language.name, puzzle, model, variables, excluded, code)
    comments = [*header_lines(header, language.comment)]
    comments += [f"{language.comment} {remark}" for remark in remarks]
    return Exported(instance, document.lines(comments), stats)


def bounded(model: Model, assignment: Assignment, *, strictly: bool) -> Model:
    """The model, with no objective, of what is as good as the assignment or strictly better."""
    assert model.objective, "only an objective can be bounded"
    value = model.objective.value(assignment)
    assert value is not None, "a solution's objective is defined"
    sign = ("<" if model.objective.sign > 0 else ">") + ("" if strictly else "=")
    bound = model.objective.compared(sign, value)
    return replace(model, constraints=(*model.constraints, bound), objective=None)


def first_assignment(result: Result[Any]) -> Assignment:
    """The value of each variable in the first solution, even if that is a grid."""
    if result.assignments:
        return result.assignments[0]
    return tuple([digit for row in result.solutions[0] for digit in row])


def _a_solution(problem: Puzzle | Model) -> Assignment:
    """The same one each time."""
    result = first_two(problem, None)
    if result.reason:
        raise GaveUp(result.reason)
    if not result.count:
        raise Unsupported("there is no solution to exclude. `kenmodel check` shows why.")
    has_others = isinstance(problem, Model) and len(problem.outputs) < len(problem.names)
    # What `auto` finds depends on the machine.
    if (result.count > 1 or has_others) and not why_unavailable("sat"):
        steady = solve(problem, "sat")
        result = result if steady.reason else steady
    return first_assignment(result)


def _outputs(model: Model, compiled: Compiled, assignment: Assignment) -> tuple[int, ...]:
    """The values of the compiled model's outputs, which may be digits."""
    values: list[int] = []
    for v in model.outputs:
        digits = compiled.digits.get(v)
        values += (
            in_base(assignment[v] - digits.offset, digits.weights) if digits else [assignment[v]]
        )
    return tuple(values)


def _source_map(compiled: Compiled, variables: VariableMap) -> VariableMap:
    """The map of the source's variables, given that of the compiled model's."""
    readings = list(variables.readings[: compiled.source_size])
    for v, (offset, holders, weights) in compiled.digits.items():
        parts = zip(weights, [variables.readings[each] for each in holders], strict=True)
        readings[v] = Sum(offset, tuple(parts))
    return VariableMap(readings, variables.column_names)
