"""Expressions: frozen trees that Python's operators build.

A tree may be 10,000 deep, so nothing that walks one is recursive.
"""

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import index
from typing import Any, NoReturn, SupportsIndex, Union

from kenmodel.errors import InputError
from kenmodel.model.constraints import Stated
from kenmodel.model.evaluation import CONDITIONS, bottom_up, evaluated
from kenmodel.model.printing import spelt

Operand = Union["Expression", SupportsIndex]


class ExpressionError(InputError, TypeError):
    """An expression is used in a way that cannot mean what it seems to."""


def _arithmetic(sign: str, reflected: bool = False) -> Callable[[Any, Operand], "Expression"]:
    def method(self: "Expression", other: Operand) -> "Expression":
        if sign == "+" and reflected and type(other) is int and other == 0:  # As `sum` starts.
            return self
        operands = (self, operand(other))
        return Expression(sign, operands[::-1] if reflected else operands)

    return method


def _logical(sign: str, reflected: bool = False) -> Callable[[Any, Operand], "Expression"]:
    def method(self: "Expression", other: Operand) -> "Expression":
        operands = (_condition(self, sign), _condition(other, sign))
        return Expression(sign, operands[::-1] if reflected else operands)

    return method


def _refusal(advice: str) -> Callable[..., NoReturn]:
    def method(self: "Expression", *_: object) -> NoReturn:
        raise ExpressionError(advice.replace("SELF", self.brief()))

    return method


class Expression:
    """A whole number or a condition that depends on a model's variables. See `Model.terms`.

    >>> x, y = Model.of({"x": range(5), "y": range(5)}).terms("x", "y")
    >>> condition = (2 * x + y == 7) & (x < y)
    >>> condition
    (2 * x + y == 7) & (x < y)
    >>> condition.evaluate({"x": 2, "y": 3})
    True
    """

    __slots__ = ("_operands", "_sign", "_value")
    __array_ufunc__ = None  # So that `numpy.int64(2) * x` comes to us.

    def __init__(self, sign: str, operands: tuple["Expression", ...], value: Any = None) -> None:
        self._sign, self._operands, self._value = sign, operands, value

    @property
    def sign(self) -> str:
        """An operator or a function's name, or else "number" or "variable"."""
        return self._sign

    @property
    def operands(self) -> tuple["Expression", ...]:
        return self._operands

    @property
    def value(self) -> Any:
        """A number's value, or a variable's (name, model's lineage, whether it is 0 or 1)."""
        return self._value

    @property
    def is_condition(self) -> bool:
        if self._sign == "variable":
            return bool(self._value[2])
        return self._sign in CONDITIONS or isinstance(self._value, bool)

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", True)
    __floordiv__, __rfloordiv__ = _arithmetic("//"), _arithmetic("//", True)
    __mod__, __rmod__ = _arithmetic("%"), _arithmetic("%", True)
    __lt__, __le__ = _arithmetic("<"), _arithmetic("<=")
    __gt__, __ge__ = _arithmetic(">"), _arithmetic(">=")
    __eq__ = _arithmetic("==")  # type: ignore[assignment]
    __ne__ = _arithmetic("!=")  # type: ignore[assignment]
    __hash__ = object.__hash__
    __and__, __rand__ = _logical("&"), _logical("&", True)
    __or__, __ror__ = _logical("|"), _logical("|", True)

    __truediv__ = __rtruediv__ = _refusal(
        "expressions are whole numbers. Write a // b to round down, or a == b * c for a / b == c."
    )
    __pow__ = __rpow__ = _refusal("expressions have no powers. Write x * x.")
    __index__ = _refusal(
        "SELF has no value until the model is solved. To index a list, write element(items, i)."
    )
    __bool__ = _refusal(
        "SELF is neither true nor false until the model is solved. Write (a) & (b) for `and`, "
        "(a) | (b) for `or`, ~(a) for `not`, (a).implies(b) for `if`, and (a < b) & (b < c) for "
        "a < b < c. For Python's min, max and `in`, use minimum, maximum and count."
    )

    def __neg__(self) -> "Expression":
        return Expression("neg", (self,))

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> "Expression":
        return Expression("abs", (self,))

    def __invert__(self) -> "Expression":
        return Expression("~", (_condition(self, "~"),))

    def implies(self, other: Operand) -> "Expression":
        """Either this condition is false, or the other is true."""
        return Expression("implies", (_condition(self, "implies"), _condition(other, "implies")))

    def evaluate(self, values: Mapping[str, int]) -> int | None:
        """The value, given each variable's by name. None if it is a number that is undefined."""
        return evaluated(bottom_up(self), values)

    def brief(self) -> str:
        """The text, cut to a length that suits a message."""
        return spelt(self, 100)

    def __repr__(self) -> str:
        return spelt(self, 1_000_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_nodes, (as_nodes(self),)


def as_nodes(root: Expression) -> list[tuple[str, list[int], Any]]:
    """The tree as a flat list, for storing: each node's sign, operands' places and value."""
    nodes = bottom_up(root)
    place = {id(node): number for number, node in enumerate(nodes)}
    return [(n.sign, [place[id(each)] for each in n.operands], n.value) for n in nodes]


def from_nodes(listed: Iterable[tuple[str, list[int], Any]]) -> Expression:
    nodes: list[Expression] = []
    for sign, places, value in listed:
        nodes.append(Expression(sign, tuple([nodes[place] for place in places]), value))
    return nodes[-1]


def term(name: str, lineage: Hashable, domain: Sequence[int]) -> Expression:
    return Expression("variable", (), (name, lineage, all(0 <= x <= 1 for x in domain)))


def operand(thing: object) -> Expression:
    """The thing itself, or a whole number as an expression."""
    if isinstance(thing, Expression):
        return thing
    if isinstance(thing, VariablePosition):
        raise ExpressionError(_POSITIONS)
    try:
        number = thing if isinstance(thing, bool) else index(thing)  # type: ignore[arg-type]
    except TypeError:
        cause = f"expressions take whole numbers and other expressions, not {thing!r:.60}."
        raise ExpressionError(cause) from None
    return Expression("number", (), number)


def _condition(thing: object, user: str) -> Expression:
    found = operand(thing)
    if not found.is_condition:
        raise ExpressionError(
            f"{user} takes conditions, and {found.brief()} is a number. "
            "Put each comparison in brackets, as in (x == 1) | (y == 2)."
        )
    return found


def _operands(things: tuple[Any, ...]) -> tuple[Expression, ...]:
    """Either one iterable or several arguments, as Python's `min` takes them."""
    listed = things[0] if len(things) == 1 and isinstance(things[0], Iterable) else things
    return tuple(map(operand, listed))


def _extreme(name: str, things: tuple[Any, ...]) -> Expression:
    if not (operands := _operands(things)):
        raise ExpressionError(f"{name} needs at least one item.")
    return Expression(name, operands)


def all_different(*items: Operand | Iterable[Operand]) -> Expression:
    """No two of the items are equal."""
    return Expression("all_different", _operands(items))


def minimum(*items: Operand | Iterable[Operand]) -> Expression:
    """Like `min`."""
    return _extreme("minimum", items)


def maximum(*items: Operand | Iterable[Operand]) -> Expression:
    """Like `max`."""
    return _extreme("maximum", items)


def count(items: Iterable[Operand], value: Operand) -> Expression:
    """Like `items.count(value)`."""
    return Expression("count", (*map(operand, items), operand(value)))


def element(items: Iterable[Operand], position: Operand) -> Expression:
    """Like `items[position]`: 0 is the first, and -1 the last."""
    return Expression("element", (*map(operand, items), operand(position)))


class Statement(Stated):
    """A condition that a model requires: the origin of the constraint that it was turned into."""

    def __init__(self, condition: Operand) -> None:
        self.condition = _condition(condition, "with_constraints")

    def holds(self, values: Mapping[str, int]) -> bool:
        return bool(evaluated(self._nodes, values))

    @cached_property
    def _nodes(self) -> list[Expression]:
        return bottom_up(self.condition)

    @cached_property
    def _text(self) -> str:
        return repr(self.condition)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Statement) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self.condition.brief()

    __repr__ = __str__

    def __reduce__(self) -> tuple[Any, ...]:
        return Statement, (self.condition,)


_POSITIONS = (
    "Model.variables gives positions, so x + 1 is the next variable. "
    "For arithmetic on values, use Model.terms."
)


class VariablePosition(int):
    """A variable as `Model.variables` gives it: a plain position, but arithmetic on it warns."""

    __slots__ = ()


def _warning(plain: Callable[..., int]) -> Callable[..., int]:
    def method(*numbers: int) -> int:
        warnings.warn(_POSITIONS, stacklevel=2)
        return plain(*numbers)

    return method


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "pow"):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(VariablePosition, _method, _warning(getattr(int, _method)))
for _method in ("__neg__", "__abs__"):
    setattr(VariablePosition, _method, _warning(getattr(int, _method)))
