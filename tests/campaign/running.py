"""From a problem's number to its verdict, for a range of numbers."""

import os
from random import Random
from time import process_time

from random_expressions import random_case

from campaign.configurations import (
    CONFIGURATIONS,
    ON_BARE_MODELS,
    ON_EXPRESSIONS,
    configuration_for,
)
from campaign.judging import judge
from campaign.problems import campaign_puzzle, medium_model, stiff_puzzle, variants_of
from campaign.tally import Tally
from kenmodel.testing import VARIANTS

SECONDS = 5
TOTAL = ("all", "all")
REQUIRED = [
    *[("configuration", each.name) for each in CONFIGURATIONS],
    *[("variant", name) for name in ("classic", "mixture", *VARIANTS)],
]


def case(number, kind="puzzles"):
    """The problem with this number, and the configuration that it goes to."""
    if kind == "models":
        return medium_model(Random(number)), ON_BARE_MODELS
    if kind == "expressions":
        random, configuration = Random(number), ON_EXPRESSIONS[number % len(ON_EXPRESSIONS)]
        wide = configuration.name not in ("csp", "constraint") and random.random() < 0.1
        depth = random.randint(1, 2 if wide else 3)
        return random_case(random, depth, wide=wide, objective=random.random() < 0.5), configuration
    random, configuration = Random(number), configuration_for(number)
    (size,) = random.choices(range(1, len(configuration.sizes) + 1), configuration.sizes)
    return (stiff_puzzle if configuration.stiff else campaign_puzzle)(random, size), configuration


def run(numbers, kind="puzzles"):
    tally = Tally()
    for number in sorted(numbers, key=configuration_for):  # Like after like is quicker.
        started = _cpu_seconds()
        problem, configuration = case(number, kind)
        outcome, fault, conflicts = judge(problem, configuration, SECONDS)
        if fault:
            tally.faults[number] = fault
        rows, size = [("backend", configuration.name.partition(":")[0])], None
        if kind == "puzzles":
            rows, size = rows + _rows(problem, configuration), len(problem.digits)
        tally.record([TOTAL, *rows], size, outcome, conflicts, _cpu_seconds() - started)
    return tally


def _rows(puzzle, configuration):
    variants = variants_of(puzzle) or ["classic"]
    return [
        ("configuration", configuration.name),
        *[("variant", name) for name in variants + ["mixture"] * (len(variants) > 1)],
    ]


def _cpu_seconds():
    times = os.times()
    return process_time() + times.children_user + times.children_system
