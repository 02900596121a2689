"""A solve's result as JSON, as text and as an exit code."""

from collections.abc import Iterator
from typing import Any

from kenmodel._support.wording import counted
from kenmodel.cli.output import Exit, duration, printable
from kenmodel.formats.json.numbers import json_number
from kenmodel.model import Model
from kenmodel.model.spelling import literal
from kenmodel.puzzle import Puzzle
from kenmodel.solving.result import Result


def exit_code(result: Result[Any]) -> Exit:
    """The exit code. A search cut short has run out of time, even if it found something."""
    if result.reason:
        return Exit.OUT_OF_TIME
    return Exit.DONE if result.count else Exit.FAILED


def as_record(
    name: str, result: Result[Any], problem: Puzzle | Model | None = None
) -> dict[str, object]:
    """The result for `--json`. Given a model, it includes the names of a solution's values."""
    verified = result.status != "unknown" and not (result.exhausted or result.optimal)
    return {
        "puzzle": name,
        "backend": result.backend,
        "status": result.status,
        "solutions": result.solutions,
        "count": result.count,
        "exhausted": result.exhausted,
        "objective": json_number(result.objective),
        "optimal": result.optimal,
        "reason": result.reason,
        "stats": result.stats,
        **(
            {**output_names(problem), "values": result.values} if isinstance(problem, Model) else {}
        ),
    } | ({"verified": verified} if _is_from_outside(result) else {})


def output_names(model: Model) -> dict[str, list[str]]:
    """The JSON field that names the values of each solution."""
    return {"outputs": [model.names[v] for v in model.outputs]}


def _is_from_outside(result: Result[Any]) -> bool:
    return result.backend.partition(":")[0] == "external"


def caveat(result: Result[Any]) -> str:
    """A warning if an outside solver claims that no other solution exists, which is unchecked."""
    on_trust = (result.exhausted or result.optimal) and _is_from_outside(result)
    return " (unverified: this is the solver's word)" if on_trust else ""


def heading(name: str, puzzle: Puzzle | Model) -> str:
    """The name, title and size of a puzzle or a model."""
    if isinstance(puzzle, Model):
        return printable(f"{name} ({model_size(puzzle)})")
    title = f" · {puzzle.title}" if puzzle.title else ""
    return printable(f"{name}{title} ({puzzle.rows}×{puzzle.columns})")


def model_size(model: Model) -> str:
    variables = counted(len(model.names), "variable")
    return f"{variables}, {counted(len(model.constraints), 'constraint')}"


def objective_text(objective: int, optimal: bool) -> str:
    """The objective's value, and whether it is proved to be the best."""
    standing = "proved optimal" if optimal else "the best found, not proved optimal"
    return f"Objective {literal(objective)}: {standing}"


def verdict(result: Result[Any]) -> str:
    """What was found, and what is known of the rest."""
    if not result.count:
        return "No solution" if result.exhausted else f"Unknown: {result.reason}"
    found = counted(result.count, "optimal solution" if result.optimal else "solution")
    if result.exhausted:
        return f"Exactly {found}"
    if result.reason:
        return f"At least {found}: {result.reason}"
    return "Solved" if result.count == 1 else f"At least {found}"


def own_statistics(result: Result[Any]) -> str:
    """The backend's own counts."""
    own = {key: n for key, n in result.stats.items() if not key.endswith("seconds")}
    return ", ".join(f"{key.replace('_', ' ')} {number:,}" for key, number in own.items())


def summary(result: Result[Any]) -> Iterator[str]:
    """The objective, the verdict and the statistics."""
    if result.objective is not None:
        yield f"{objective_text(result.objective, result.optimal)}."
    yield f"{verdict(result)}{caveat(result)}."
    stats = result.stats
    if "build_seconds" not in stats:
        return
    times = f"build {duration(stats['build_seconds'])}, solve {duration(stats['solve_seconds'])}"
    yield "; ".join(filter(None, [f"{result.backend}: {times}", own_statistics(result)]))
