"""The three functions that make up a strategy, found by name among ours and the plug-ins'."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import signature
from typing import Any, NamedTuple
from warnings import warn

from kenmodel.backends.csp import user_functions
from kenmodel.backends.csp.inference import INFERENCES
from kenmodel.backends.csp.ordering import VALUE_ORDERS, VARIABLE_ORDERS
from kenmodel.errors import InputError
from kenmodel.plugins import guarded, plugin_modules


class _Role(NamedTuple):
    """One of the three functions of a strategy: ours by name, and what a user's must be like."""

    ours: Mapping[str, Callable[..., Any]]
    parameters: tuple[str, ...]
    checked: Callable[[Any], Callable[..., Any]]


ROLES = {
    "variable_order": _Role(VARIABLE_ORDERS, ("state",), user_functions.checked_variable_order),
    "value_order": _Role(VALUE_ORDERS, ("state", "variable"), user_functions.checked_value_order),
    "inference": _Role(INFERENCES, ("state", "assigned"), user_functions.checked_inference),
}


def is_ours(option: str, choice: object) -> bool:
    """Whether the choice names one of our own functions."""
    return isinstance(choice, str) and choice in ROLES[option].ours


def function_for(option: str, choice: str | Callable[..., Any]) -> Callable[..., Any]:
    """The function to search with. A plug-in's is looked up each time, as its file may change."""
    role = ROLES[option]
    if not isinstance(choice, str):
        return role.checked(choice)
    return role.ours.get(choice) or role.checked(guarded(_from_plugin(option, choice), choice))


def checked_name(option: str, choice: object) -> str:
    """The name of one of our functions or else of a plug-in's, in lower case."""
    name = str(choice).lower()
    if not is_ours(option, name):
        _from_plugin(option, name)
    elif (theirs := plugin_functions().get(name)) and _fits(option, theirs):
        message = f"csp: {option}={name} is kenmodel's own. To use the plug-in's, rename it."
        warn(message, stacklevel=4)
    return name


def _from_plugin(option: str, name: str) -> Callable[..., Any]:
    role, functions = ROLES[option], plugin_functions()
    if name not in functions:
        names = [*role.ours, *[each for each, found in functions.items() if _fits(option, found)]]
        raise InputError(
            f"csp: {option} must be one of {', '.join(dict.fromkeys(names))}, not {name!r}. "
            "A function of your own comes from a plug-in."
        )
    if not _fits(option, functions[name]):
        raise InputError(f"csp: for {option}, {name} must take ({', '.join(role.parameters)}).")
    return functions[name]


def plugin_functions() -> dict[str, Callable[..., Any]]:
    """The functions that plug-ins hold at module level, by their names in lower case."""
    return {
        name.lower(): found
        for module in plugin_modules()
        for name, found in vars(module).items()
        if callable(found) and not isinstance(found, type) and not name.startswith("_")
    }


def _fits(option: str, function: Callable[..., Any]) -> bool:
    """Whether the function can be called with the role's arguments."""
    with suppress(TypeError, ValueError):
        signature(function).bind(*ROLES[option].parameters)
        return True
    return False
