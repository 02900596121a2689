"""A solve's result as JSON, as text and as an exit code."""

from collections.abc import Iterator
from typing import Any

from kenmodel.cli.output import Exit, duration, printable
from kenmodel.puzzle import Puzzle
from kenmodel.solving.result import Result
from kenmodel.wording import counted


def exit_code(result: Result[Any]) -> Exit:
    """A search that was cut short has run out of time, even if it found something."""
    if result.reason:
        return Exit.OUT_OF_TIME
    return Exit.DONE if result.count else Exit.FAILED


def as_record(name: str, result: Result[Any]) -> dict[str, object]:
    """The promised JSON fields."""
    verified = result.status != "unknown" and not result.exhausted
    return {
        "puzzle": name,
        "backend": result.backend,
        "status": result.status,
        "solutions": result.solutions,
        "count": result.count,
        "exhausted": result.exhausted,
        "reason": result.reason,
        "stats": result.stats,
    } | ({"verified": verified} if _is_from_outside(result) else {})


def _is_from_outside(result: Result[Any]) -> bool:
    return result.backend.partition(":")[0] == "external"


def caveat(result: Result[Any]) -> str:
    """A grid can be checked, but not an outside solver's claim that there are no more."""
    on_trust = result.exhausted and _is_from_outside(result)
    return " (unverified: this is the solver's word)" if on_trust else ""


def heading(name: str, puzzle: Puzzle) -> str:
    """The puzzle's name, title and size."""
    title = f" · {puzzle.title}" if puzzle.title else ""
    return printable(f"{name}{title} ({puzzle.rows}×{puzzle.columns})")


def verdict(result: Result[Any]) -> str:
    """What was found, and what is known of the rest."""
    if not result.count:
        return "No solution" if result.exhausted else f"Unknown: {result.reason}"
    found = counted(result.count, "solution")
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
    """The verdict and the statistics."""
    yield f"{verdict(result)}{caveat(result)}."
    stats = result.stats
    if "build_seconds" not in stats:
        return
    times = f"build {duration(stats['build_seconds'])}, solve {duration(stats['solve_seconds'])}"
    yield "; ".join(filter(None, [f"{result.backend}: {times}", own_statistics(result)]))
