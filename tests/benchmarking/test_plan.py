import json
from dataclasses import replace

import pytest
from samples import unsolvable

from kenmodel import InputError, Unsupported, bench, read_journals
from kenmodel.backends import Backend
from kenmodel.backends.csp import Csp
from kenmodel.benchmarking import random_boards
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.plan import Plan

BOARDS = list(random_boards([4], 3))
VERSIONS = {"kenmodel": "1"}
CSP = {"csp": Csp()}


class Pessimist(Backend):
    name = "pessimist"

    def solutions(self, model, run):
        yield from ()


class Cheat(Backend):
    name = "cheat"

    def solutions(self, model, run):
        yield (1,) * len(model.domains)


class Fussy(Backend):
    name = "fussy"

    def solutions(self, model, run):
        raise Unsupported("not today")


def outcomes(puzzles, solvers, timeout=10):
    report = bench(puzzles, dict(enumerate(solvers)), timeout=timeout)
    return [run["outcome"] for run in report.runs]


def test_each_way_that_a_run_can_end():
    solvers = [Csp(), Csp("min-conflicts", steps=0), Fussy(), Cheat(), Pessimist()]
    assert outcomes(BOARDS[:1], solvers) == ["solved", "gave up", "refused", "wrong", "wrong"]
    assert outcomes(BOARDS[:1], [Csp()], timeout=0) == ["timed out"]


def test_a_lone_claim_of_no_solution_gets_a_second_opinion():
    assert outcomes(BOARDS[:1], [Pessimist()]) == ["wrong"]
    assert outcomes([("none", unsolvable())], [Csp()]) == ["unsatisfiable"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "runs.jsonl"


def filled(path):
    plan = Plan(BOARDS, CSP, 10)
    return plan, list(plan.run(Journal(path, VERSIONS)))


def test_a_journal_gives_back_the_very_same_runs(path):
    plan, runs = filled(path)
    assert list(plan.run(Journal(path, VERSIONS))) == runs


def test_a_torn_line_is_measured_again(path):
    plan, runs = filled(path)
    path.write_bytes(path.read_bytes()[:-30])
    journal = Journal(path, VERSIONS)
    assert plan.runs_done(journal) == 2
    assert list(plan.run(journal))[:2] == runs[:2]
    assert plan.runs_done(Journal(path, VERSIONS)) == 3


@pytest.mark.parametrize(
    "damage",
    [
        {"solution": [[1] * 4] * 4},
        {"solution": [[1]]},
        {"solution": [["x"] * 4] * 4},
        {"stats": {}},
    ],
)
def test_a_damaged_run_is_not_trusted(path, damage):
    plan, _ = filled(path)
    *lines, last = path.read_text().splitlines()
    path.write_text("\n".join([*lines, json.dumps(json.loads(last) | damage)]))
    assert plan.runs_done(Journal(path, VERSIONS)) == 2


def test_a_run_is_known_by_its_content(path):
    filled(path)
    journal = Journal(path, VERSIONS)
    renamed = [(f"./{name}", replace(board, title="Other")) for name, board in BOARDS]
    assert Plan(renamed, CSP, 5).runs_done(journal) == 3
    assert Plan(list(random_boards([4], 3, seed=1)), CSP, 10).runs_done(journal) == 0
    assert Plan(BOARDS, CSP, 10, limit=2).runs_done(journal) == 0
    assert Plan(BOARDS, {"csp": Csp("bt")}, 10).runs_done(journal) == 0
    assert Plan(BOARDS, CSP, 0).runs_done(journal) == 0


def test_fresh_repeats_its_own_runs_and_keeps_the_others(path):
    first = bench(BOARDS, ["csp", "sat"], journal=path).runs
    bench(BOARDS[:1], "csp", timeout=0, journal=path, fresh=True)
    runs = read_journals(path).runs
    assert [run for run in runs if run["outcome"] == "solved"] == first[1:]
    assert [run["outcome"] for run in runs].count("timed out") == 1


def test_a_longer_time_out_repeats_only_what_timed_out(path):
    ended = bench(BOARDS[:2], CSP, timeout=10, journal=path).runs
    assert bench(BOARDS[2:], CSP, timeout=0, journal=path).runs[0]["outcome"] == "timed out"
    *reused, repeated = bench(BOARDS, CSP, timeout=20, journal=path).runs
    assert [run["seconds"] for run in reused] == [run["seconds"] for run in ended]
    assert repeated["outcome"] == "solved"


def test_journals_merge_and_report(tmp_path):
    a, b, merged = (tmp_path / name for name in "abc")
    bench(BOARDS, "sat", timeout=0, journal=a)
    bench(BOARDS[:2], ["sat", "csp:bt"], journal=b)
    for order in (a, b), (b, a):
        report = read_journals(*order, merge_into=merged)
        solved = report.table(summary="solved")
        assert dict(zip(solved.headings, solved.rows[0], strict=True)) == {
            "Size": "4×4",
            "sat": "2/3",
            "csp:bt": "2/2",
        }
    assert len(read_journals(merged).runs) == 5


def test_a_shared_journal_outlives_the_benchmark_that_ends_first(path):
    plan = Plan(BOARDS, CSP, 10)
    quick, slow = Journal(path, VERSIONS), plan.run(Journal(path, VERSIONS))
    next(slow)
    quick.discard()
    next(slow)
    assert plan.runs_done(Journal(path, VERSIONS)) == 2


def test_a_journal_that_lost_its_header_resumes(path):
    plan, _ = filled(path)
    path.write_text(path.read_text().partition("\n")[2])
    assert plan.runs_done(Journal(path, VERSIONS)) == plan.runs
    assert path.read_text().startswith('{"format"')


def test_another_kind_of_file_is_left_alone(path):
    path.write_text("my thesis")
    with pytest.raises(InputError, match="not a journal"):
        bench(BOARDS, CSP, journal=path, fresh=True)
    assert path.read_text() == "my thesis"
