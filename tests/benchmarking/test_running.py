import json

import pytest
from samples import unsolvable

from kenmodel import InputError, Unsupported
from kenmodel.backends import Backend
from kenmodel.backends.csp import Csp
from kenmodel.benchmarking import random_boards
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.running import Plan

BOARDS = list(random_boards([4], 3))
VERSIONS = {"kenmodel": "1"}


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
    return [run.outcome for run in Plan(puzzles, solvers, timeout).carry_out(Journal(None, {}))]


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
    plan = Plan(BOARDS, [Csp()], 10)
    return plan, list(plan.carry_out(Journal(path, VERSIONS)))


def test_a_journal_gives_back_the_very_same_runs(path):
    plan, runs = filled(path)
    assert list(plan.carry_out(Journal(path, VERSIONS))) == runs


def test_a_torn_line_is_measured_again(path):
    plan, runs = filled(path)
    path.write_bytes(path.read_bytes()[:-30])
    journal = Journal(path, VERSIONS)
    assert plan.runs_done(journal) == 2
    assert list(plan.carry_out(journal))[:2] == runs[:2]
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


def test_another_puzzle_or_time_out_is_another_run(path):
    filled(path)
    journal = Journal(path, VERSIONS)
    assert Plan(list(random_boards([4], 3, seed=1)), [Csp()], 10).runs_done(journal) == 0
    assert Plan(BOARDS, [Csp()], 5).runs_done(journal) == 0


def test_runs_of_another_version_are_reused_and_keep_their_versions(path):
    filled(path)
    plan = Plan(BOARDS, [Csp(), Csp("mac")], 10)
    for _ in range(2):
        runs = list(plan.carry_out(Journal(path, {"kenmodel": "2"})))
        assert [run.versions["kenmodel"] for run in runs] == ["1", "2"] * len(BOARDS)
    assert plan.runs_done(Journal(path, {"kenmodel": "2"}, fresh=True)) == 0


def test_a_shared_journal_outlives_the_benchmark_that_ends_first(path):
    plan = Plan(BOARDS, [Csp()], 10)
    quick, slow = Journal(path, VERSIONS), plan.carry_out(Journal(path, VERSIONS))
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
        Journal(path, VERSIONS, fresh=True)
    assert path.read_text() == "my thesis"
