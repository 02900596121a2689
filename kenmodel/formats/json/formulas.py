"""An expression in JSON: a flat list of nodes, of which the last is the result.

A node is `["variable", NAME]`, `["number", N]`, `["truth", BOOLEAN]`, or `[SIGN, OPERANDS]`, whose
operands are the positions of earlier nodes. Some signs have a third item, such as a power.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from kenmodel._support.wording import counted
from kenmodel.errors import Unsupported
from kenmodel.formats.json.numbers import numbers_to_json, read_number, read_numbers
from kenmodel.formats.json.values import Place, RecordError, expected, place_name, read_list
from kenmodel.model import Expression
from kenmodel.model.expressions import operand
from kenmodel.model.formula import Formula
from kenmodel.model.operators import COMPARISONS

FindTerm = Callable[[object, Place], Expression]

_LEAVES = ("variable", "number", "truth")
_LOGICAL = ("&", "|", "^", "~", "implies")
_EXACTLY = {
    **dict.fromkeys(["+", "-", "*", "//", "%", *sorted(COMPARISONS), "^", "implies"], 2),
    **dict.fromkeys(["neg", "abs", "~", "**", "isin"], 1),
}
_AT_LEAST = {
    **dict.fromkeys(["&", "|", "minimum", "maximum", "count", "element", "cumulative"], 1),
    **dict.fromkeys(["all_different", "circuit", "table", "lex_less"], 0),
}
SIGNS = (*_LEAVES, *_EXACTLY, *_AT_LEAST)
_THIRD_ITEM = {
    "**": "POWER",
    "isin": "VALUES",
    "element": "SHAPE",
    "table": "ROWS",
    "lex_less": "LENGTH",
}


def formula_to_json(formula: Formula, names: Sequence[str]) -> list[list[Any]]:
    """`names` are those of the formula's arguments."""
    nodes: list[list[Any]] = []
    for sign, operands, value in formula.nodes:
        if sign not in SIGNS:
            raise Unsupported(f"a compiled model, which holds {sign!r}, cannot be saved.")
        if sign in _LEAVES:
            nodes.append([sign, names[value] if sign == "variable" else numbers_to_json(value)])
        else:
            third = [numbers_to_json(value)] if sign in _THIRD_ITEM else []
            nodes.append([sign, list(operands), *third])
    return nodes


def read_expression(value: object, place: Place, term: FindTerm) -> Expression:
    """The reverse of `formula_to_json`."""
    if not isinstance(value, list) or not value:
        raise expected("a list of one or more nodes", value, place)
    made: list[Expression] = []
    used = {len(value) - 1}
    for at, node in enumerate(value):
        here = (*place, at)
        sign = _sign(node, here)
        if sign in _LEAVES:
            made.append(_leaf(sign, node[1], (*here, 1), term))
        else:
            positions = read_numbers(node[1], (*here, 1))
            operands = _operands(sign, positions, made, here)
            third = _third_item(sign, node[2], len(operands), here) if node[2:] else None
            made.append(Expression(sign, operands, third))
            used.update(positions)
    if len(used) < len(value):
        unused = min(set(range(len(value))) - used)
        raise _fault("no later node uses this one. The last node is the result", (*place, unused))
    return made[-1]


def _sign(node: Any, place: Place) -> str:
    if not isinstance(node, list) or not node:
        raise expected('a node, such as ["+", [0, 1]]', node, place)
    if (sign := node[0]) not in SIGNS:
        raise expected(f"one of {' '.join(SIGNS)}", sign, (*place, 0))
    if len(node) != 2 + (sign in _THIRD_ITEM):
        items = ["VALUE" if sign in _LEAVES else "OPERANDS", _THIRD_ITEM.get(sign)]
        raise expected(f'["{sign}", {", ".join(filter(None, items))}]', node, place)
    return str(sign)


def _leaf(sign: str, value: object, place: Place, term: FindTerm) -> Expression:
    if sign == "variable":
        return term(value, place)
    if sign == "truth" and not isinstance(value, bool):
        raise expected("true or false", value, place)
    return operand(value if sign == "truth" else read_number(value, place))


def _operands(
    sign: str, positions: tuple[int, ...], earlier: list[Expression], place: Place
) -> tuple[Expression, ...]:
    count = len(positions)
    if count != _EXACTLY.get(sign, count):
        raise _fault(f"{sign} takes {counted(_EXACTLY[sign], 'operand')}, not {count}", place)
    if count < _AT_LEAST.get(sign, 0):
        raise _fault(f"{sign} takes at least one operand", place)
    if sign == "cumulative" and count % 3 != 1:
        raise _fault("cumulative takes three operands a task, and then the capacity", place)
    for at, position in enumerate(positions):
        if not 0 <= position < len(earlier):
            raise expected("the position of an earlier node, from 0", position, (*place, 1, at))
        if sign in _LOGICAL and not earlier[position].is_condition:
            raise _fault(f"{sign} takes conditions, and node {position} is a number", place)
    return tuple([earlier[position] for position in positions])


def _third_item(sign: str, value: object, count: int, node: Place) -> object:
    """What the operator holds besides its `count` operands."""
    place = (*node, 2)
    match sign:
        case "isin":
            return tuple(sorted(set(read_numbers(value, place))))
        case "table":
            rows = read_list(read_numbers, value, place)
            for at, row in enumerate(rows):
                if len(row) != count:
                    raise expected(f"a list of {count}, one an operand", row, (*place, at))
            return tuple(rows)
        case "element":
            shape = read_numbers(value, place)
            if min(shape, default=-1) < 0 or prod(shape) + len(shape) != count:
                cause = "element takes the items of its shape, and then a position for each axis"
                raise _fault(cause, node)
            return shape
    number = read_number(value, place)
    if sign == "**" and number < 0:
        raise expected("a power from 0", number, place)
    if sign == "lex_less" and not 0 <= number <= count:
        raise expected(f"the length of the first list, from 0 to {count}", number, place)
    return number


def _fault(cause: str, place: Place) -> RecordError:
    return RecordError(f"{place_name(place)}: {cause}.", place)
