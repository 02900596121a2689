"""What one formula compiles to, whichever variables it is about. Those of one shape share it."""

from typing import NamedTuple

from kenmodel._support.caching import Cache
from kenmodel._support.deadline import Deadline
from kenmodel.compiler.builder import Builder
from kenmodel.compiler.flattening import KEPT_GLOBALS, REQUIRED_GLOBALS, as_form, as_test
from kenmodel.compiler.forms import Form, form_of
from kenmodel.compiler.normal_form import normalized
from kenmodel.compiler.target import Limits, Target
from kenmodel.model import AllDifferent, AnyOf, Constraint, Domain, Var
from kenmodel.model.constraints import Intension, flattened
from kenmodel.model.formula import Formula, Node
from kenmodel.model.operators import COMPARISONS, Interval

_LONGEST_KEPT = 300


class Template(NamedTuple):
    """Its variables are the formula's arguments, and then auxiliary ones."""

    domains: tuple[Domain, ...]
    """Those of the auxiliary variables."""
    constraints: tuple[Constraint, ...]
    number: tuple[tuple[Var, ...], Formula] | None = None
    """If the formula is a number, the variables and the formula that now give it."""


_templates: Cache[Template] = Cache(4096)


def template_of(
    formula: Formula,
    domains: tuple[Domain, ...],
    target: Target,
    is_required: bool,
    deadline: Deadline,
) -> Template:
    """Compile a required condition, or else a number, whose arguments have these domains."""
    key = formula, domains, target, is_required
    if (template := _templates.get(key)) is None:
        template = _kept(*key, deadline) or _flattened(*key, deadline)
        if len(formula.nodes) <= _LONGEST_KEPT:
            _templates.put(key, template)
    return template


def _kept(
    formula: Formula,
    domains: tuple[Domain, ...],
    target: Target,
    is_required: bool,
    deadline: Deadline,
) -> Template | None:
    """The normal form, if the target takes expressions and can hold this one's numbers."""
    if Intension not in target.accepts:
        return None
    intervals = [(domain[0], domain[-1]) for domain in domains]
    normal, arguments = normalized(
        formula, intervals, deadline, is_required=is_required, at_top=target.global_constraints
    )
    if target.limits and not _fits(normal, [intervals[each] for each in arguments], target.limits):
        return None
    *leaves, root = normal.nodes
    if not is_required:
        return Template((), (), (arguments, normal))
    if root.sign == "truth":
        return Template((), () if root.value else (AnyOf(()),))
    if root.sign == "all_different" and all(leaf.sign == "variable" for leaf in leaves):
        variables = tuple([arguments[leaves[each].value] for each in root.operands])
        return Template((), (AllDifferent(variables),))
    return Template((), (Intension(arguments, normal),))


def _fits(normal: Formula, intervals: list[Interval], limits: Limits) -> bool:
    """A sum that is only compared needs no variable, and solvers total it in 64 bits."""
    nodes = normal.nodes
    sizes = [max(map(abs, each or ())) for each in normal.bounds_of_nodes(intervals)]
    held = {each for node in nodes if node.sign not in COMPARISONS for each in node.operands}
    held.add(len(nodes) - 1)
    for place, (sign, operands, value) in enumerate(nodes):
        if sign == "sum":
            total = sum(abs(n) * sizes[each] for n, each in zip(value[0], operands, strict=True))
            if total > limits.total or max(map(abs, (*value[0], value[1]))) > limits.number:
                return False
        if (sign != "sum" or place in held) and sizes[place] > limits.number:
            return False
    return True


def _flattened(
    formula: Formula,
    domains: tuple[Domain, ...],
    target: Target,
    is_required: bool,
    deadline: Deadline,
) -> Template:
    builder = Builder(domains, target, deadline)
    intervals = [(domain[0], domain[-1]) for domain in domains]
    normal, arguments = normalized(
        formula,
        intervals,
        deadline,
        is_required=is_required,
        at_top=REQUIRED_GLOBALS,
        anywhere=KEPT_GLOBALS,
    )
    forms, number = [*map(form_of, arguments)], None
    if is_required:
        builder.define(as_test(normal, forms, builder))
    else:
        number = _as_sum(builder.linear(as_form(normal, forms, builder)))
    constraints = tuple(flattened(builder.definitions))
    return Template(tuple(builder.domains[len(domains) :]), constraints, number)


def _as_sum(form: Form) -> tuple[tuple[Var, ...], Formula]:
    if not form.terms:
        return (), Formula((Node("number", (), form.constant),))
    places = tuple(range(len(form.terms)))
    total = Node("sum", places, (tuple(form.terms.values()), form.constant))
    return form.scope, Formula((*[Node("variable", (), at) for at in places], total))
