"""An expression's value on plain integers. This defines it, and checks every flattening."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kenmodel.errors import InputError

if TYPE_CHECKING:
    from kenmodel.model.expressions import Expression

_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "neg": operator.neg,
    "abs": abs,
    "minimum": lambda *items: min(items),
    "maximum": lambda *items: max(items),
    "count": lambda *items: items[:-1].count(items[-1]),
    "element": lambda *items: items[:-1][items[-1]],
}
CONDITIONS: dict[str, Callable[..., Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "&": operator.and_,
    "|": operator.or_,
    "~": operator.not_,
    "implies": lambda premise, conclusion: not premise or conclusion,
    "all_different": lambda *items: len(set(items)) == len(items),
}


def bottom_up(
    root: "Expression",
    below: Callable[["Expression"], Sequence["Expression"]] = operator.attrgetter("operands"),
) -> list["Expression"]:
    """Each node once, after those below it, and otherwise from left to right."""
    done: dict[int, Expression] = {}
    stack = [root]
    while stack:
        if waiting := [each for each in below(stack[-1]) if id(each) not in done]:
            stack += reversed(waiting)
        else:
            node = stack.pop()
            done.setdefault(id(node), node)
    return list(done.values())


def evaluated(nodes: Sequence["Expression"], values: Mapping[str, int]) -> int | None:
    """The last node's value. An undefined number is None, and makes its comparison false."""
    found: dict[int, int | None] = {}
    for node in nodes:
        operands = [found[id(each)] for each in node.operands]
        if node.sign == "variable":
            if node.value[0] not in values:
                raise InputError(f"{node} has no value.")
            value: int | None = values[node.value[0]]
        elif node.sign == "number":
            value = node.value
        elif node.sign in CONDITIONS:
            value = None not in operands and bool(CONDITIONS[node.sign](*operands))
        else:
            try:
                value = None if None in operands else _NUMBERS[node.sign](*operands)
            except (ZeroDivisionError, IndexError):
                value = None
        found[id(node)] = value
    return value
