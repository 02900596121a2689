import sys
from dataclasses import replace

import pytest
from samples import latin_squares

import kenmodel
from kenmodel.backends.csp import Csp
from kenmodel.backends.registry import find_backend
from kenmodel.cli import trace


def test_json_lines_end_with_the_result(run):
    *events, result = run("solve", "example-4x4", "-b", "csp:fc", "--trace", "--json").records
    kinds = [event["event"] for event in events]
    assert kinds.count("assign") == result["stats"]["assignments"]
    assert kinds.count("backtrack") == result["stats"]["backtracks"]
    first = events[kinds.index("assign")]
    assert list(first) == ["puzzle", "event", "depth", "variable", "cells", "values"]
    assert (first["cells"], first["depth"]) == ([[1, 1]], 1)
    assert events[-1]["values"] == [[digit for row in result["solutions"][0] for digit in row]]


def test_the_shared_backend_is_left_untraced(run):
    run("solve", "example-4x4", "-b", "csp", "--trace")
    assert find_backend("csp").on_event is None


@pytest.mark.parametrize(
    ("arguments", "complaint"), [(["-b", "sat"], "only csp"), (["--delay", "inf"], "0 to 60")]
)
def test_bad_requests(run, arguments, complaint):
    outcome = run("solve", "example-4x4", "--trace", *arguments)
    assert outcome.code == 2 and complaint in outcome.err


@pytest.fixture
def watch(capsys, monkeypatch):
    """What a terminal of a given size is sent during a live trace."""

    def shown(backend, columns, lines, puzzle=None):
        puzzle = puzzle or kenmodel.load("example-4x4")
        settings = {"COLUMNS": columns, "LINES": lines, "TERM": "xterm", "NO_COLOR": 1}
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setattr(trace.time, "sleep", lambda seconds: None)
        with trace.tracing(backend, puzzle, "name", as_json=False, delay=None) as traced:
            assert kenmodel.solve(puzzle, traced).status == "solved"
        return capsys.readouterr().out

    return shown


@pytest.mark.parametrize("encoding", ["cells", "cages"])
def test_a_terminal_shows_the_board_and_the_open_digits(watch, encoding):
    screen = watch(Csp("fc", encoding), 80, 24)
    assert all(text in screen for text in ("┏", "Open digits", "assign ", "loses", "solution"))


def test_a_small_terminal_drops_the_cages(watch):
    screen = watch(Csp("bt"), 40, 10)
    assert "┏" not in screen and "1234" in screen


def test_a_narrow_terminal_crops_the_open_digits(watch):
    assert "123…" in watch(Csp("bt"), 30, 24, latin_squares(6))


def test_a_title_is_no_markup(watch):
    puzzle = replace(kenmodel.load("example-4x4"), title="[red]\x1b[2J")
    assert "[red]\\x1b[2J" in watch(Csp("bt", "cages"), 80, 24, puzzle)
