"""Rewrites a formula into the few operators that solvers have, with the meaning that they give.

In the normal form:

- The signs are variable, number, truth, sum, `*`, `//`, `%`, abs, minimum, maximum, element, the
  comparisons, `&`, `|`, `~`, implies, and the global constraints that were asked for.
- Nothing is undefined. A zero divisor or a stray position is replaced by a harmless one, and the
  test for it joins the nearest condition (Frisch and Stuckey's relational semantics).
- A dividend is at least 0 and a divisor at least 1, so rounding down and truncating agree.
- An element has one position, which takes the whole range of its items from 0.
- The operands of `&`, `|`, `~` and implies are conditions. Elsewhere a condition counts as 0 or 1.
- Whatever is constant is a number or a truth, and a truth is nobody's operand.
- Equal subexpressions are one node.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any

from kenmodel._support.deadline import Deadline
from kenmodel.model.expressions import Expression, Variable, operand, term
from kenmodel.model.formula import Formula, Node, extracted, new_node
from kenmodel.model.functions import is_within, maximum, minimum
from kenmodel.model.operators import COMPARISONS, OPERATORS, OPPOSITES, Interval

_LOGICAL = frozenset({"&", "|", "~", "implies"})
_FAMILIES = dict.fromkeys(["+", "-", "neg", "sum", "number"], "sum") | {"&": "&", "|": "|"}

Guards = list[int]
"""The conditions without which a number is undefined."""


def normalized(
    formula: Formula,
    intervals: Sequence[Interval],
    deadline: Deadline,
    *,
    is_required: bool,
    at_top: Set[str] = frozenset(),
    anywhere: Set[str] = frozenset(),
) -> tuple[Formula, tuple[int, ...]]:
    """The normal form of a required condition, or else of a number that is known to be defined.

    With it come the numbers that its arguments have in the given formula.
    Global constraints in `anywhere` are kept, and those in `at_top` where they are required.
    """
    normalizer = _Normalizer(at_top, anywhere, deadline)
    arguments = [normalizer.variable(number, each) for number, each in enumerate(intervals)]
    root = normalizer.add(formula, arguments, [], is_required)
    root = normalizer.condition(root) if is_required else normalizer.number(root)
    return extracted(normalizer.nodes, normalizer.nodes[root])


class _Normalizer:
    """Builds normal nodes. Its methods take and return their places."""

    def __init__(self, at_top: Set[str], anywhere: Set[str], deadline: Deadline) -> None:
        self.nodes: list[Node] = []
        self.bounds: list[Interval] = []
        self._places: dict[Node, int] = {}
        self._at_top, self._anywhere, self._deadline = at_top, anywhere, deadline

    def add(
        self, formula: Formula, arguments: Sequence[int], guards: Guards, is_required: bool = False
    ) -> int:
        """The formula on these arguments. Its own guards are appended to `guards`."""
        nodes = formula.nodes
        inner = _inner_nodes(nodes)
        optional = _optional_nodes(nodes) if is_required and self._at_top else ()
        places: dict[int, int] = {}
        guards_of: dict[int, Guards] = {}
        for at, node in enumerate(nodes):
            if node.sign == "variable":
                places[at] = arguments[node.value]
            elif at in inner:
                continue
            elif node.sign not in OPERATORS:
                places[at] = self._constant(int(node.value))
            else:
                self._deadline.check()
                node = _gathered(nodes, node, inner)
                own = (
                    [x for each in node.operands for x in guards_of.get(each, ())]
                    if guards_of
                    else []
                )
                operands = [places[each] for each in node.operands]
                places[at] = self._apply(node, operands, own, is_required and at not in optional)
                if own and node.is_condition:
                    places[at] = self._junction("&", [*own, places[at]])
                elif own:
                    guards_of[at] = list(dict.fromkeys(own))
        guards += guards_of.get(len(nodes) - 1, ())
        return places[len(nodes) - 1]

    def variable(self, number: int, bounds: Interval) -> int:
        if bounds[0] == bounds[1]:
            return self._constant(bounds[0])
        return self._new(new_node(("variable", (), number)), bounds)

    def condition(self, place: int) -> int:
        """A number that is 0 or 1, as a condition."""
        if self.nodes[place].is_condition:
            return place
        return self._node("==", [place, self._constant(1)])

    def number(self, place: int) -> int:
        node = self.nodes[place]
        return self._constant(int(node.value)) if node.sign == "truth" else place

    def _apply(self, node: Node, operands: list[int], guards: Guards, is_required: bool) -> int:
        sign, value = node.sign, node.value
        operands = [*map(self.condition if sign in _LOGICAL else self.number, operands)]
        match sign:
            case "sum":
                return self._sum(zip(value[0], operands, strict=True), value[1])
            case "*":
                return self._product(*operands)
            case "//" | "%":
                return self._division(sign, operands[0], operands[1], guards)
            case "abs" | "minimum" | "maximum":
                return self._extreme(sign, operands)
            case "element":
                return self._element(value, operands, guards)
            case "&" | "|":
                return self._junction(sign, operands)
            case "~":
                return self._negation(operands[0])
            case "implies" if any(self.nodes[each].sign == "truth" for each in operands):
                return self._junction("|", [self._negation(operands[0]), operands[1]])
            case _ if sign in COMPARISONS and operands[0] == operands[1]:
                return self._truth(sign in ("==", "<=", ">="))
            case "all_different" if len(set(operands)) < len(operands):
                return self._truth(False)
            case "table":
                intervals = [self.bounds[each] for each in operands]
                value = tuple([row for row in dict.fromkeys(value) if is_within(row, intervals)])
        place = self._node(sign, operands, value)
        decompose = OPERATORS[sign].decompose
        if not decompose or self._is_constant(place) or self._is_kept(sign, operands, is_required):
            return place
        decompose = Node(sign, (), value).with_value(decompose)
        return self._expand(decompose, operands, guards, is_required)

    def _is_kept(self, sign: str, operands: Sequence[int], is_required: bool) -> bool:
        """Solvers differ on tiny circuits, and refuse a cumulative with negative numbers."""
        if sign not in self._anywhere and not (is_required and sign in self._at_top):
            return False
        if sign == "cumulative":
            amounts = [*operands[1::3], *operands[2::3], operands[-1]]
            return len(operands) > 1 and all(self.bounds[each][0] >= 0 for each in amounts)
        return sign != "circuit" or len(operands) > 2

    def _expand(
        self,
        template: Callable[..., Any],
        operands: Sequence[int],
        guards: Guards,
        is_required: bool = False,
    ) -> int:
        """What a function of expressions makes of the operands."""
        terms = [term(Variable("", each)) for each in operands]
        formula, used = operand(template(*terms)).formula()
        return self.add(formula, [each.position for each in used], guards, is_required)

    def _sum(self, multiples: Iterable[tuple[int, int]], constant: int) -> int:
        factors: dict[int, int] = {}
        for factor, place in multiples:
            sign, operands, value = self.nodes[place]
            if sign == "number":
                constant += factor * value
            elif sign == "sum":
                constant += factor * value[1]
                for own, each in zip(value[0], operands, strict=True):
                    factors[each] = factors.get(each, 0) + factor * own
            else:
                factors[place] = factors.get(place, 0) + factor
        factors = {place: factor for place, factor in factors.items() if factor}
        if not constant and [*factors.values()] == [1]:
            return next(iter(factors))
        return self._node("sum", factors, (tuple(factors.values()), constant))

    def _product(self, a: int, b: int) -> int:
        for constant, other in (a, b), (b, a):
            if self._is_constant(constant):
                return self._sum([(self.nodes[constant].value, other)], 0)
        return self._node("*", [a, b])

    def _division(self, sign: str, a: int, b: int, guards: Guards) -> int:
        (least, _), (low, high) = self.bounds[a], self.bounds[b]
        if low > 0 and least >= 0:
            return self._node(sign, [a, b])
        if low == 0:
            guards.append(self._node("!=", [b, self._constant(0)]))

        def simpler(a: Expression, b: Expression) -> Expression:
            if low > 0:
                shift = -(least // low)
                return (a + shift * b) // b - shift if sign == "//" else (a + shift * b) % b
            if low == 0:
                return a // maximum(b, 1) if sign == "//" else a % maximum(b, 1)
            flip = -1 if high <= 0 else 1 - 2 * (b < 0)
            return a * flip // abs(b) if sign == "//" else a * flip % abs(b) * flip

        return self._expand(simpler, [a, b], guards)

    def _extreme(self, sign: str, operands: list[int]) -> int:
        """The node, less the operands that can never decide it."""
        if sign == "abs":
            low, high = self.bounds[operands[0]]
            if low >= 0 or high <= 0:
                return self._sum([(1 if low >= 0 else -1, operands[0])], 0)
            return self._node(sign, operands)
        side = 1 if sign == "maximum" else -1
        ends = {each: sorted([side * end for end in self.bounds[each]]) for each in operands}
        floor = max(ends, key=ends.__getitem__)
        kept = [each for each in ends if each == floor or ends[each][1] > ends[floor][0]]
        return kept[0] if len(kept) == 1 else self._node(sign, kept)

    def _element(self, shape: tuple[int, ...], operands: list[int], guards: Guards) -> int:
        if 0 in shape:
            guards.append(self._truth(False))
            return self._constant(0)
        offsets, flat = [0], self._constant(0)
        for length, given in zip(shape, operands[-len(shape) :], strict=True):
            position = self._position(given, length, guards)
            low, high = self.bounds[position]
            offsets = [offset * length + at for offset in offsets for at in range(low, high + 1)]
            flat = self._sum([(high - low + 1, flat), (1, position)], -low)
        items = [operands[offset] for offset in offsets]
        if len(set(items)) == 1:
            return items[0]
        return self._node("element", [*items, flat], (len(items),))

    def _position(self, given: int, length: int, guards: Guards) -> int:
        low, high = self.bounds[given]
        if low >= 0 and high < length:
            return given
        guards.append(self._expand(lambda i: (i >= -length) & (i < length), [given], guards))
        return self._expand(
            lambda i: i % length if low < 0 else minimum(i, length - 1), [given], guards
        )

    def _junction(self, sign: str, operands: Iterable[int]) -> int:
        parts: dict[int, None] = {}
        for place in map(self.condition, operands):
            node = self.nodes[place]
            if node.sign != "truth":
                parts.update(dict.fromkeys(node.operands if node.sign == sign else [place]))
            elif node.value == (sign == "|"):
                return place
        if len(parts) > 1:
            return self._node(sign, parts)
        return next(iter(parts)) if parts else self._truth(sign == "&")

    def _negation(self, place: int) -> int:
        sign, operands, _ = self.nodes[place]
        if sign == "~":
            return operands[0]
        return (
            self._node(OPPOSITES[sign], operands)
            if sign in COMPARISONS
            else self._node("~", [place])
        )

    def _node(self, sign: str, operands: Iterable[int], value: Any = None) -> int:
        node = new_node((sign, tuple(operands), value))
        if (place := self._places.get(node)) is not None:
            return place
        bounds = node.bounds([self.bounds[each] for each in node.operands])
        assert bounds, "nothing in normal form is undefined"
        if bounds[0] < bounds[1]:
            return self._new(node, bounds)
        return self._truth(bool(bounds[0])) if node.is_condition else self._constant(bounds[0])

    def _constant(self, value: int) -> int:
        return self._new(new_node(("number", (), value)), (value, value))

    def _truth(self, value: bool) -> int:
        return self._new(Node("truth", (), value), (int(value), int(value)))

    def _is_constant(self, place: int) -> bool:
        return self.nodes[place].sign in ("number", "truth")

    def _new(self, node: Node, bounds: Interval) -> int:
        place = self._places.setdefault(node, len(self.nodes))
        if place == len(self.nodes):
            self.nodes.append(node)
            self.bounds.append(bounds)
        return place


def _family(nodes: Sequence[Node], node: Node) -> str | None:
    """Nodes of one family merge into a single sum, `&` or `|`."""
    if node.sign == "*":
        first, second = node.operands
        return "sum" if "number" in (nodes[first].sign, nodes[second].sign) else None
    return _FAMILIES.get(node.sign)


def _inner_nodes(nodes: Sequence[Node]) -> set[int]:
    """The nodes whose only user is of their own family. To skip them keeps long sums linear."""
    families = [_family(nodes, node) for node in nodes]
    merges: dict[int, bool] = {}
    for node, family in zip(nodes, families, strict=True):
        for each in node.operands:
            merges[each] = each not in merges and family is not None and families[each] == family
    return {place for place, is_inner in merges.items() if is_inner}


def _optional_nodes(nodes: Sequence[Node]) -> set[int]:
    """The nodes that the root reaches through anything but `&`."""
    optional: set[int] = set()
    for at in reversed(range(len(nodes))):
        if at in optional or nodes[at].sign != "&":
            optional.update(nodes[at].operands)
    return optional


def _gathered(nodes: Sequence[Node], root: Node, inner: Set[int]) -> Node:
    """The root as one sum, `&` or `|` of all the operands of its inner nodes."""
    if (family := _family(nodes, root)) is None:
        return root
    multiples, constant = _multiples(nodes, root)
    found: list[tuple[int, int]] = []
    stack = multiples[::-1]
    while stack:
        factor, place = stack.pop()
        if place in inner:
            multiples, own = _multiples(nodes, nodes[place])
            constant += factor * own
            stack += [(factor * n, each) for n, each in reversed(multiples)]
        else:
            found.append((factor, place))
    factors, places = zip(*found, strict=True) if found else ((), ())
    return Node(family, places, (factors, constant) if family == "sum" else None)


def _multiples(nodes: Sequence[Node], node: Node) -> tuple[list[tuple[int, int]], int]:
    """Each operand with its factor, and the constant."""
    sign, operands, value = node
    match sign:
        case "-":
            return [(1, operands[0]), (-1, operands[1])], 0
        case "number":
            return [], value
        case "neg":
            return [(-1, operands[0])], 0
        case "sum":
            return [*zip(value[0], operands, strict=True)], value[1]
        case "*":
            number, other = operands if nodes[operands[0]].sign == "number" else operands[::-1]
            return [(nodes[number].value, other)], 0
    return [(1, each) for each in operands], 0
