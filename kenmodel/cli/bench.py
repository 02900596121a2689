"""`kenmodel bench`"""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from kenmodel.backends.registry import find_backend
from kenmodel.benchmarking import random_boards, tables, writing
from kenmodel.benchmarking.destinations import Destinations
from kenmodel.benchmarking.journal import Journal, default_path
from kenmodel.benchmarking.keys import plan_key
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement
from kenmodel.benchmarking.running import Named, Plan
from kenmodel.benchmarking.summary import Report
from kenmodel.cli import completion
from kenmodel.cli.options import From, Json, all_entries, backend_option, for_each_puzzle
from kenmodel.cli.output import Exit, complain, console, json_line, printable
from kenmodel.cli.overwriting import Inputs
from kenmodel.cli.progress import announcing
from kenmodel.errors import InputError
from kenmodel.puzzle import Puzzle
from kenmodel.wording import counted

_TEXTBOOK = ("csp:bt", "csp:fc+mrv", "csp:mac+mrv")
_DEFAULT_BOARDS = {"count": 10, "min_cage": 1, "max_cage": 4, "seed": 0}
_BOARDS = "Random boards, when no PUZZLE is named"
_RESULTS = "Results"


def _board_option(help: str, default: str, least: int = 1) -> object:
    return typer.Option(
        min=least, metavar="N", help=help, show_default=default, rich_help_panel=_BOARDS
    )


def bench(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PUZZLE...]",
            help="Files, folders, bundled names or Keen IDs.",
            autocompletion=completion.puzzles,
        ),
    ] = None,
    backends: Annotated[
        list[str] | None, backend_option("Once for each backend.", ", ".join(_TEXTBOOK))
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The time for each run.")
    ] = 10,
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="N,...", help="Their sizes.", show_default="4,5,6", rich_help_panel=_BOARDS
        ),
    ] = None,
    count: Annotated[int | None, _board_option("How many of each size.", "10")] = None,
    min_cage: Annotated[int | None, _board_option("The fewest cells in a cage.", "1")] = None,
    max_cage: Annotated[int | None, _board_option("The most cells in a cage.", "4")] = None,
    seed: Annotated[int | None, _board_option("The same seed, the same boards.", "0", 0)] = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write a .csv, .json or .md. May be repeated.",
            rich_help_panel=_RESULTS,
        ),
    ] = None,
    plot: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Draw a .png, .svg or .pdf.", rich_help_panel=_RESULTS),
    ] = None,
    journal: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Keep every run here, and reuse those that it holds.",
            rich_help_panel=_RESULTS,
        ),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Do not resume.", rich_help_panel=_RESULTS)
    ] = False,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Measure backends over many puzzles. An interrupted run resumes when it is given again.

    Example: kenmodel bench --sizes 4,6 --count 5 -b csp:fc+mrv -b csp:mac+mrv -b sat
    """
    from kenmodel.benchmarking.versions import versions

    if not isfinite(timeout):
        raise InputError(f"--timeout must be a number of seconds, not {timeout}.")
    destinations = Destinations(outputs or [], plot or [])
    Inputs(sources or []).protect(*{*destinations.tables, *destinations.figures}, journal)
    solvers = {each.name: each for each in map(find_backend, backends or _TEXTBOOK)}
    shape = {"count": count, "min_cage": min_cage, "max_cage": max_cage, "seed": seed}
    given = {name: value for name, value in shape.items() if value is not None}
    if sources and (given or sizes is not None):
        raise InputError("name puzzles or ask for random boards (--sizes and so on), not both.")
    boards = {} if sources else _DEFAULT_BOARDS | given
    puzzles, code = _read(sources, format) if sources else _draw(sizes, boards)
    if not puzzles:
        return code

    plan, used = Plan(puzzles, list(solvers.values()), timeout), versions(solvers)
    notes = Journal(journal, used, fresh) if journal else _passing_journal(plan, used, fresh)
    report = Report({"timeout": timeout, **boards}, used, _run(plan, notes))
    destinations.save(report)
    (_print_json if as_json else _print_tables)(report)
    if not journal:
        notes.discard()
    return max(code, _report_faults(report.runs))


def _read(sources: list[str], format: str | None) -> tuple[list[Named], Exit]:
    puzzles = []

    def keep(name: str, puzzle: Puzzle) -> Exit:
        puzzles.append((name, puzzle))
        return Exit.DONE

    return puzzles, for_each_puzzle(all_entries(sources, format), keep)


def _draw(sizes: str | None, settings: Mapping[str, int]) -> tuple[list[Named], Exit]:
    try:
        numbers = [4, 5, 6] if sizes is None else [int(size) for size in sizes.split(",")]
    except ValueError:
        raise InputError(f"--sizes takes whole numbers such as 4,6,8, not {sizes!r}.") from None
    return list(random_boards(dict.fromkeys(numbers), **settings)), Exit.DONE


def _passing_journal(plan: Plan, used: Mapping[str, str], fresh: bool) -> Journal:
    """The journal that lasts until the run is complete. The run can do without it."""
    try:
        key = partial(plan_key, plan.puzzles, [each.name for each in plan.solvers], plan.timeout)
        released = default_path(key({**used, "kenmodel": "0.1.0"}))
        path = released if released.exists() else default_path(key())
        path.parent.mkdir(parents=True, exist_ok=True)
        return Journal(path, used, fresh)
    except (OSError, RuntimeError, InputError):
        complain("Warning: the cache cannot be written, so this run cannot resume. See --journal.")
        return Journal(None, used)


def _run(plan: Plan, journal: Journal) -> list[Measurement]:
    if done := plan.runs_done(journal):
        complain(f"Resuming: {done:,} of {counted(plan.runs, 'run')} done. --fresh starts again.")
    try:
        with announcing(plan.runs) as announce:
            return list(plan.carry_out(journal, announce))
    except KeyboardInterrupt:
        if journal.path:
            complain("The finished runs are kept. The same command, without --fresh, resumes.")
        raise


def _print_tables(report: Report) -> None:
    from rich import box
    from rich.table import Table

    for title, rows in tables.tables(report):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for heading in tables.HEADINGS:
            is_number = heading in tables.NUMBER_COLUMNS
            table.add_column(
                heading,
                justify="right" if is_number else "left",
                no_wrap=is_number,
                overflow="fold",
            )
        for row in rows:
            table.add_row(*map(printable, row), style="yellow" if row[-1] else None)
        print(title)
        console().print(table)
        print()
    print(*map(printable, tables.notes(report)), sep="\n")


def _print_json(report: Report) -> None:
    for first in range(0, len(report.runs), width := len(report.backends)):
        runs = report.runs[first : first + width]
        record = {
            "puzzle": runs[0].puzzle,
            "agree": all(run.outcome != "wrong" for run in runs),
            "results": [writing.run_record(run) for run in runs],
            "version": FORMAT_VERSION,
            "versions": report.versions,
        }
        sys.stdout.write(json_line(record))


def _report_faults(runs: Sequence[Measurement]) -> Exit:
    """Explain each wrong answer, and each backend's first refusal."""
    sys.stdout.flush()
    refusals = {run.backend: run for run in reversed(runs) if run.outcome == "refused"}
    wrong = [run for run in runs if run.outcome == "wrong"]
    for run in [*refusals.values(), *wrong]:
        complain(f"{run.puzzle}: {run.reason}")
    return Exit.WRONG_ANSWER if wrong else Exit.DONE
