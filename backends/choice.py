"""Which backends suit a model, for `auto`. The rules come from `benchmarks/modelling.py`."""

from math import log10

from kenmodel.model import AllDifferent, Model, Var
from kenmodel.model.constraints import Intension
from kenmodel.model.formula import Formula

_SMALL_DOMAIN = 64
_DIGITS_OF_A_TINY_SPACE = 5
_PROPAGATED = frozenset({"circuit", "cumulative", "element"})


def preferences(model: Model) -> list[str]:
    """The backends to try before `native`.

    That is quickest where the variables are few-valued and all different, as in a puzzle, and it
    spares a tiny model the loading of OR-Tools. CP-SAT has intervals, arithmetic and propagators
    for tours, schedules and elements. It can also count, where clause learning cannot.
    """
    sizes = [*map(len, model.domains)]
    if max(sizes, default=0) > _SMALL_DOMAIN:
        return ["cpsat", "sat"]
    if model.objective:
        return ["cpsat"]
    expressions = [each for each in model.constraints if isinstance(each, Intension)]
    if not expressions or sum(log10(size or 1) for size in sizes) <= _DIGITS_OF_A_TINY_SPACE:
        return []
    is_bulky = any(_flattens_badly(each.formula) for each in expressions if each.variables[2:])
    return ["cpsat"] if is_bulky or not is_puzzle_like(model) else []


def is_puzzle_like(model: Model) -> bool:
    """Whether every variable is in an all-different."""
    distinct: set[Var] = set()
    for constraint in model.constraints:
        is_stated = (
            isinstance(constraint, Intension) and constraint.formula.root.sign == "all_different"
        )
        if is_stated or isinstance(constraint, AllDifferent):
            distinct.update(constraint.variables)
    return len(distinct) == len(model.domains)


def _flattens_badly(formula: Formula) -> bool:
    """Whether it is a tour, a schedule or an element, or mixes sums with products of variables."""
    nodes = formula.nodes
    signs = {node.sign for node in nodes}
    is_nonlinear = any(
        sign == "**" or all(nodes[each].sign != "number" for each in operands)
        for sign, operands, _ in nodes
        if sign in ("*", "//", "%", "**")
    )
    return bool(signs & _PROPAGATED or (is_nonlinear and signs & {"+", "-"}))
