"""Which backends suit a model, for `auto`. The rules come from `benchmarks/modelling.py`."""

from kenmodel.model import AllDifferent, Model, Var
from kenmodel.model.constraints import Intension

_SMALL_DOMAIN = 64
_SHORT = 10
_OWN_PROPAGATORS = frozenset({"circuit", "cumulative"})


def preferences(model: Model) -> list[str]:
    """The backends to try before `native`.

    That is quickest on small domains, under short constraints or all-differents. CP-SAT has
    intervals, a linear relaxation, and propagators for tours and schedules.
    """
    if max(map(len, model.domains), default=0) > _SMALL_DOMAIN:
        return ["cpsat", "sat"]
    return ["cpsat"] if model.objective or _has_work_for_cpsat(model) else []


def _has_work_for_cpsat(model: Model) -> bool:
    distinct: set[Var] = set()
    in_long: set[Var] = set()
    for constraint in model.constraints:
        if isinstance(constraint, AllDifferent):
            distinct.update(constraint.variables)
        elif isinstance(constraint, Intension):
            formula = constraint.formula
            if not _OWN_PROPAGATORS.isdisjoint([node.sign for node in formula.nodes]):
                return True
            if formula.root.sign == "all_different":
                distinct.update(constraint.variables)
            elif len(constraint.variables) > _SHORT:
                in_long.update(constraint.variables)
    return not in_long <= distinct
