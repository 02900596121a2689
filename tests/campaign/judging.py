"""Solves one problem with `native` and another configuration, and compares the solution sets."""

import traceback
from dataclasses import replace
from typing import NamedTuple

from random_expressions import Case

import kenmodel
from kenmodel.solving.compare import false_claims
from kenmodel.testing import brute_force

WHOLE_SETS = ("none", "unique", "several")
COMPARED = (*WHOLE_SETS, "capped")
OUTCOMES = (*COMPARED, "refused", "timed out", "gave up", "wrong")


class Verdict(NamedTuple):
    outcome: str
    fault: str | None = None
    conflicts: int = 0
    """How many `native` met, if the two were compared."""


def judge(problem, configuration, seconds):
    """A set is "capped" when both reach the limit. Only local search may give up."""
    try:
        if isinstance(problem, Case):
            problem, results = problem.model, _solve_and_evaluate(problem, configuration, seconds)
        else:
            results = _solve_both(problem, configuration, seconds)
    except kenmodel.Unsupported:
        return Verdict("refused")
    except Exception:
        return Verdict("wrong", traceback.format_exc())
    if faults := [fault.text for fault in false_claims(problem, results)]:
        return Verdict("wrong", " ".join(faults))
    for result in results:
        if result.timed_out:
            return Verdict("timed out")
        if result.reason and "min-conflicts" in result.backend:
            return Verdict("gave up")
        if result.reason:
            return Verdict("wrong", f"{result.backend} stopped: {result.reason}")
    whole = all(result.exhausted for result in results)
    outcome = WHOLE_SETS[min(results[0].count, 2)] if whole else "capped"
    return Verdict(outcome, None, results[0].stats.get("conflicts", 0))


def _solve_and_evaluate(case, configuration, seconds):
    found, best = tuple(case.solutions), case.objective
    plain = kenmodel.Result(
        "Python", found, len(found), True, {}, objective=best, optimal=best is not None
    )
    return plain, kenmodel.solve(case.model, configuration.backend(), limit=None, timeout=seconds)


def _solve_both(problem, configuration, seconds):
    limits = {"limit": configuration.limit, "timeout": seconds}
    native = kenmodel.solve(problem, "native", **limits)
    if configuration.name == "brute force":
        found = tuple(brute_force(problem))
        return native, kenmodel.Result(configuration.name, found, len(found), True, {})
    other = kenmodel.solve(problem, configuration.backend(), **limits)
    return native, replace(other, backend=configuration.name)
