"""What `native` is compared with, how often, and on how large a puzzle."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from kenmodel.backends import external, mip, sat
from kenmodel.backends.csp.encodings import ENCODINGS
from kenmodel.backends.registry import find_backend
from kenmodel.compiler.encodings.cnf import CnfEncoding
from kenmodel.compiler.encodings.languages.lp import LP
from kenmodel.compiler.encodings.languages.mps import FIXED_MPS
from kenmodel.compiler.encodings.linear import LinearEncoding

# `external` writes neither of these, so glpsol is told by hand how to read them.
_FURTHER_LANGUAGES = {
    "external:glpsol on lp": (LP, "--lp"),
    "external:glpsol on mps-fixed": (FIXED_MPS, "--mps"),
}

# How often each size comes up, from 1×1. On small puzzles, whole solution sets can be compared.
_TO_3 = (5, 400, 595)
_TO_4 = (5, 80, 815, 100)
_TO_6 = (5, 80, 755, 150, 7, 3)
_TO_9 = (5, 45, 450, 300, 80, 60, 25, 15, 20)
_FROM_6 = (0, 0, 0, 0, 0, 40, 25, 15, 10, 5, 3, 2)
_STIFF = (0, 0, 0, 0, 0, 0, 1)


class Configuration(NamedTuple):
    name: str
    share: int = 1
    """How many puzzles it gets in each turn of the rota. The dearer it is, the fewer."""
    sizes: tuple[int, ...] = _TO_6
    limit: int | None = 16
    """Solution sets are cut off here."""
    stiff: bool = False
    """Whether its puzzles are of the kind that makes `native` learn, forget and dive."""

    def backend(self):
        if self.name not in _FURTHER_LANGUAGES:
            return find_backend(self.name)
        language, flag = _FURTHER_LANGUAGES[self.name]
        glpsol = find_backend("external:glpsol,tighten=no")
        convention = glpsol.convention._replace(language=language, before=(flag,))
        return replace(glpsol, convention=convention)


def _sat():
    """Tightening solves most small puzzles outright, so an encoding is tried without it."""
    yield Configuration("sat", 200, _TO_9)
    for amo, cages in product(*CnfEncoding.CHOICES.values()):
        yield Configuration(f"sat:amo={amo},cages={cages},tighten=no", 100)
    for cages in CnfEncoding.CHOICES["cages"][1:]:
        yield Configuration(f"sat:cages={cages}", 50, _TO_9)
    for solver, can in sat.SOLVERS.items():
        in_process = can.interrupt or can.conflict_budget
        yield Configuration(f"sat:{solver},tighten=no", 50 if in_process else 1, _TO_9)


def _or_tools():
    yield Configuration("cpsat", 100, _TO_9)
    yield Configuration("cpsat:threads=2,seed=1", 40, limit=2)  # It may then solve one by one.
    yield Configuration("mip", 40, limit=6)
    for (solver, engine), cages in product(mip.SOLVERS.items(), LinearEncoding.CHOICES["cages"]):
        share = 40 if engine.interruptible else 1
        yield Configuration(f"mip:{solver},cages={cages},tighten=no", share, limit=6)


def _csp():
    for encoding in ENCODINGS:
        yield Configuration(f"csp:mac+mrv,{encoding}", 200)
        for options in (
            *("bt", "bt+mrv", "fc", "fc+mrv", "mac"),
            "bt+mrv,backjumping",
            "fc,variable_order=dom/wdeg,backjumping",
            "mac,variable_order=mrv+degree,value_order=lcv",
            "mac+mrv,inference=residual,backjumping",
        ):
            yield Configuration(f"csp:{options},{encoding}", 70, _TO_4)
        yield Configuration(f"csp:min-conflicts,{encoding},steps=20", 40, _TO_3, limit=1)
    yield Configuration("csp:min-conflicts+swaps,steps=20", 40, _TO_4, limit=1)


def _outside_programs():
    names = [f"external:{program},tighten=no" for program in external.PROGRAMS]
    for name in (*names, *_FURTHER_LANGUAGES):
        yield Configuration(name, 2, (0, 5, 40, 40, 10, 5), limit=4)


CONFIGURATIONS = [
    Configuration("brute force", 3000, (5, 100, 865, 30), limit=None),  # It alone needs no model.
    Configuration("constraint", 9000, (5, 80, 790, 120, 5)),
    Configuration("sat", 18_000, _FROM_6, limit=6),
    Configuration("cpsat", 200, _FROM_6, limit=6),
    Configuration("sat", 2_400, _STIFF, limit=64, stiff=True),
    *_sat(),
    *_or_tools(),
    *_csp(),
    *_outside_programs(),
]
ON_BARE_MODELS = Configuration("sat", limit=600)
# The backends that try each value get no wide domains.
ON_EXPRESSIONS = [
    *[Configuration(name, limit=None) for name in ("native", "sat", "cpsat", "csp", "constraint")]
    * 6,
    *[Configuration(name, limit=None) for name in ("mip", "sat:cages=adder,tighten=no")],
]

# Each configuration's turns are evenly spread, and the first turns of all come first.
_TURNS = [(turn / each.share, each) for each in CONFIGURATIONS for turn in range(each.share)]
_ROTA = [each for _, each in sorted(_TURNS)]


def configuration_for(number):
    return _ROTA[number % len(_ROTA)]
