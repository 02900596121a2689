"""A plug-in that is edited, and loaded again in the same process."""

import pytest

from kenmodel import Cage, InputError, Puzzle, load, load_plugin, solve
from kenmodel.backends.registry import find_backend
from kenmodel.plugins import Plugin, loaded_plugins, run_plugins
from kenmodel.rules.rule import rule_named

TEXT = """
from kenmodel import Model, Rule, define_operation
from kenmodel.backends.csp import Csp

define_operation("edition", lambda *digits: {0})
model = Model.of({{"x": [{0}]}})

class Marked(Rule):
    name, edition = "marked", {0}

class Mine(Csp):
    edition = {0}
"""


def editions():
    puzzles = {n: Puzzle(1, 2, [Cage("edition", n, [(1, 1), (1, 2)])]) for n in (1, 2)}
    return {
        find_backend("mine").edition,
        rule_named("marked").edition,
        *load("model").domains[0],
        *[n for n, puzzle in puzzles.items() if solve(puzzle).count],
    }


def test_the_latest_text_is_in_force(tmp_path):
    for edition in 1, 2, 1, 2:
        (path := tmp_path / "mine.py").write_text(TEXT.format(edition))
        assert load_plugin(path) is load_plugin(path)
        assert editions() == {edition}


def test_an_edit_that_failed_halfway_can_be_undone(tmp_path):
    (path := tmp_path / "mine.py").write_text(TEXT.format(1))
    load_plugin(path)
    path.write_text(TEXT.format(2) + "1 / 0")
    with pytest.raises(InputError):
        load_plugin(path)
    path.write_text(TEXT.format(1))
    load_plugin(path)
    assert editions() == {1}


@pytest.mark.parametrize("other_path", ["a.py", "b.py"])
def test_a_worker_has_the_plugins_of_its_latest_client(other_path):
    one = Plugin("a.py", TEXT.format(1).encode())
    two = Plugin(other_path, TEXT.format(2).encode())
    for plugins, edition in [
        ((one,), 1),
        ((two,), 2),
        ((one,), 1),
        ((one, two), 2),
        ((two, one), 1),
    ]:
        run_plugins(plugins)
        assert (editions(), loaded_plugins()) == ({edition}, plugins)
