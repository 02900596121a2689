"""What the fuzzer does with one input. A wrong answer raises AssertionError."""

from contextlib import suppress
from dataclasses import replace

from campaign.configurations import Configuration
from campaign.judging import judge
from campaign.problems import medium_model
from fuzzing.native_models import extreme_model, malformed, pigeonholes

import kenmodel
from kenmodel.model import AnyOf, Linear
from kenmodel.testing import brute_force

_MOST_ASSIGNMENTS = 300
_SOLUTIONS = 40
_SECONDS = 2


def check(random, build):
    with build.as_native(work_per_slice=random.choice([1, 30, 1000, 200_000])):
        random.choice(_CHECKS)(random, build)


def _against_brute_force(random, build):
    _agrees(extreme_model(random, _MOST_ASSIGNMENTS), Configuration("brute force", limit=None))


def _against_sat(random, build):
    _agrees(medium_model(random), Configuration("sat", limit=_SOLUTIONS))


def _agrees(model, configuration):
    verdict = judge(model, configuration, _SECONDS)
    assert not verdict.fault, f"{verdict.fault}\n{model}"


def _long_refutation(random, build):
    holes = random.choice([3, 4, 5] * 8 + [6, 6, 7])
    result = kenmodel.solve(pigeonholes(holes), "native", limit=None, timeout=_SECONDS)
    assert result.solutions == ((holes,),) or not result.exhausted


def _in_instalments(random, build):
    """Straight on the engine: clauses, then constraints between pauses and solutions."""
    model = extreme_model(random, _MOST_ASSIGNMENTS)
    if not all(model.domains):
        return
    engine, waiting, found = build.Engine(model.domains, model.outputs), list(model.constraints), []
    clauses = [_clause(random, model) for _ in range(random.choice([0, 0, 2, 12]))]
    engine.add_clauses([literals for literals, _ in clauses])
    model = replace(model, constraints=tuple(constraint for _, constraint in clauses))
    while True:
        while waiting and random.random() < 0.7:
            constraint = waiting.pop()
            if not engine.add((constraint,)):
                model = model.with_constraints(constraint)
        assignment = engine.search(random.choice([1, 10, 10_000]))
        if assignment is False:
            break
        if assignment:
            assert model.violated(assignment) is None, f"{assignment} breaks {model}"
            found.append(model.solution(assignment))
    assert len(found) == len(set(found)), f"a solution came twice in {model}"
    assert brute_force(model) <= set(found), f"a solution was lost in {model}"


def _clause(random, model):
    """A clause on the values, both as literals and as a constraint."""
    pairs = [(v, x) for v, domain in enumerate(model.domains) for x in domain]
    literals, parts = [], []
    for number in random.choices(range(len(pairs)), k=random.randint(2, 5)):
        (v, x), sign = pairs[number], random.choice([1, -1])
        literals.append(sign * (number + 1))
        parts.append(Linear((v,), (1,), "=" if sign > 0 else "!=", x))
    return tuple(literals), AnyOf(tuple(parts))


def _short_of_memory(random, build):
    model = medium_model(random)
    expected = kenmodel.solve(model, "native", limit=3)
    values = sum(map(len, model.domains))
    with build.failing_after(random.randrange(1 + 10 * values)):
        result = kenmodel.solve(model, "native", limit=3)
    assert result.solutions == expected.solutions[: result.count], model
    if result.reason != "memory ran out":
        assert (result.count, result.exhausted) == (expected.count, expected.exhausted), model


def _malformed_input(random, build):
    """Any answer will do, or an error. The sanitizers are the judges."""
    model = extreme_model(random, 10**6)
    arguments = [model.domains, model.outputs, model.constraints, ((1, -2), (2, 300))]
    place = random.choice([0, 1, 2, 2, 2, 2, 3])
    arguments[place] = malformed(random, arguments[place])
    domains, outputs, constraints, clauses = arguments
    with suppress(ValueError, TypeError):
        engine = build.Engine(domains, outputs)
        engine.add(constraints, random.choice([int, None]))
        engine.add_clauses(list(clauses))
        for _ in range(3):
            engine.search(1000)
        engine.add_clauses([(1,)])


_CHECKS = [
    *[_against_brute_force, _in_instalments, _against_sat] * 4,
    *[_short_of_memory, _malformed_input] * 2,
    _long_refutation,
]
