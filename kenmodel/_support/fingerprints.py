"""Fingerprints of users' code and values, which tell whether a stored result still applies.

A user's function counts by its bytecode and all that it can reach: defaults, closure, globals and
imports. So comments, line numbers and file names do not count, and the version of Python does. An
installed package counts by its files. kenmodel and the standard library count by name alone.
"""

import copyreg
import dis
import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, reduce
from hashlib import file_digest, sha256
from pathlib import Path
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

_SELF_CONTAINED = re.compile(
    "_?(__future__|abc|array|bisect|builtins|cmath|collections|collections_abc|contextlib|copy"
    "|copyreg|dataclasses|decimal|enum|fractions|functools|graphlib|hashlib|heapq|itertools|json"
    "|logging|math|numbers|operator|pprint|queue|random|re|reprlib|statistics|string|struct|sys"
    "|textwrap|thread|threading|time|types|typing|unicodedata|warnings|zlib)"
)
"""The standard modules through which code reads no file, program or environment variable."""
_OPAQUE = re.compile(
    "open|input|eval|exec|globals|__import__|__globals__|argv|modules|stdin|_getframe"
    r"|load|load_all|load_plugin|loadtxt|genfromtxt|from_?file|read_(csv|excel|json|table|text)"
)
"""The names through which code reaches data or other code that cannot be followed."""
_BOOKKEEPING = re.compile(
    "__(annotat.*|builtins|cached|file|firstlineno|loader|module|name|package|path|slotnames|spec"
    "|warningregistry)__|_abc_impl"
)
"""What Python itself keeps in a class or module, some of it only after first use."""
_HEAP_TYPE = 1 << 9


class _Unidentifiable(Exception):
    """Something may behave differently with no change that can be seen from here."""


def fingerprint(
    value: object, *, ignoring: Iterable[object] = (), named: Mapping[str, object] | None = None
) -> str | None:
    """A short text that changes whenever the value, or any code or data that it uses, does.

    It is the same in every process. It is None where sameness cannot be shown, as for code that
    reads a file. The objects in `ignoring` do not count. `named` holds what code can look up by a
    string, such as an operation: each counts if its name is met, alone or before a colon.

    >>> def above(least):
    ...     return lambda digit: digit > least
    >>> fingerprint(above(1)) == fingerprint(above(1)) != fingerprint(above(2))
    True
    >>> print(fingerprint(open))
    None
    """
    try:
        return _Hasher(ignoring, named or {}).digest(value).hex()[:24]
    except Exception:  # Taking an object apart runs its own code, which may raise anything.
        return None


def package_digest(name: str) -> str:
    """A digest of the files of a package or module that has been imported."""
    module = sys.modules[name]
    places = getattr(module, "__path__", None) or [module.__file__]
    return _files_digest(tuple(places), id(module.__spec__))


@lru_cache(maxsize=32)
def _files_digest(places: tuple[str, ...], _spec: int) -> str:
    """The files are read again only if the module is reloaded, which gives it a new spec."""
    digest = sha256()
    for place in map(Path, places):
        for path in sorted([place, *place.rglob("*")]):
            if path.is_file() and path.suffix != ".pyc":
                with path.open("rb") as file:
                    digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()


class _Hasher:
    """Hashes a graph of objects bottom up, each object once."""

    def __init__(self, ignoring: Iterable[object], named: Mapping[str, object]) -> None:
        # Each object is kept beside its digest, so that no other can take its id.
        self._known = {id(each): (each, b"ignored") for each in ignoring if each is not None}
        self._named = named
        self._depth = 0

    def digest(self, value: Any) -> bytes:
        if id(value) not in self._known:
            self._depth += 1
            self._known[id(value)] = value, b"cycle to %d" % self._depth
            text = ascii(self._description(value))
            self._known[id(value)] = value, sha256(text.encode()).digest()
            self._depth -= 1
        return self._known[id(value)][1]

    def _description(self, value: Any) -> object:
        kind = type(value)
        if kind is int:
            return hex(value)  # Python refuses to write a long one in decimal.
        if kind is str:
            name = value.partition(":")[0].strip().lower()
            return "str", value, name in self._named and self.digest(self._named[name])
        if value is None or kind in (bool, float, complex, bytes, bytearray):
            return kind.__name__, value
        if kind in (tuple, list):
            return kind.__name__, [hex(x) if type(x) is int else self.digest(x) for x in value]
        if kind in (set, frozenset):
            return kind.__name__, sorted(map(self.digest, value))
        return "object", self.digest(_parts(value))


def _parts(value: Any) -> tuple[object, ...]:
    """All that decides how an object behaves."""
    kind = type(value)
    if kind in (dict, MappingProxyType):
        return "dict", *value.items()
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, CodeType):
        counts = value.co_argcount, value.co_posonlyargcount, value.co_kwonlyargcount
        names = value.co_names, value.co_varnames, value.co_freevars
        body = value.co_code, value.co_consts, value.co_exceptiontable
        return "code", value.co_flags, counts, names, body
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, ModuleType):
        library = _library(value.__name__)
        return ("module", library, value.__name__) if library else ("module", _members(value))
    if isinstance(value, BuiltinFunctionType):
        owner = value.__self__
        if owner is not None and not isinstance(owner, ModuleType):
            return "method", owner, value.__name__
        library = _library(value.__module__ or "builtins")
        if not library or _OPAQUE.fullmatch(value.__name__):
            raise _Unidentifiable
        return "built-in", library, value.__qualname__
    if isinstance(value, MethodType):
        return "method", value.__self__, value.__func__
    if isinstance(value, staticmethod | classmethod):
        return kind, value.__func__
    if isinstance(value, property):
        return kind, value.fget, value.fset
    if isinstance(value, cached_property):
        return kind, value.func
    if isinstance(value, GetSetDescriptorType | MemberDescriptorType):
        return "slot", value.__name__
    return _instance_parts(value)


def _instance_parts(value: Any) -> tuple[object, ...]:
    """What pickle would store."""
    reducer = copyreg.dispatch_table.get(type(value))
    reduced: Any = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):  # Stored by name, as a function under `functools.cache` is.
        return type(value), reduced, _members(value) if hasattr(value, "__dict__") else None
    return type(value), *[[*x] if isinstance(x, Iterator) else x for x in reduced]


def _function_parts(function: FunctionType) -> tuple[object, ...]:
    code, home = function.__code__, function.__globals__.get("__name__", "")
    library = _library(home)
    if home == "kenmodel.plugins" and hasattr(function, "__wrapped__"):  # See `guarded`.
        return _parts(function.__wrapped__)
    if library and _OPAQUE.fullmatch(code.co_name):
        raise _Unidentifiable
    if library and "<" not in code.co_qualname:
        return "function", library, code.co_qualname
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    used = library or [*_used_by(code, function.__globals__)]
    defaults = function.__defaults__, function.__kwdefaults__
    return "function", code, used, closure, defaults, _members(function)


def _used_by(code: CodeType, scope: dict[str, Any]) -> Iterator[object]:
    """The globals and the modules that some code, or any code within it, names."""
    if any(_OPAQUE.fullmatch(name) and name not in scope for name in code.co_names):
        raise _Unidentifiable
    steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
    for place, step in enumerate(steps):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in scope:
            yield step.argval, scope[step.argval]
        elif step.opname == "IMPORT_NAME":
            level, members = (each.argval for each in steps[place - 2 : place])
            yield __import__(step.argval, scope, None, members, level)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _used_by(constant, scope)


def _class_parts(kind: type) -> tuple[object, ...]:
    library = _library(kind.__module__)
    is_compiled = not kind.__flags__ & _HEAP_TYPE
    if library and (is_compiled or _is_importable(kind)):
        return "class", library, kind.__qualname__
    if is_compiled:
        raise _Unidentifiable
    return "class", kind.__name__, type(kind), kind.__bases__, _members(kind)


def _is_importable(kind: type) -> bool:
    """A class that a library makes for a user may bear the name of the library's module."""
    home: object = sys.modules[kind.__module__]
    return (
        reduce(lambda at, name: getattr(at, name, None), kind.__qualname__.split("."), home) is kind
    )


def _members(owner: object) -> dict[str, object]:
    return {k: v for k, v in sorted(vars(owner).items()) if not _BOOKKEEPING.fullmatch(k)}


def _library(module: str) -> str | None:
    """What identifies the library that a module is part of; None if it is a user's own."""
    package = module.partition(".")[0]
    if package == "kenmodel":
        return package
    if package not in sys.modules:
        return None
    found = sys.modules[package]
    place = getattr(found, "__file__", None) or next(iter(getattr(found, "__path__", ())), None)
    if place and _is_installed(place):
        return f"{module} {package_digest(package)}"
    if package not in sys.stdlib_module_names or (place and not _is_standard(place)):
        return None
    if not _SELF_CONTAINED.fullmatch(package):
        raise _Unidentifiable
    return module


@lru_cache(maxsize=256)
def _is_installed(place: str) -> bool:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return any(map(Path(place).is_relative_to, folders))


@lru_cache(maxsize=256)
def _is_standard(place: str) -> bool:
    """A user's own file may have the name of a standard module."""
    folders = sysconfig.get_path("stdlib"), str(Path(sys.base_exec_prefix, "DLLs"))
    return any(map(Path(place).is_relative_to, folders))
