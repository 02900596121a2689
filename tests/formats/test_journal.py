"""The journal of `bench`, after it has been through an editor."""

import json
from pathlib import Path

import pytest
from saving import misread, variations

from kenmodel import InputError, loads
from kenmodel.benchmarking.journal import Journal
from kenmodel.benchmarking.keys import Key
from kenmodel.benchmarking.measurement import Measurement
from kenmodel.benchmarking.task import Task

PUZZLE = loads("2:_b_,a4a2")
RUN = Measurement("p", 2, 2, "sat", "solved", None, {"seconds": 0.5}, ((1, 2), (2, 1)), {}, 10)
TASK = Task("p", PUZZLE, "sat", "sat", 1, 10, Key("work", "slot"))


@pytest.fixture
def text(tmp_path):
    Journal(tmp_path / "clean", {}).append(TASK.key, RUN)
    return (tmp_path / "clean").read_text()


@pytest.fixture
def noted(file_of):
    return lambda data: Journal(Path(file_of(data)), {}).find(TASK)


def test_saved_in_every_way(text, noted, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    assert misread(variations(text, without=["capitals"]), noted, RUN) == {}


@pytest.mark.parametrize(
    "damage",
    [
        {"solution": [[None, None], [None, None]]},
        {"solution": [[1.0, 2], [2, 1]]},
        {"stats": {"seconds": float("nan")}},
        {"stats": {"seconds": -1}},
        {"stats": {"seconds": 10**400}},
        {"backend": "csp"},
        {"rows": 3},
    ],
)
def test_a_damaged_run_is_measured_again(text, noted, damage):
    header, run = text.splitlines()
    assert noted(f"{header}\n{json.dumps(json.loads(run) | damage)}") is None


def test_other_text_is_left_alone(text, noted):
    for other in (text.upper(), "# notes\n", text + "x" * 2**21):
        with pytest.raises(InputError, match=r"^p\.txt.*not a journal"):
            noted(other)
        assert Path("p.txt").read_text() == other
