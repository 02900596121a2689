"""`kenmodel bench`"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kenmodel._support.wording import counted
from kenmodel.benchmarking import random_boards, report_files
from kenmodel.benchmarking.bench import (
    TEXTBOOK,
    labels_for,
    plan_for,
    read_journals,
    run_plan,
    versions_for,
)
from kenmodel.benchmarking.destinations import Destinations
from kenmodel.benchmarking.journal import Journal, default_path
from kenmodel.benchmarking.keys import joined
from kenmodel.benchmarking.measurement import FORMAT_VERSION, Measurement
from kenmodel.benchmarking.plan import Named, Plan
from kenmodel.benchmarking.report import Report
from kenmodel.cli import completion
from kenmodel.cli.options import (
    Cluster,
    From,
    Jobs,
    Json,
    all_problems,
    backend_option,
    for_each_puzzle,
    workers,
)
from kenmodel.cli.output import Exit, complain, json_line
from kenmodel.cli.progress import progress_of_runs, watched
from kenmodel.errors import GaveUp, InputError
from kenmodel.formats import save
from kenmodel.formats.overwriting import Inputs
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle

_DEFAULT_BOARDS = {"count": 10, "min_cage": 1, "max_cage": 4, "seed": 0}
_BOARDS = "Random boards, when no PUZZLE is named"
_RESULTS = "Results"


def _board_option(help: str, default: str, least: int = 1) -> object:
    return typer.Option(
        min=least, metavar="N", help=help, show_default=default, rich_help_panel=_BOARDS
    )


def _result_option(metavar: str, help: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=_RESULTS)


def bench(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PUZZLE...]",
            help="Files, folders, bundled names, game IDs, or the names of plug-ins' models.",
            autocompletion=completion.puzzles,
        ),
    ] = None,
    backends: Annotated[
        list[str] | None, backend_option("Once for each backend.", ", ".join(TEXTBOOK))
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The time for each run.")
    ] = 10,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="K", help="Solutions to look for; 2 proves uniqueness.", show_default="1"
        ),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Count every solution.")] = False,
    repeats: Annotated[
        int, typer.Option(min=1, metavar="N", help="Run each with N seeds, and show the spread.")
    ] = 1,
    jobs: Jobs = 1,
    cluster: Cluster = None,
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
    unsolvable: Annotated[
        bool,
        typer.Option(
            "--unsolvable", help="Boards that take search to refute.", rich_help_panel=_BOARDS
        ),
    ] = False,
    solvable: Annotated[
        bool,
        typer.Option(
            "--solvable", help="With --unsolvable: the usual boards too.", rich_help_panel=_BOARDS
        ),
    ] = False,
    save_boards: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save them.", rich_help_panel=_BOARDS)
    ] = None,
    outputs: Annotated[
        list[Path] | None,
        _result_option("FILE", "Write a .csv, .json or .md. May be repeated.", "--output", "-o"),
    ] = None,
    statistics: Annotated[
        list[str] | None,
        _result_option(
            "NAME", "Such as checks, with backends across. May be repeated.", "--statistic"
        ),
    ] = None,
    by: Annotated[
        str | None, _result_option("SIDE", "Down the side: size, verdict, file or puzzle.")
    ] = None,
    summary: Annotated[
        str | None, _result_option("S,...", "Of mean, median, min, max, sd, par2 and solved.")
    ] = None,
    table: Annotated[
        list[Path] | None, _result_option("FILE", "Write those tables as .md, .csv or .tex.")
    ] = None,
    plot: Annotated[list[Path] | None, _result_option("FILE", "Draw a .png, .svg or .pdf.")] = None,
    scatter: Annotated[
        list[Path] | None, _result_option("FILE", "Draw the first two backends against each other.")
    ] = None,
    journal: Annotated[
        Path | None, _result_option("FILE", "Keep every run here, and reuse those that it holds.")
    ] = None,
    only_report: Annotated[
        bool,
        typer.Option(
            "--report",
            help="Run nothing: the arguments are journals, which --journal merges.",
            rich_help_panel=_RESULTS,
        ),
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Make these runs again.", rich_help_panel=_RESULTS)
    ] = False,
    format: From = None,
    as_json: Json = False,
) -> Exit:
    """Measure backends over puzzles or models. An interrupted run resumes when it is given again.

    Example: kenmodel bench --sizes 4,6 --count 5 -b csp:fc+mrv -b csp:mac+mrv -b sat
    """
    if every and limit is not None:
        raise InputError("choose one of --all and --limit.")
    summaries = (summary or "mean").lower().replace("-", "").split(",")
    files = outputs or [], table or [], plot or [], scatter or []
    destinations = Destinations(*files, statistics or [], by or "size", summaries)

    def show(report: Report) -> Exit:
        destinations.save(report)
        if as_json:
            _print_json(report)
        elif statistics or by or summary:
            print(*destinations.tables_of(report), sep="\n\n")
        else:
            print(report)
        return _report_faults(report.measurements)

    if only_report:
        Inputs(sources or []).protect(*destinations.paths)
        Inputs([]).protect(*destinations.paths, journal)
        if not (sources or journal):
            raise InputError("--report needs journals: kenmodel bench --report runs.jsonl")
        own = [journal] if journal and journal.exists() else []
        return show(read_journals(*own, *sources or [], merge_into=journal))
    Inputs(sources or []).protect(*destinations.paths, journal, save_boards)
    labels_for(backends or TEXTBOOK)  # A bad name is refused before anything is read.
    shape = {"count": count, "min_cage": min_cage, "max_cage": max_cage, "seed": seed}
    given = {name: value for name, value in shape.items() if value is not None}
    if sources and (given or sizes is not None or save_boards or solvable or unsolvable):
        raise InputError("name puzzles or ask for random boards (--sizes and so on), not both.")
    boards = {} if sources else _DEFAULT_BOARDS | given
    kinds = [False] * (solvable or not unsolvable) + [True] * unsolvable
    puzzles, code = _read(sources, format) if sources else _random_boards(sizes, boards, kinds)
    if not puzzles:
        return code
    plan = plan_for(puzzles, backends or TEXTBOOK, None if every else limit or 1, timeout, repeats)
    if save_boards:
        save(
            (replace(puzzle, title=name) for name, puzzle in puzzles if isinstance(puzzle, Puzzle)),
            save_boards,
        )
    opened = Journal(journal, versions_for(plan)) if journal else _temporary_journal(plan)
    if fresh:
        opened.forget(task.key for task in plan.tasks)
    with (
        workers(jobs, cluster) as executor,
        _resuming(plan, opened),
        progress_of_runs(plan.runs) as say,
    ):
        report = run_plan(plan, opened, executor, say)
    drawn = {"boards": "solvable and " * solvable + "unsolvable"} if unsolvable else {}
    code = max(code, show(replace(report, settings={**report.settings, **boards, **drawn})))
    if not journal:
        opened.discard()
    return code


def _read(sources: list[str], format: str | None) -> tuple[list[Named], Exit]:
    puzzles: list[Named] = []

    def keep(name: str, puzzle: Puzzle | Model) -> Exit:
        puzzles.append((name, puzzle))
        return Exit.DONE

    return puzzles, for_each_puzzle(all_problems(sources, format), keep)


def _random_boards(
    sizes: str | None, settings: Mapping[str, int], kinds: list[bool]
) -> tuple[list[Named], Exit]:
    """Boards of each size and kind, where True is the unsolvable kind."""
    try:
        numbers = [4, 5, 6] if sizes is None else [int(size) for size in sizes.split(",")]
    except ValueError:
        raise InputError(f"--sizes takes whole numbers such as 4,6,8, not {sizes!r}.") from None
    boards = (
        board
        for kind in kinds
        for board in random_boards(dict.fromkeys(numbers), **settings, unsolvable=kind)
    )
    return list(
        watched(boards, "Boards", len(kinds) * len({*numbers}) * settings["count"])
    ), Exit.DONE


def _temporary_journal(plan: Plan) -> Journal:
    """A journal in the user's cache, or one with no file if that cannot be written."""
    used = versions_for(plan)
    try:
        path = default_path(joined(task.key for task in plan.tasks).slot)
        path.parent.mkdir(parents=True, exist_ok=True)
        return Journal(path, used)
    except (OSError, RuntimeError, InputError):
        complain("Warning: the cache cannot be written, so this run cannot resume. See --journal.")
        return Journal(None, used)


@contextmanager
def _resuming(plan: Plan, journal: Journal) -> Iterator[None]:
    if done := plan.runs_done(journal):
        complain(f"Resuming: {done:,} of {counted(plan.runs, 'run')} done. --fresh starts again.")
    try:
        yield
    except (KeyboardInterrupt, GaveUp):
        if journal.path:
            complain("The finished runs are kept. The same command, without --fresh, resumes.")
        raise


def _print_json(report: Report) -> None:
    for runs in _by_problem(report.measurements):
        record = {
            "puzzle": runs[0].puzzle,
            "agree": all(run.outcome != "wrong" for run in runs),
            "results": [report_files.run_record(run) for run in runs],
            "version": FORMAT_VERSION,
            "versions": report.versions,
        }
        sys.stdout.write(json_line(record))


def _by_problem(runs: Sequence[Measurement]) -> Iterator[list[Measurement]]:
    """Each problem's runs. One that is named twice starts again with a backend and seed."""
    own: dict[tuple[str, int | None], Measurement] = {}
    for run in runs:
        if own and (
            (run.backend, run.seed) in own or run.puzzle != next(iter(own.values())).puzzle
        ):
            yield [*own.values()]
            own = {}
        own[run.backend, run.seed] = run
    yield [*own.values()]


def _report_faults(runs: Sequence[Measurement]) -> Exit:
    """Explain each wrong answer, and each backend's first refusal."""
    sys.stdout.flush()
    refusals = {run.backend: run for run in reversed(runs) if run.outcome == "refused"}
    wrong = [run for run in runs if run.outcome == "wrong"]
    for run in [*refusals.values(), *wrong]:
        complain(f"{run.puzzle}: {run.reason}")
    return Exit.WRONG_ANSWER if wrong else Exit.DONE
