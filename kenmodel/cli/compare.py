"""`kenmodel compare`"""

import sys
from typing import Annotated, Any

import typer

from kenmodel.backends.registry import available, find_backend
from kenmodel.cli import results
from kenmodel.cli.options import From, Json, Problems, all_problems, backend_option, for_each_puzzle
from kenmodel.cli.output import Exit, console, duration, json_line, printable
from kenmodel.model import Model
from kenmodel.model.spelling import literal
from kenmodel.puzzle import Puzzle
from kenmodel.solving.compare import DEFAULT_TIMEOUT, Comparison
from kenmodel.solving.compare import compare as compare_backends
from kenmodel.solving.result import Result


def compare(
    sources: Problems,
    backends: Annotated[
        list[str] | None, backend_option("Once for each backend.", "every installed one")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Compare whole solution lists.")] = False,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The time for each backend.")
    ] = DEFAULT_TIMEOUT,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Run backends side by side, and say which is wrong if they disagree.

    Example: kenmodel compare example-6x6 --all
    """
    names = backends or list(available())
    for each in names:
        find_backend(each)  # One complaint about a bad name, not one a puzzle.

    def job(name: str, problem: Puzzle | Model) -> Exit:
        comparison = compare_backends(problem, names, limit=None if every else 1, timeout=timeout)
        if as_json:
            sys.stdout.write(json_line(_as_record(name, comparison, problem)))
        else:
            print(results.heading(name, problem))
            _print_table(comparison)
            print(printable(_conclusion(comparison, problem)), end="\n\n")
        sys.stdout.flush()
        return _exit_code(comparison)

    return for_each_puzzle(all_problems(sources, format), job)


def _finished(comparison: Comparison[Any]) -> list[Result[Any]]:
    return [result for result in comparison.results if result.reason is None]


def _exit_code(comparison: Comparison[Any]) -> Exit:
    """The best of the backends' exit codes if they agree: one's time-out is no failure."""
    if not comparison.agree:
        return Exit.WRONG_ANSWER
    return min(map(results.exit_code, comparison.results), default=Exit.OUT_OF_TIME)


def _as_record(name: str, comparison: Comparison[Any], problem: Puzzle | Model) -> dict[str, Any]:
    return {
        "puzzle": name,
        "agree": comparison.agree,
        "results": [results.as_record(name, result, problem) for result in comparison.results],
        "faults": [fault._asdict() for fault in comparison.faults],
    }


def _print_table(comparison: Comparison[Any]) -> None:
    from rich import box
    from rich.table import Column, Table

    has_objective = any(result.objective is not None for result in comparison.results)
    titles = ["Found", *["Objective", "Optimal"] * has_objective, "Build", "Solve"]
    numbers = [Column(title, justify="right", no_wrap=True) for title in titles]
    named = Column("Backend", no_wrap=True), Column("Status", no_wrap=True)
    table = Table(*named, *numbers, "Notes", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    wrong = {fault.backend for fault in comparison.faults}
    for result in comparison.results:
        times = [result.stats.get(f"{phase}_seconds") for phase in ("build", "solve")]
        table.add_row(
            printable(result.backend),
            "WRONG" if result.backend in wrong else result.status,
            f"{'all ' if result.exhausted and result.count else ''}{result.count:,}",
            *_optimum(result) * has_objective,
            *["" if seconds is None else duration(seconds) for seconds in times],
            printable(result.reason or results.own_statistics(result)),
            style="red" if result.backend in wrong else "yellow" if result.reason else None,
        )
    console().print(table)


def _optimum(result: Result[Any]) -> list[str]:
    if result.objective is None:
        return ["", ""]
    return [literal(result.objective), "yes" if result.optimal else "no"]


def _conclusion(comparison: Comparison[Any], problem: Puzzle | Model) -> str:
    if not comparison.agree:
        return " ".join(["The backends disagree.", *[fault.text for fault in comparison.faults]])
    finished, total = _finished(comparison), len(comparison.results)
    if not finished:
        return "No backend finished, so there is nothing to compare."
    best = max(finished, key=lambda result: (result.exhausted, not results.caveat(result)))
    finding = results.verdict(best).lower() + results.caveat(best)
    if best.objective is not None:
        finding += f", and the optimum is {literal(best.objective)}"
    elif not best.exhausted and len({result.solution for result in finished}) > 1:
        finding = (
            "solved. Their solutions differ, and all are valid"
            if isinstance(problem, Model)
            else "solved. Their grids differ and all are valid, so the puzzle is ambiguous"
        )
    if len(finished) == 1:
        return f"Only {best.backend} finished: {finding}."
    who = (
        f"All {total} backends" if len(finished) == total else f"The {len(finished)} that finished"
    )
    return f"{who} agree: {finding}."
