"""Positions of variables, which must not be mistaken for their values."""

from collections.abc import Callable
from typing import Any, NoReturn

from kenmodel.errors import ExpressionError


class VariablePosition(int):
    """A variable as `Model.variables` gives it: a position, on which arithmetic is an error."""

    __slots__ = ()
    __hash__ = int.__hash__


class _PositionComparison(VariablePosition):
    """True or false to `if` and `sorted`, but no `bool`, which a model would take for granted."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(bool(self))


def refuse_position(*_: object) -> NoReturn:
    raise ExpressionError(
        "Model.variables gives positions, which are only for constraints such as Linear. "
        "For arithmetic and comparisons on values, use Model.terms."
    )


def _marked(compare: Callable[[int, Any], Any]) -> Callable[[int, Any], Any]:
    def method(self: int, other: object) -> Any:
        answer = compare(self, other)
        return answer if answer is NotImplemented else _PositionComparison(answer)

    return method


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "divmod", "pow"):
    setattr(VariablePosition, f"__{_name}__", refuse_position)
    setattr(VariablePosition, f"__r{_name}__", refuse_position)
for _name in ("neg", "abs", "invert"):
    setattr(VariablePosition, f"__{_name}__", refuse_position)
for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(VariablePosition, f"__{_name}__", _marked(getattr(int, f"__{_name}__")))
