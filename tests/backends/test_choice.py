from itertools import combinations

import pytest

import kenmodel
from kenmodel import Model, Unsupported
from kenmodel.backends import registry
from kenmodel.model import all_different, circuit, element

pytest.importorskip("kenmodel.backends.native", exc_type=ImportError)
pytest.importorskip("ortools")

DIGITS = Model.of({"x": [range(9)] * 9})
(x,) = DIGITS.terms()
WIDE = Model.of({"y": range(10**6)})
TINY = Model.of({"z": [range(5)] * 3})
(z,) = TINY.terms()

CASES = {
    "a puzzle": (kenmodel.lower(kenmodel.load("example-futoshiki")), "native", "native"),
    "a permutation": (
        DIGITS.with_constraints(all_different(x), sum(x[:6]) == 20),
        "native",
        "native",
    ),
    "tiny": (TINY.with_constraints(z[0] * z[1] + z[2] == 7), "native", "native"),
    "wide": (WIDE.with_constraints(WIDE.terms()[0] > 7), "cpsat", "sat"),
    "an objective": (DIGITS.with_objective(maximize=x[0]), "cpsat", "native"),
    "a clique": (DIGITS.with_constraints(a != b for a, b in combinations(x, 2)), "cpsat", "native"),
    "a tour": (DIGITS.with_constraints(circuit(x), all_different(x)), "cpsat", "native"),
    "an element": (
        DIGITS.with_constraints(all_different(x), element(x, x[0]) == 3),
        "cpsat",
        "native",
    ),
    "arithmetic": (
        DIGITS.with_constraints(all_different(x), x[0] * x[1] + x[2] == 13),
        "cpsat",
        "native",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_auto_chooses_by_the_model_and_does_without_ortools(case, monkeypatch):
    model, best, second = CASES[case]
    assert kenmodel.solve(model).backend == best
    find = registry.find_backend

    def without_ortools(name):
        if name in ("cpsat", "mip"):
            raise Unsupported("no OR-Tools")
        return find(name)

    monkeypatch.setattr(registry, "find_backend", without_ortools)
    result = kenmodel.solve(model)
    assert (result.backend, result.status) == (second, "solved")
