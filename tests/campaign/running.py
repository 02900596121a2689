"""From a problem's number to its verdict, for a range of numbers."""

import os
from random import Random
from time import process_time

from campaign.configurations import CONFIGURATIONS, ON_BARE_MODELS, configuration_for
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


def case(number, models=False):
    """The problem with this number, and the configuration that it goes to."""
    if models:
        return medium_model(Random(number)), ON_BARE_MODELS
    random, configuration = Random(number), configuration_for(number)
    (size,) = random.choices(range(1, len(configuration.sizes) + 1), configuration.sizes)
    return (stiff_puzzle if configuration.stiff else campaign_puzzle)(random, size), configuration


def run(numbers, models=False):
    tally = Tally()
    for number in sorted(numbers, key=configuration_for):  # Like after like is quicker.
        started = _cpu_seconds()
        problem, configuration = case(number, models)
        outcome, fault, conflicts = judge(problem, configuration, SECONDS)
        if fault:
            tally.faults[number] = fault
        rows, size = ([], None) if models else (_rows(problem, configuration), len(problem.digits))
        tally.record([TOTAL, *rows], size, outcome, conflicts, _cpu_seconds() - started)
    return tally


def _rows(puzzle, configuration):
    variants = variants_of(puzzle) or ["classic"]
    return [
        ("backend", configuration.name.partition(":")[0]),
        ("configuration", configuration.name),
        *[("variant", name) for name in variants + ["mixture"] * (len(variants) > 1)],
    ]


def _cpu_seconds():
    times = os.times()
    return process_time() + times.children_user + times.children_system
