"""Puts the process in the same state before each run, so that no run gains from an earlier one.

Code is loaded beforehand, since that is no cost of a search. Caches are emptied, since filling
them is.
"""

import gc
import sys
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pkgutil import walk_packages

from kenmodel import compiler
from kenmodel.backends.base import Backend, name_of
from kenmodel.benchmarking.boards import random_board
from kenmodel.errors import InputError
from kenmodel.model import Model
from kenmodel.model.constraints import Intension
from kenmodel.puzzle import Puzzle
from kenmodel.solving.compare import attempt

_WARM_UP_SECONDS = 0.5
_SOLVING_PACKAGES = tuple(
    f"kenmodel.{name}." for name in ("model", "compiler", "rules", "puzzle", "backends.csp")
)
_warm: set[tuple[str, type]] = set()


def reset_for(problem: Puzzle | Model, solver: Backend) -> None:
    """Get ready to time the solver on the problem."""
    if (name_of(solver), type(problem)) not in _warm:
        _warm.add((name_of(solver), type(problem)))
        _warm_up(solver, _small_model() if isinstance(problem, Model) else random_board(3))
    _fill_own_caches(problem)
    empty_caches()
    gc.collect()  # The last run's garbage must not be charged to this one.
    gc.freeze()  # Or each collection would walk every puzzle and result of the plan.


def _warm_up(solver: Backend, problem: Puzzle | Model) -> None:
    for module in walk_packages(compiler.__path__, f"{compiler.__name__}."):
        import_module(module.name)
    with suppress(InputError):
        attempt(problem, solver, 1, _WARM_UP_SECONDS)


def _small_model() -> Model:
    model = Model.of({"x": range(3), "y": range(3)})
    x, y = model.terms()
    return model.with_constraints(x * y == 2, x < y)


def _fill_own_caches(problem: Puzzle | Model) -> None:
    """Compute what the problem keeps about itself, which counts as reading it."""
    constraints = problem.constraints if isinstance(problem, Model) else ()
    for owner in problem, *[each.formula for each in constraints if isinstance(each, Intension)]:
        for name, member in vars(type(owner)).items():
            if isinstance(member, cached_property):
                getattr(owner, name)


def empty_caches() -> None:
    """Forget all that earlier solves have lowered, tabulated or compiled."""
    for name, module in [*sys.modules.items()]:
        if name.startswith(_SOLVING_PACKAGES):
            for member in [*vars(module).values()]:
                if hasattr(type(member), "cache_clear"):
                    member.cache_clear()
