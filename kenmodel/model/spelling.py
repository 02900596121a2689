"""Formulas and numbers as text, in Python's spelling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod

from kenmodel.model.formula import Formula, Node
from kenmodel.model.operators import COMPARISONS

_TIGHTEST = 9
_BINDING = dict.fromkeys(COMPARISONS, 1) | {"|": 2, "^": 3, "&": 4, "+": 5, "-": 5, "sum": 5}
_BINDING |= {"*": 6, "//": 6, "%": 6, "neg": 7, "~": 7, "**": 8}
_LONGEST, _BRIEF = 1_000_000, 100

Token = str | int
"""Text, or the place of a node that has yet to be spelt."""


@dataclass(frozen=True, slots=True)
class Statement:
    """A condition as its user wrote it. It is the origin of its constraint."""

    formula: Formula
    names: tuple[str, ...]

    def __repr__(self) -> str:
        return spelt(self.formula, self.names, brief=True)


def literal(value: object) -> str:
    """Like `repr`, which refuses an integer of over 4,300 digits."""
    if type(value) is tuple:
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if type(value) is int and value.bit_length() > 2000:
        from decimal import Decimal

        return f"{Decimal(value):f}"
    return repr(value)


def spelt(formula: Formula, names: Sequence[str], *, brief: bool = False) -> str:
    """The text, with only the brackets that Python needs. `brief` cuts it to suit a message."""
    most = _BRIEF if brief else _LONGEST
    words: list[str] = []
    stack: list[Token] = [len(formula.nodes) - 1]
    length = 0
    while stack and length <= most:
        if isinstance(token := stack.pop(), str):
            words.append(token)
            length += len(token)
        else:
            stack += reversed(_tokens(formula.nodes[token], formula.nodes, names))
    return "".join(words) if length <= most else "".join(words)[:most] + "…"


def _tokens(node: Node, nodes: Sequence[Node], names: Sequence[str]) -> list[Token]:
    def bound(place: int, binding: int) -> list[Token]:
        sign, _, value = nodes[place]
        own = _BINDING.get("neg" if sign == "number" and value < 0 else sign, _TIGHTEST)
        return [place] if own >= binding else ["(", place, ")"]

    sign, operands, value = node
    match sign:
        case "number" | "truth":
            return [literal(value)]
        case "variable":
            return [names[value]]
        case "neg" | "~":
            return ["-" if sign == "neg" else "~", *bound(operands[0], _TIGHTEST)]
        case "**":
            return [*bound(operands[0], _TIGHTEST), f" ** {value}"]
        case "implies":
            return [*bound(operands[0], _TIGHTEST), ".implies(", operands[1], ")"]
        case "isin":
            return [*bound(operands[0], _TIGHTEST), f".isin([{', '.join(map(literal, value))}])"]
        case "sum":
            terms = zip(value[0], operands, strict=True)
            multiples: Iterable[list[Token]] = (
                [f"{literal(n)} * ", *bound(each, _BINDING["neg"])] for n, each in terms
            )
            return _joined([*multiples, [literal(value[1])]], " + ")
        case _ if sign in _BINDING:
            first = bound(operands[0], _BINDING[sign] + (sign in COMPARISONS))
            others = [bound(each, _BINDING[sign] + 1) for each in operands[1:]]
            return _joined([first, *others], f" {sign} ")
    return [f"{sign}(", *_joined(_arguments(node), ", "), ")"]


def _arguments(call: Node) -> list[list[Token]]:
    sign, operands, value = call
    match sign:
        case "count":
            return [_listed(operands[:-1]), [operands[-1]]]
        case "element":
            size = prod(value)
            return [_nested(operands[:size], value), _listed(operands[size:])[1:-1]]
        case "table":
            return [_listed(operands), [f"[{', '.join(map(literal, value))}]"]]
        case "lex_less":
            return [_listed(operands[:value]), _listed(operands[value:])]
        case "cumulative":
            return [*[_listed(operands[part:-1:3]) for part in range(3)], [operands[-1]]]
        case "circuit":
            return [_listed(operands)]
        case "all_different" | "minimum" | "maximum" if not operands:
            return [["[]"]]
    return [[each] for each in operands]


def _nested(items: Sequence[int], shape: Sequence[int]) -> list[Token]:
    if len(shape) == 1:
        return _listed(items)
    size = prod(shape[1:])
    rows = [_nested(items[row * size : (row + 1) * size], shape[1:]) for row in range(shape[0])]
    return ["[", *_joined(rows, ", "), "]"]


def _listed(places: Iterable[int]) -> list[Token]:
    return ["[", *_joined(([each] for each in places), ", "), "]"]


def _joined(parts: Iterable[list[Token]], separator: str) -> list[Token]:
    return [token for part in parts for token in (separator, *part)][1:]
