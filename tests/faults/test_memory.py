import os
import runpy
import signal
import sys
import weakref
from pathlib import Path

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.errors import GaveUp, release_frames

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "limits.py"


class Hoard:
    pass


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmark needs `resource`")
def test_the_worst_inputs_end_in_an_answer_or_unknown(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARK.parent)
    for name, puzzle in runpy.run_path(str(BENCHMARK))["worst_inputs"]().items():
        comparison = kenmodel.compare(puzzle, timeout=0.02)
        assert comparison.faults == ()
        for result in comparison.results:
            assert "solve_seconds" in result.stats, "a refusal has no such statistic"
            assert result.status != "unsatisfiable" or name in ("hidden", "power", "quotient")


@pytest.mark.parametrize("sign", ["-", "^"])
def test_a_machine_with_huge_states_is_not_even_built(sign):
    puzzle = kenmodel.Puzzle(32, 32, [kenmodel.Cage(sign, 1, latin_squares(32).cells)])
    assert "too large to" in kenmodel.solve(puzzle, "sat:cages=table,tighten=no").reason


def test_memory_that_really_runs_out(start):
    kenmodel.save(latin_squares(32), "large.txt")
    confined = """
import os, resource, kenmodel.cli.app, kenmodel.cli.export
size = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGESIZE") + (50 << 20)
resource.setrlimit(resource.RLIMIT_AS, (size, size))
"""
    arguments = "large.txt", "example-4x4", "--to", "cnf", "-o", "out/"
    command = start("export", *arguments, before=confined)
    assert command.ending() == (3, "large.txt: memory ran out.\n")
    assert [path.name for path in Path("out").iterdir()] == ["example-4x4.cnf"]


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("export example-4x4 -o a.cnf", "kenmodel.compiler.pipeline.rewrite"),
        ("solve example-4x4", "kenmodel.compiler.pipeline.rewrite"),
    ],
)
def test_memory_is_freed_before_anything_is_said(run, monkeypatch, command, place):
    hoards, alive = weakref.WeakSet(), []

    def fill_memory():
        hoard = Hoard()
        hoards.add(hoard)
        raise MemoryError

    def fail_to_unwind(*_, **__):
        try:
            fill_memory()
        finally:
            raise MemoryError

    monkeypatch.setattr(place, fail_to_unwind)
    monkeypatch.setattr(
        "kenmodel.errors.release_frames",
        lambda error: (release_frames(error), alive.append(len(hoards))),
    )
    assert run(*command.split()).code == 3
    assert alive == [0]


def test_cp_sat_is_kept_apart_where_it_could_abort(start):
    kenmodel.save(latin_squares(9), "endless.txt")
    capped = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))"
    arguments = "example-4x4", "endless.txt", "--count", "--json", "-b", "cpsat:threads=2"
    command = start("solve", *arguments, before=capped)
    assert '"count": 1, "exhausted": true' in command.stdout.readline()
    os.kill(command.until(lambda: command.children("backends.child"))[0], signal.SIGKILL)
    assert command.ending() == (3, "") and "killed by signal" in command.out


@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("solve example-4x4", "kenmodel.compiler.pipeline.rewrite"),
        ("solve example-4x4", "kenmodel.drawing.terminal.solved_boards"),
        ("compare example-4x4 -b csp", "kenmodel.solving.solve.lower_within"),
        ("explain example-4x4", "kenmodel.explaining.explanation.deduce"),
        ("generate --size 4", "kenmodel.generating.batch.finished_draft"),
        ("convert example-4x4 --to keen", "kenmodel.cli.convert.dumps"),
    ],
)
@pytest.mark.parametrize("error", [MemoryError, SystemError("error return without exception set")])
def test_each_command_says_that_memory_ran_out(run, monkeypatch, command, place, error):
    monkeypatch.setattr(place, failing(error))
    outcome = run(*command.split())
    assert outcome.code == 3 and "memory ran out" in outcome.out + outcome.err


def test_another_fault_of_python_is_not_taken_for_lack_of_memory(monkeypatch):
    monkeypatch.setattr("kenmodel.compiler.pipeline.rewrite", failing(SystemError("bad argument")))
    with pytest.raises(SystemError):
        kenmodel.solve(latin_squares(2))
    (fault,) = kenmodel.compare(latin_squares(2), ["csp"]).faults
    assert "crashed" in fault.text


def test_a_certificate_does_not_hide_a_fault_of_python(monkeypatch, tmp_path):
    puzzle, fault = kenmodel.load("example-4x4"), failing(SystemError("bad argument"))
    monkeypatch.setattr("kenmodel.exporting.certificate._formula_and_proof", fault)
    with pytest.raises(SystemError):
        kenmodel.certify(puzzle, tmp_path)


def test_an_explanation_cut_short_does_not_hide_a_fault_of_python(monkeypatch):
    session = "kenmodel.explaining.explanation._Session"
    monkeypatch.setattr(f"{session}.explanation", failing(GaveUp("time ran out")))
    monkeypatch.setattr(f"{session}._narrate", failing(SystemError("bad argument")))
    with pytest.raises(SystemError):
        kenmodel.explain(latin_squares(2))


def test_a_diagnosis_keeps_what_it_has(monkeypatch):
    monkeypatch.setattr(
        "kenmodel.solving.checking.diagnosis.assignments_without", failing(MemoryError)
    )
    report = kenmodel.check(unsolvable())
    assert report.conflict and report.reason.startswith("memory ran out")


@pytest.mark.parametrize(
    ("backend", "place", "error", "reason"),
    [
        ("sat:glucose4", "threading.Thread.start", RuntimeError, "no thread could be started"),
        ("sat:lingeling", "subprocess.Popen", OSError(12, "No"), "no process could be started"),
    ],
)
def test_no_room_for_a_thread_or_process(monkeypatch, backend, place, error, reason):
    monkeypatch.setattr(place, failing(error))
    result = kenmodel.solve(kenmodel.load("example-4x4"), backend)
    assert result.status == "unknown" and result.reason.startswith(reason)
