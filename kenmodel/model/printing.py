"""Expressions and constraints as mathematics, in Python's spelling."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Union

from kenmodel.model.constraints import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Predicate,
    Product,
    Table,
    Var,
    WeightedSum,
)

if TYPE_CHECKING:
    from kenmodel.model.expressions import Expression

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_TIGHTEST = 7
_BINDING = dict.fromkeys(COMPARISONS, 1) | {"|": 2, "&": 3, "+": 4, "-": 4}
_BINDING |= {"*": 5, "//": 5, "%": 5, "neg": 6, "~": 6}
_MOST_ROWS_SHOWN = 4

Token = Union[str, "Expression"]


def spelt(root: "Expression", most: int) -> str:
    """The text, with only the brackets that Python needs, cut off after `most` characters."""
    words: list[str] = []
    stack: list[Token] = [root]
    length = 0
    while stack and length <= most:
        if isinstance(token := stack.pop(), str):
            words.append(token)
            length += len(token)
        else:
            stack += reversed(_tokens(token))
    return "".join(words) if length <= most else "".join(words)[:most] + "…"


def _tokens(node: "Expression") -> list[Token]:
    sign, operands = node.sign, node.operands
    match sign:
        case "number":
            return [str(node.value)]
        case "variable":
            return [node.value[0]]
        case "neg" | "~":
            return ["-" if sign == "neg" else "~", *_bound(operands[0], _TIGHTEST)]
        case "implies":
            return [*_bound(operands[0], _TIGHTEST), ".implies(", operands[1], ")"]
        case "count" | "element":
            return [f"{sign}([", *_listed(operands[:-1]), "], ", operands[-1], ")"]
        case _ if sign in _BINDING:
            binding = _BINDING[sign]
            left = _bound(operands[0], binding + (sign in COMPARISONS))
            return [*left, f" {sign} ", *_bound(operands[1], binding + 1)]
    return [f"{sign}(", *_listed(operands), ")"]


def _bound(node: "Expression", binding: int) -> list[Token]:
    return [node] if _BINDING.get(node.sign, _TIGHTEST) >= binding else ["(", node, ")"]


def _listed(nodes: Iterable["Expression"]) -> list[Token]:
    return [token for node in nodes for token in (", ", node)][1:]


def described(constraint: Constraint, name: Callable[[Var], str]) -> str:
    """One of the nine kinds, with each variable by its name."""
    listed = ", ".join(map(name, constraint.variables))
    match constraint:
        case AllDifferent():
            return f"all_different({listed})"
        case Linear(variables, coefficients):
            terms = zip(coefficients, map(name, variables), strict=True)
            return _compared(terms, constraint)
        case WeightedSum(variables, weights):
            pairs = zip(variables, weights, strict=True)
            tests = ((weight, f"({name(v)} == {x})") for v, each in pairs for x, weight in each)
            return _compared(tests, constraint)
        case Product(numerators, target, denominators):
            above = " * ".join(map(name, numerators)) or "1"
            return " / ".join([above, *map(name, denominators)]) + f" == {target}"
        case Fold(_, start, step, accepted):
            ends = ", ".join(sorted(map(repr, accepted)))
            return f"reduce({_name_of(step)}, [{listed}], {start!r}) in {{{ends}}}"
        case Predicate(_, function):
            return f"{_name_of(function)}({listed})"
        case Table(_, rows):
            shown = [*map(str, rows[:_MOST_ROWS_SHOWN]), *["…"][: len(rows) > _MOST_ROWS_SHOWN]]
            return f"({listed}) in [{', '.join(shown)}]"
        case AnyOf(parts):
            return " | ".join(f"({described(part, name)})" for part in parts) or "False"
        case AllOf(parts):
            return " & ".join(f"({described(part, name)})" for part in parts) or "True"


def described_domain(domain: Sequence[int]) -> str:
    if len(domain) > 2 and domain[-1] - domain[0] == len(domain) - 1:
        return f"{domain[0]}..{domain[-1]}"
    return f"{{{', '.join(map(str, domain))}}}"


def _compared(terms: Iterable[tuple[int, str]], constraint: Linear | WeightedSum) -> str:
    relation = "==" if constraint.relation == "=" else constraint.relation
    return f"{signed_sum(terms) or 0} {relation} {constraint.constant}"


def signed_sum(terms: Iterable[tuple[int, str]]) -> str:
    """Such as `x - 2 * y`."""
    signed = [f"{'+-'[n < 0]} {x if abs(n) == 1 else f'{abs(n)} * {x}'}" for n, x in terms]
    return " ".join(signed).removeprefix("+ ")


def _name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "function"
