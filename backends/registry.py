"""Finds a backend by name, importing its solver only then."""

from collections.abc import Iterator
from functools import cache, lru_cache
from inspect import isabstract
from typing import NamedTuple

from kenmodel._support.importing import import_optional
from kenmodel.backends.base import Backend
from kenmodel.backends.options import Options
from kenmodel.errors import InputError, Unsupported
from kenmodel.model import Model
from kenmodel.plugins import guarded, plugin_modules

ENTRY_POINT_GROUP = "kenmodel.backends"


class Listing(NamedTuple):
    """Where a backend's class is, as `module:Class`, and what it is."""

    location: str
    summary: str


_BUILT_IN = {
    "native": Listing("kenmodel.backends.native:Native", "our own solver, in C; the fastest"),
    "sat": Listing("kenmodel.backends.sat:Sat", "clauses, on a SAT solver from PySAT"),
    "cpsat": Listing("kenmodel.backends.cpsat:CpSat", "OR-Tools CP-SAT"),
    "mip": Listing("kenmodel.backends.mip:Mip", "an integer linear program, on SCIP, HiGHS or CBC"),
    "constraint": Listing("kenmodel.backends.constraint:PythonConstraint", "python-constraint"),
    "csp": Listing("kenmodel.backends.csp:Csp", "textbook constraint search in plain Python"),
    "external": Listing("kenmodel.backends.external:External", "an outside program"),
}


def find_backend(backend: str | Backend) -> Backend:
    """The backend that `NAME[:OPTION,…]` asks for. A Backend is returned as it is."""
    if isinstance(backend, Backend):
        return backend
    name, colon, option_text = backend.strip().partition(":")
    name = name.strip().lower()
    # A plug-in's class is looked up each time, since loading an edited file replaces it.
    is_ours = name == "auto" or name in _BUILT_IN
    return _built(name, colon, option_text, None if is_ours else _backend_class(name))


@lru_cache(maxsize=256)
def _built(name: str, colon: str, option_text: str, kind: type[Backend] | None) -> Backend:
    options = Options(name, option_text)
    if name == "auto":
        options.finish()
        return find_backend(automatic_choice())
    kind = kind or _backend_class(name)
    build = (
        kind.from_options
        if name in _BUILT_IN
        else guarded(kind.from_options, f"building the backend {name!r}")
    )
    backend: Backend = build(options)
    options.finish()
    backend.name = name + colon + option_text
    return backend


def automatic_choice(model: Model | None = None) -> str:
    """The backend that `auto` stands for: the best for a puzzle, or this model, that loads."""
    names = list(_BUILT_IN)
    if model is not None:
        from kenmodel.backends.choice import preferences

        names[:0] = preferences(model)
    return next(filter(_loads, names))


def _loads(name: str) -> bool:
    try:
        return bool(find_backend(name))
    except Unsupported:
        return False


def listings() -> dict[str, Listing]:
    """Every backend by name, ours and then other packages', whether or not it loads."""
    from kenmodel.backends.external import summary

    ours = _BUILT_IN | {"external": _BUILT_IN["external"]._replace(summary=summary())}
    return ours | {name: each for name, each in _plugins().items() if name not in _BUILT_IN}


def available() -> Iterator[str]:
    """The names of the backends that load and need no option."""
    return (name for name in listings() if name != "external" and why_unavailable(name) is None)


def why_unavailable(name: str) -> str | None:
    """Why the backend does not load, if it does not."""
    try:
        _backend_class(name)
    except Unsupported as error:
        return str(error)
    return None


def _backend_class(name: str) -> type[Backend]:
    listing = _BUILT_IN.get(name) or _plugins().get(name)
    if listing is None:
        raise InputError(
            f"there is no backend {name!r}. Choose from auto, {', '.join(listings())}."
        )
    module, _, attribute = listing.location.partition(":")
    found = import_optional(module, attribute, f"the {name} backend is not available")
    if not (isinstance(found, type) and issubclass(found, Backend)):
        raise Unsupported(f"the {name} backend, {listing.location}, is not a kenmodel.Backend.")
    return found


def _plugins() -> dict[str, Listing]:
    return _entry_points() | dict(_defined_in_plugins())


def _defined_in_plugins() -> Iterator[tuple[str, Listing]]:
    """Each backend class of a plug-in's module, by its `name` or else that of the class."""
    for module in plugin_modules():
        for attribute, found in vars(module).items():
            is_own = isinstance(found, type) and found.__module__ == module.__name__
            if (
                is_own
                and issubclass(found, Backend)
                and not isabstract(found)
                and attribute[0] != "_"
            ):
                summary = (found.__doc__ or "from a plug-in").strip().partition("\n")[0]
                name = vars(found).get("name") or attribute
                yield name.lower(), Listing(f"{module.__name__}:{attribute}", summary)


@cache
def _entry_points() -> dict[str, Listing]:
    from importlib.metadata import entry_points  # Slow, and seldom needed.

    return {
        point.name.lower(): Listing(point.value, f"from {point.dist.name if point.dist else '?'}")
        for point in entry_points(group=ENTRY_POINT_GROUP)
    }
