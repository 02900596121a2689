"""From an expression to one constraint. Each method says what one kind of node comes to.

A method asks for an operand by yielding it, so that the depth of a tree costs no recursion.
"""

import operator
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from functools import partial
from math import prod
from typing import Any, NamedTuple, TypeVar

from kenmodel.model.constraints import AllOf, AnyOf, Constraint, Product, Var, flattened
from kenmodel.model.evaluation import bottom_up
from kenmodel.model.expressions import Expression, Statement
from kenmodel.model.forms import (
    Different,
    Form,
    Junction,
    Multiplies,
    SumTest,
    Test,
    combined,
    denied,
    every,
    joint_scope,
    some,
)
from kenmodel.model.printing import COMPARISONS
from kenmodel.model.workbench import SMALL_DOMAIN, Workbench

_DEEPEST_JUNCTION = 8

T = TypeVar("T")
Steps = Generator[tuple[Callable[[Expression], Any], Expression], Any, T]


class Number(NamedTuple):
    """A value, which means nothing unless the guards hold: no zero divisor, no stray index."""

    form: Form
    guards: tuple[Test, ...] = ()


def flatten(
    statement: Statement, domains: list[tuple[int, ...]], find: Callable[[Expression], Var]
) -> tuple[Constraint, list[object]]:
    """The constraint, and what each variable that it appends to `domains` stands for."""
    leaves = [node for node in bottom_up(statement.condition) if node.sign == "variable"]
    if () in [domains[find(leaf)] for leaf in leaves]:
        return AnyOf((), statement), []
    bench = Workbench(domains, statement)
    flattener = _Flattener(bench, find, statement)
    required = bench.constraint(_run(flattener.test, statement.condition))
    parts = tuple(flattened([*bench.definitions, required]))
    return parts[0] if len(parts) == 1 else AllOf(parts, statement), bench.labels


def _run(method: Callable[[Expression], Steps[T]], root: Expression) -> T:
    known: dict[tuple[object, int], Any] = {}
    stack: list[tuple[tuple[object, int], Steps[Any]]] = [((method, id(root)), method(root))]
    answer: Any = None
    while stack:
        key, steps = stack[-1]
        try:
            asked, node = steps.send(answer)
        except StopIteration as done:
            answer = known[key] = done.value
            stack.pop()
        else:
            if (answer := known.get(key := (asked, id(node)))) is None:
                stack.append((key, asked(node)))
    result: T = answer
    return result


class _Flattener:
    def __init__(
        self, bench: Workbench, find: Callable[[Expression], Var], origin: Hashable
    ) -> None:
        self._bench, self._find, self._origin = bench, find, origin

    def test(self, node: Expression) -> Steps[Test]:
        match node.sign:
            case sign if sign in COMPARISONS:
                return (yield from self._comparison(sign, *node.operands))
            case "all_different":
                forms, guards = yield from self._numbers(node.operands)
                return every([*guards, Different(forms, node.operands)])
            case "~":
                return denied((yield self.test, node.operands[0]))
            case "&" | "|" | "implies":
                parts = []
                for each in node.operands if node.sign == "implies" else _chained(node):
                    parts.append(self._shallow((yield self.test, each), each))
                if node.sign == "implies":
                    parts[0] = denied(parts[0])
                return every(parts) if node.sign == "&" else some(parts)
        form, _ = yield self.number, node
        return SumTest(form - 1, "=")

    def number(self, node: Expression) -> Steps[Number]:
        if node.sign == "number":
            return Number(Form(int(node.value)))
        if node.sign == "variable":
            return Number(Form(0, {self._find(node): 1}))
        if node.is_condition:
            return Number(self._bench.as_number((yield self.test, node), node))
        if _summands(node):
            multiples = _multiples(node)
            forms, guards = yield from self._numbers(each for _, each in multiples)
            return Number(combined(zip((n for n, _ in multiples), forms, strict=True)), guards)
        forms, guards = yield from self._numbers(node.operands)
        *items, last = forms
        match node.sign:
            case "*":
                form = self._product(items[0], last, node)
            case "//" | "%":
                form = self._division(items[0], last, node)
                guards += (SumTest(last, "!="),) if last.terms or not last.constant else ()
            case "abs":
                form = self._extreme(max, [last, last * -1], node)
            case "minimum" | "maximum":
                form = self._extreme(max if node.sign == "maximum" else min, forms, node)
            case "count":
                equal = (SumTest(item - last, "=") for item in items)
                form = combined([(1, self._bench.as_number(each, node)) for each in equal])
            case _:
                form = self._element(items, last, node)
                guards += self._within(last, -len(items), len(items) - 1)
        return Number(form, guards)

    def _numbers(self, nodes: Iterable[Expression]) -> Steps[tuple[list[Form], tuple[Test, ...]]]:
        forms, guards = [], []
        for node in nodes:
            number = yield self.number, node
            forms.append(number.form)
            guards += number.guards
        return forms, tuple(dict.fromkeys(guards))

    def _shallow(self, test: Test, node: Expression) -> Test:
        """Whatever walks constraints is recursive, so a deep one is cut off behind a variable."""
        if isinstance(test, Junction) and test.depth >= _DEEPEST_JUNCTION:
            return SumTest(self._bench.as_number(test, node) - 1, "=")
        return test

    def _comparison(self, sign: str, left: Expression, right: Expression) -> Steps[Test]:
        if sign == "==" and (product := self._plain_product(left, right)):
            return product
        if left.sign == "abs":  # Each side of zero is a plain sum, which needs no table.
            (inner, other), guards = yield from self._numbers([left.operands[0], right])
            below = sign in ("<", "<=")
            if sign in ("==", "!="):
                either = some(SumTest(x - other, "=") for x in (inner, inner * -1))
                test = every([*self._within(other, 0, None), either])
                test = test if sign == "==" else denied(test)
            else:
                sides = [_compared(x, sign, other) for x in (inner, inner * -1)]
                test = every(sides) if below else some(sides)
            return every([*guards, test])
        (first, second), guards = yield from self._numbers([left, right])
        return every([*guards, _compared(first, sign, second)])

    def _plain_product(self, *sides: Expression) -> Test | None:
        """Products of variables that are equal, if one side's constant divides the other's."""
        factors = [_factors(side) for side in sides]
        if any(node.sign not in ("number", "variable") for side in factors for node in side):
            return None
        (a, above), (b, below) = sorted(
            [
                (
                    prod(node.value for node in side if node.sign == "number"),
                    tuple([self._find(node) for node in side if node.sign == "variable"]),
                )
                for side in factors
            ],
            key=lambda side: (not side[0], abs(side[0]), -len(side[1])),
        )
        if max(len(above), len(below)) < 2 or not a or b % a or not above:
            return None
        below = below if b else ()
        equal = Multiplies(Product(above, b // a, below, self._origin))
        if all(0 not in self._bench.domains[v] for v in below):
            return equal
        has_zero = [some(SumTest(Form(0, {v: 1}), "=") for v in each) for each in (above, below)]
        return some([equal, every(has_zero)])

    def _within(self, form: Form, least: int, most: int | None) -> tuple[Test, ...]:
        """The tests that keep the form in the range, less those that cannot fail."""
        low, high = self._bench.bounds(form)
        tests = [SumTest(form * -1 + least, "<=")] * (low < least)
        if most is not None and high > most:
            tests.append(SumTest(form - most, "<="))
        return tuple(tests)

    def _product(self, first: Form, second: Form, node: Expression) -> Form:
        if not (first.terms and second.terms):
            return first * second.constant if first.terms else second * first.constant
        for flag, other in (first, second), (second, first):
            if self._bench.bounds(flag) == (0, 1) and not self._are_small([flag, other]):
                return self._element([Form(0), other], flag, node)
        return self._bench.applied(operator.mul, [first, second], node)

    def _division(self, dividend: Form, divisor: Form, node: Expression) -> Form:
        bench, by = self._bench, divisor.constant
        if divisor.terms or not by or bench.is_small(dividend.scope):
            divide = operator.mod if node.sign == "%" else operator.floordiv
            return bench.applied(lambda a, b: b and divide(a, b), [dividend, divisor], node)
        # A long sum is a quotient and a remainder. Whole multiples need no variable for that.
        parts = {term: divmod(factor, by) for term, factor in dividend.terms.items()}
        whole = Form(0, {term: times for term, (times, _) in parts.items() if times})
        rest = Form(dividend.constant, {term: left for term, (_, left) in parts.items() if left})
        low, high = sorted(end // by for end in bench.bounds(rest))
        quotient = bench.unknown(low, high, node)
        remainder = bench.unknown(0, abs(by) - 1, node)
        for test in self._within(remainder, 0, abs(by) - 1):
            bench.define(test)
        remainder *= 1 if by > 0 else -1
        bench.define(SumTest(rest - quotient * by - remainder, "="))
        return remainder if node.sign == "%" else whole + quotient

    def _extreme(self, pick: Callable[..., int], forms: Sequence[Form], node: Expression) -> Form:
        bench = self._bench
        if len(forms) == 1:
            return forms[0]
        ends = [bench.bounds(form) for form in forms]
        is_pair = len(forms) == 2 and all(high - low < SMALL_DOMAIN for low, high in ends)
        if self._are_small(forms) or (is_pair and node.sign != "abs"):
            return bench.applied(pick, forms, node)
        best = bench.unknown(pick(low for low, _ in ends), pick(high for _, high in ends), node)
        sign = "<=" if pick is max else ">="
        bench.define(every(_compared(form, sign, best) for form in forms))
        bench.define(some(_compared(best, sign, form) for form in forms))
        return best

    def _element(self, items: Sequence[Form], position: Form, node: Expression) -> Form:
        bench, count = self._bench, len(items)
        if not (items and position.terms):
            return items[position.constant] if -count <= position.constant < count else Form()
        if self._are_small([*items, position]) or not any(item.terms for item in items):
            return bench.applied(partial(_item_at, count), [*items, position], node)
        ends = [bench.bounds(item) for item in items]
        least = min(low for low, _ in ends)
        chosen = bench.unknown(least, max(high for _, high in ends), node)
        low, high = bench.bounds(position)
        for at in range(max(low, -count), min(high, count - 1) + 1):
            bench.define(some([SumTest(position - at, "!="), SumTest(chosen - items[at], "=")]))
        if inside := self._within(position, -count, count - 1):
            bench.define(some([every(inside), SumTest(chosen - least, "=")]))
        return chosen

    def _are_small(self, forms: Iterable[Form]) -> bool:
        return self._bench.is_small(joint_scope(form.scope for form in forms))


def _item_at(count: int, *values: int) -> int:
    return values[:-1][values[-1]] if -count <= values[-1] < count else values[0]


def _compared(left: Form, sign: str, right: Form) -> SumTest:
    if sign in ("==", "!="):
        return SumTest(left - right, "=" if sign == "==" else "!=")
    excess = left - right if "<" in sign else right - left
    return SumTest(excess if "=" in sign else excess + 1, "<=")


def _chained(root: Expression) -> list[Expression]:
    """The operands of a run of one operator, such as a, b and c in `a & b & c`, each once."""
    found, seen, stack = [], set(), [root]
    while stack:
        if id(node := stack.pop()) not in seen:
            seen.add(id(node))
            if node.sign == root.sign:
                stack += reversed(node.operands)
            else:
                found.append(node)
    return found


def _factors(root: Expression) -> list[Expression]:
    """The factors of `a * b * c`, as Python and `math.prod` nest it."""
    found = []
    while root.sign == "*":
        found.append(root.operands[1])
        root = root.operands[0]
    return [root, *reversed(found)]


def _summands(node: Expression) -> list[tuple[int, Expression]]:
    """The operands with their factors, if the node is only a sum of multiples of them."""
    match node.sign, node.operands:
        case "+" | "-", (left, right):
            return [(1, left), (1 if node.sign == "+" else -1, right)]
        case "neg", (only,):
            return [(-1, only)]
        case "*", (left, right) if "number" in (left.sign, right.sign):
            return [(left.value, right)] if left.sign == "number" else [(right.value, left)]
    return []


def _multiples(root: Expression) -> list[tuple[int, Expression]]:
    """A sum as multiples of what is no sum. Factors are handed down, so it takes linear time."""
    nodes = bottom_up(root, lambda node: [each for _, each in _summands(node)])
    factors = {id(root): 1}
    for node in reversed(nodes):
        for factor, each in _summands(node):
            factors[id(each)] = factors.get(id(each), 0) + factor * factors[id(node)]
    return [(factors[id(node)], node) for node in nodes if not _summands(node)]
