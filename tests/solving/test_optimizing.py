import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import kenmodel
from kenmodel import Model, VerificationError, solve
from kenmodel.backends import Backend
from kenmodel.backends.external import PROGRAMS
from kenmodel.backends.registry import available
from kenmodel.errors import OutOfTime
from kenmodel.model import circuit, cumulative, element, maximum
from kenmodel.testing import brute_force

OUTSIDE = [f"external:{name}" for name in PROGRAMS if shutil.which(name)]
ENGINES = ["sat:kissat404", "sat:glucose4", *["mip:highs", "mip:cbc"] * ("mip" in available())]


def knapsack():
    model = Model.of({"take": [range(3)] * 4})
    (take,) = model.terms()
    weight, worth = (
        sum(n * x for n, x in zip(each, take, strict=True))
        for each in ([5, 4, 6, 3], [9, 7, 11, 4])
    )
    return model.with_constraints(weight <= 17).with_objective(maximize=worth)


@pytest.mark.parametrize("backend", ["auto", *available(), *ENGINES, *OUTSIDE])
def test_every_backend_proves_the_optimum(backend):
    result = solve(knapsack(), backend)
    assert (result.objective, result.optimal, result.reason) == (31, True, None)
    assert result.values == {"take": (1, 0, 2, 0)}


@pytest.mark.parametrize("backend", [*available()])
def test_a_tour_and_a_schedule(backend):
    miles = [[0, 3, 9, 4], [2, 0, 5, 8], [7, 6, 0, 1], [5, 9, 2, 0]]
    tour = Model.of({"next": [range(4)] * 4})
    (after,) = tour.terms()
    tour = tour.with_constraints(circuit(after))
    tour = tour.with_objective(minimize=sum(map(element, miles, after)))
    plan = Model.of({"start": [range(7)] * 3})
    (starts,) = plan.terms()
    plan = plan.with_constraints(cumulative(starts, [3, 2, 2], [2, 1, 1], 2))
    plan = plan.with_objective(minimize=maximum(starts[0] + 3, starts[1] + 2, starts[2] + 2))
    assert [solve(each, backend).objective for each in (tour, plan)] == [14, 5]


@pytest.mark.parametrize("backend", [*available()])
def test_an_auxiliary_variable_may_be_the_objective(backend):
    model = Model.of({"x": range(2)}).with_variables({"cost": range(10)})
    x, cost = model.terms("x", "cost")
    model = model.with_constraints(cost <= 7 + x).with_objective(maximize=cost)
    result = solve(model, backend, limit=None)
    assert (result.solutions, result.values) == (((1,),), {"x": 1, "cost": 8})


@pytest.mark.parametrize("backend", ["auto", "sat", "csp"])
def test_no_solution_has_no_objective(backend):
    result = solve(knapsack().with_constraints(False), backend)
    assert (result.status, result.objective, result.optimal) == ("unsatisfiable", None, False)


class Worst(Backend):
    """Gives the least solution under each bound, until its turns run out."""

    def __init__(self, turns=1000, cheats=False):
        self.turns, self.cheats = turns, cheats

    def solutions(self, model, run):
        self.turns -= 1
        if self.turns < 0:
            if self.cheats:
                return
            raise OutOfTime
        yield from sorted(brute_force(model))


def test_a_time_out_keeps_the_best_so_far():
    result = solve(knapsack(), Worst(turns=3))
    assert result.timed_out and result.status == "solved" and not result.optimal
    assert 0 < result.objective == knapsack().objective.value(result.solution) < 31


def test_a_wide_objective_takes_few_solves():
    model = Model.of({"x": range(10_000)})
    (x,) = model.terms()
    backend = Worst()
    assert solve(model.with_constraints(x < 7777).with_objective(maximize=x), backend).optimal
    assert backend.turns > 1000 - 30


def test_a_backend_that_ignores_the_bound_is_caught():
    class Stubborn(Backend):
        def solutions(self, model, run):
            yield (0,) * len(model.domains)

    with pytest.raises(VerificationError, match="past its bound"):
        solve(knapsack(), Stubborn())


def test_compare_names_a_false_optimum():
    comparison = kenmodel.compare(knapsack(), [Worst(turns=2, cheats=True), "sat"])
    (fault,) = comparison.faults
    assert fault.backend == "Worst" and "is optimal: sat found a solution with 31" in fault.text
    assert kenmodel.compare(knapsack(), [Worst(turns=2), "sat", "csp"], limit=None).agree


def test_a_split_search_and_a_check_count_only_optimal_solutions():
    model = Model.of(dict.fromkeys("xy", range(9)))
    x, y = model.terms()
    model = model.with_constraints(x + y <= 9).with_objective(maximize=x * y)
    with ThreadPoolExecutor(2) as executor:
        result = kenmodel.solve_split(model, "sat", limit=None, executor=executor)
    assert (sorted(result.solutions), result.objective) == ([(4, 5), (5, 4)], 20)
    assert result.optimal and result.exhausted
    assert kenmodel.check(model).verdict == "ambiguous"
    assert kenmodel.check(model.with_constraints(x < y)).verdict == "unique"
