import shutil
from itertools import islice

import pytest

from campaign import running
from campaign.command import main
from campaign.configurations import CONFIGURATIONS, ON_EXPRESSIONS, configuration_for
from kenmodel.backends.external import PROGRAMS
from kenmodel.backends.sat import Sat
from kenmodel.compiler import templates
from kenmodel.errors import OutOfTime, Unsupported
from kenmodel.model import AnyOf, Linear
from kenmodel.puzzle import lowering

pytest.importorskip("kenmodel.backends.native", exc_type=ImportError)


def numbers_of(name, count):
    return list(islice((n for n in range(10**6) if configuration_for(n).name == name), count))


@pytest.mark.skipif(not all(map(shutil.which, PROGRAMS)), reason="needs every outside solver")
@pytest.mark.slow
def test_a_short_campaign_tries_every_configuration_and_variant(capsys):
    """Local search gives up where there is no solution, so it needs several turns."""
    assert main(["5000"]) == 0, capsys.readouterr().out
    assert "0 wrong of 5,000" in capsys.readouterr().out


def test_a_campaign_that_leaves_something_untried_fails(capsys):
    assert main(["5", "--first", str(len(CONFIGURATIONS))]) == 1
    assert "external:z3" in capsys.readouterr().out.partition("Never compared")[2]


def test_a_lost_solution_is_caught_and_can_be_shown_again(monkeypatch, capsys):
    solutions = Sat.solutions
    monkeypatch.setattr(Sat, "solutions", lambda *given: islice(solutions(*given), 1))
    assert main(["20", "--models"]) == 1
    assert "sat lists 1 as all the solutions" in capsys.readouterr().out
    faults = running.run(numbers_of("sat", 20)).faults
    assert main(["--show", str(min(faults))]) == 1
    assert faults[min(faults)] in capsys.readouterr().out


def test_a_fault_that_all_backends_share_is_caught_by_brute_force(monkeypatch):
    def never(cells, target, context, cage):
        return Linear(cells, (0,) * len(cells), "=", 1, cage)

    monkeypatch.setitem(lowering.CONSTRAINTS, "div", never)
    assert not running.run(numbers_of("constraint", 30)).faults
    assert "says that there is no" in str(running.run(numbers_of("brute force", 30)).faults)


def test_a_miscompiled_expression_is_caught_by_plain_python(monkeypatch):
    natives = range(0, 40 * len(ON_EXPRESSIONS), len(ON_EXPRESSIONS))
    monkeypatch.setattr(templates, "template_of", lambda *_: templates.Template((), (AnyOf(()),)))
    assert "native says that there is no" in str(running.run(natives, "expressions").faults)


@pytest.mark.parametrize(
    ("error", "outcome"),
    [(Unsupported("no"), "refused"), (OutOfTime(), "timed out"), (KeyError(), "wrong")],
)
def test_no_answer_is_not_counted_as_agreement(monkeypatch, error, outcome):
    def fail(*given):
        raise error

    monkeypatch.setattr(Sat, "solutions", fail)
    name = "sat:glucose4,tighten=no"
    tally = running.run(numbers_of(name, 3))
    assert tally.rows["configuration", name][outcome] == 3
    assert tally.untried([("configuration", name)]) == [name]
