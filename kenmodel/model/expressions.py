"""Expressions: frozen trees that Python's operators build."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from operator import index
from typing import Any, NamedTuple, NoReturn, SupportsIndex, Union

from kenmodel.errors import ExpressionError, InputError
from kenmodel.model.formula import Formula, Node, new_node
from kenmodel.model.positions import VariablePosition, refuse_position
from kenmodel.model.spelling import spelt

Operand = Union["Expression", SupportsIndex]

_MOST_LISTED = 64


class Variable(NamedTuple):
    """What a term knows of its variable."""

    name: str
    position: int
    lineage: Hashable = None
    is_boolean: bool = True


def _arithmetic(sign: str, reflected: bool = False) -> Callable[[Any, Operand], "Expression"]:
    def method(self: "Expression", other: Operand) -> "Expression":
        if sign == "+" and reflected and type(other) is int and other == 0:  # As `sum` starts.
            return self
        operands = (self, operand(other))
        return Expression(sign, operands[::-1] if reflected else operands)

    return method


def _logical(sign: str, reflected: bool = False) -> Callable[[Any, Operand], "Expression"]:
    def method(self: "Expression", other: Operand) -> "Expression":
        operands = (condition(self, sign), condition(other, sign))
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
    def variable(self) -> Variable | None:
        """The variable, if the expression is nothing else."""
        return self._value if self._sign == "variable" else None

    @property
    def is_condition(self) -> bool:
        if self._sign == "variable":
            return bool(self._value.is_boolean)
        return Node(self._sign).is_condition

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", True)
    __floordiv__, __rfloordiv__ = _arithmetic("//"), _arithmetic("//", True)
    __mod__, __rmod__ = _arithmetic("%"), _arithmetic("%", True)
    __lt__, __le__ = _arithmetic("<"), _arithmetic("<=")
    __gt__, __ge__ = _arithmetic(">"), _arithmetic(">=")
    __eq__ = _arithmetic("==")  # type: ignore[assignment]
    __ne__ = _arithmetic("!=")  # type: ignore[assignment]
    __and__, __rand__ = _logical("&"), _logical("&", True)
    __or__, __ror__ = _logical("|"), _logical("|", True)
    __xor__, __rxor__ = _logical("^"), _logical("^", True)

    __truediv__ = __rtruediv__ = _refusal(
        "expressions are whole numbers. Write a // b to round down, or a == b * c for a / b == c."
    )
    __rpow__ = _refusal("a power must be a constant. For 2 ** i, write element([1, 2, 4, 8], i).")
    __index__ = _refusal(
        "SELF has no value until the model is solved. To index a list, write element(items, i)."
    )
    __bool__ = _refusal(
        "SELF is neither true nor false until the model is solved. Write (a) & (b) for `and`, "
        "(a) | (b) for `or`, ~(a) for `not`, (a).implies(b) for `if`, (a < b) & (b < c) for "
        "a < b < c, and x.isin(values) for `in`. For min and max, use minimum and maximum."
    )
    # A set looks at the hash alone, so with one `x in {1, 2}` would be False without a word.
    __hash__ = _refusal(
        "SELF cannot be looked up in a set or a dict. For `x in {1, 2}` write x.isin({1, 2}), "
        "and for a look-up element(items, i). Keep terms in a list, or as a dict's values."
    )

    def __neg__(self) -> "Expression":
        return Expression("neg", (self,))

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> "Expression":
        return Expression("abs", (self,))

    def __invert__(self) -> "Expression":
        return Expression("~", (condition(self, "~"),))

    def __pow__(self, power: SupportsIndex) -> "Expression":
        exponent = operand(power)
        if exponent._sign != "number" or exponent._value < 0:
            raise ExpressionError(f"a power must be a constant from 0, not {exponent.brief()}.")
        return Expression("**", (self,), exponent._value)

    def implies(self, other: Operand) -> "Expression":
        """Either this condition is false, or the other is true."""
        return Expression("implies", (condition(self, "implies"), condition(other, "implies")))

    def isin(self, values: Iterable[Operand]) -> "Expression":
        """Like `self in values`."""
        if isinstance(values, range) and values[_MOST_LISTED:]:
            low, high = sorted((values[0], values[-1]))
            within = (self >= low) & (self <= high)
            return within if abs(values.step) == 1 else within & ((self - low) % values.step == 0)
        items = operands(values, "isin")
        if any(item._sign not in ("number", "truth") for item in items):
            return Expression("count", (*items, self)) > 0
        return Expression("isin", (self,), tuple(sorted({int(item._value) for item in items})))

    def evaluate(self, values: Mapping[str, Any]) -> int | None:
        """The value, given each variable's by name. None if it is a number that is undefined."""
        formula, variables = self.formula()
        known = dict(pair for named in values.items() for pair in entries(*named))
        for variable in variables:
            if variable.name not in known:
                raise InputError(f"{variable.name} has no value.")
        return formula.evaluate([known[variable.name] for variable in variables])

    def formula(self) -> tuple[Formula, list[Variable]]:
        """The tree as a flat list of nodes, and the variables that are its arguments."""
        nodes: list[Node] = []
        variables: list[Variable] = []
        places: dict[object, int] = {}
        # For each open expression, its operands that are still to visit and the others' places.
        stack: list[tuple[Expression, Iterator[Expression], list[int]]] = [(self, iter([self]), [])]
        while True:
            top, waiting, below = stack[-1]
            for each in waiting:
                key = each._value if each._sign == "variable" else id(each)
                if key not in places:
                    if each._operands:
                        stack.append((each, iter(each._operands), []))
                        break
                    places[key] = len(nodes)
                    if each._sign == "variable":
                        nodes.append(new_node(("variable", (), len(variables))))
                        variables.append(each._value)
                    else:
                        nodes.append(new_node((each._sign, (), each._value)))
                below.append(places[key])
            else:
                stack.pop()
                if not stack:
                    return Formula(tuple(nodes)), variables
                places[id(top)] = len(nodes)
                stack[-1][2].append(len(nodes))
                nodes.append(new_node((top._sign, tuple(below), top._value)))

    def brief(self) -> str:
        """The text, cut to a length that suits a message."""
        return self._text(brief=True)

    def _text(self, *, brief: bool = False) -> str:
        formula, variables = self.formula()
        return spelt(formula, [variable.name for variable in variables], brief=brief)

    __repr__ = _text

    def __reduce__(self) -> tuple[Any, ...]:
        if self._sign == "variable":
            return term, (self._value,)
        formula, variables = self.formula()
        return expression_of, (formula, [*map(term, variables)])


def term(variable: Variable) -> Expression:
    return Expression("variable", (), variable)


def expression_of(formula: Formula, arguments: list[Expression]) -> Expression:
    """The formula as a tree, on these arguments."""
    made: list[Expression] = []
    for sign, places, value in formula.nodes:
        below = tuple([made[place] for place in places])
        made.append(arguments[value] if sign == "variable" else Expression(sign, below, value))
    return made[-1]


def entries(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The value under its name, or each entry of a nested list under one like `name[0][2]`."""
    if isinstance(value, list | tuple):
        for at, each in enumerate(value):
            yield from entries(f"{name}[{at}]", each)
    else:
        yield name, value


def operand(thing: object) -> Expression:
    """The thing itself, or a whole number as an expression."""
    if isinstance(thing, Expression):
        return thing
    if type(thing) is int:
        return Expression("number", (), thing)
    if isinstance(thing, bool):
        return Expression("truth", (), thing)
    if isinstance(thing, VariablePosition):
        refuse_position()
    try:
        return Expression("number", (), index(thing))  # type: ignore[arg-type]
    except TypeError:
        cause = f"expressions take whole numbers and other expressions, not {thing!r:.60}."
        raise ExpressionError(cause) from None


def listed(things: object, user: str) -> list[Any]:
    """The items of a list or the like. A dict is refused, since it would give its keys."""
    if isinstance(things, Mapping):
        raise ExpressionError(f"{user} would take a dict's keys. Give it the dict's .values().")
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise ExpressionError(f"{user} takes a list, not {things!r:.60}.")
    return list(things)


def operands(things: object, user: str) -> tuple[Expression, ...]:
    return tuple(map(operand, listed(things, user)))


def condition(thing: object, user: str) -> Expression:
    found = operand(thing)
    if not found.is_condition:
        raise ExpressionError(
            f"{user} takes conditions, and {found.brief()} is a number. "
            "Put each comparison in brackets, as in (x == 1) | (y == 2)."
        )
    return found
