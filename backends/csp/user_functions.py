"""Checks what a user's order or inference returns, so that a slip is an error and loses nothing."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from inspect import signature

from kenmodel.backends.csp.network import Value
from kenmodel.backends.csp.search import Inference, ValueOrder, VariableOrder
from kenmodel.backends.csp.state import State
from kenmodel.errors import InputError


def name_of(choice: object) -> str:
    """An option's own text, or a function's name."""
    return choice if isinstance(choice, str) else getattr(choice, "__name__", type(choice).__name__)


def checked_variable_order(order: VariableOrder) -> VariableOrder:
    def select(state: State) -> int:
        variable = order(state)
        if not isinstance(variable, int) or variable not in state.unassigned():
            raise InputError(
                f"{name_of(order)} returned {variable!r}. "
                "A variable order must return one of state.unassigned()."
            )
        return variable

    return select


def checked_value_order(order: ValueOrder) -> ValueOrder:
    def arrange(state: State, variable: int) -> Iterable[Value]:
        returned = order(state, variable)
        values = list(returned) if isinstance(returned, Iterable) else []
        if Counter(values) != Counter(state.domains[variable]):
            raise InputError(
                f"{name_of(order)} dropped, repeated or invented a value. "
                "A value order must return each of state.domains[variable] once."
            )
        return values

    return arrange


def checked_inference(inference: Inference) -> Inference:
    """It runs before the search too if its second parameter defaults to None."""
    runs_before_search = False
    with suppress(IndexError, ValueError):
        runs_before_search = [*signature(inference).parameters.values()][1].default is None

    def infer(state: State, assigned: int | None) -> bool:
        if assigned is None and not runs_before_search:
            return True
        verdict = inference(state, assigned)
        if not isinstance(verdict, bool):
            raise InputError(
                f"{name_of(inference)} returned {verdict!r}. "
                "An inference must return False at a dead end, and True otherwise."
            )
        return verdict and all(state.domains)

    return infer
