from dataclasses import replace
from itertools import islice

import pytest
from samples import latin_squares, unsolvable

import kenmodel
from kenmodel.backends import Backend, registry
from kenmodel.backends.constraint import PythonConstraint
from kenmodel.model import AllDifferent
from kenmodel.testing import check_backend

honest = PythonConstraint().solutions


class IgnoresCages(Backend):
    def solutions(self, model, run):
        lines = [each for each in model.constraints if isinstance(each, AllDifferent)]
        return honest(replace(model, constraints=tuple(lines)), run)


class SaysNever(Backend):
    def solutions(self, model, run):
        return iter(())


class LosesTheFirst(Backend):
    def solutions(self, model, run):
        return islice(honest(model, run), 1, None)


class Repeats(Backend):
    def solutions(self, model, run):
        return (each for each in honest(model, run) for _ in range(2))


class Crashes(Backend):
    def solutions(self, model, run):
        raise ZeroDivisionError


class TooShort(Backend):
    def solutions(self, model, run):
        yield (1,)


class OutOfDomain(Backend):
    def solutions(self, model, run):
        yield (99,) * len(model.domains)


class Dawdles(Backend):
    def solutions(self, model, run):
        while True:
            run.deadline.check()


class Refuses(Backend):
    def solutions(self, model, run):
        raise kenmodel.Unsupported("not today.")


@pytest.mark.parametrize(
    ("wrong", "puzzle", "why"),
    [
        (IgnoresCages, unsolvable(), "gave a grid in which the 3+ cage at row"),
        (SaysNever, latin_squares(3), "says that there is no solution: sat found "),
        (LosesTheFirst, latin_squares(3), "lists 11 as all the solutions, but misses 1: sat found"),
        (Repeats, latin_squares(3), "gave the same solution twice"),
        (Crashes, latin_squares(3), "crashed: ZeroDivisionError"),
        (TooShort, latin_squares(3), "gave 1 values for 9 variables"),
        (OutOfDomain, latin_squares(3), "gave r1c1 the value 99"),
    ],
)
def test_a_wrong_backend_is_named(wrong, puzzle, why):
    comparison = kenmodel.compare(puzzle, ["sat", wrong()], limit=None)
    (fault,) = comparison.faults
    assert not comparison.agree
    assert fault.backend == wrong.__name__
    assert why in fault.text


def test_one_witness_outweighs_a_majority():
    comparison = kenmodel.compare(latin_squares(3), [SaysNever(), SaysNever(), "csp"])
    assert [fault.backend for fault in comparison.faults] == ["SaysNever", "SaysNever"]


@pytest.mark.parametrize("wrong", [IgnoresCages, SaysNever, LosesTheFirst, Repeats])
def test_a_wrong_backend_fails_the_conformance_suite(wrong):
    with pytest.raises(AssertionError):
        check_backend(wrong())


def test_different_solutions_time_outs_and_refusals_are_no_disagreement(ticking):
    backends = ["constraint", LosesTheFirst(), Dawdles(), Refuses()]
    comparison = kenmodel.compare(latin_squares(3), backends, timeout=10)
    first, second, slow, refused = comparison.results
    assert comparison.agree
    assert first.solution != second.solution
    assert (slow.status, refused.status, refused.reason) == ("unknown", "unknown", "not today.")


def test_the_command_exits_with_4(run, monkeypatch):
    monkeypatch.setattr(registry, "_backend_class", lambda name: classes[name])
    classes = {"liar": IgnoresCages, "truthful": PythonConstraint}
    compared = run("compare", "example-4x4", "-b", "truthful", "-b", "liar")
    assert compared.code == 4
    assert "WRONG" in compared.out and "liar gave a grid in which" in compared.out
    solved = run("solve", "example-4x4", "-b", "liar", "--json")
    assert (solved.code, solved.out) == (4, "")
