"""Quick construction of the frozen dataclasses of which every puzzle has dozens."""

from collections.abc import Callable
from typing import Any


def mutable(kind: type) -> Callable[[], Any]:
    """A subclass whose instances start blank. Set their fields, and then `__class__ = kind`.

    That takes a third of the time of a frozen `__init__`, which makes a call for each field.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(kind.__name__, (kind,), {"__slots__": (), "__module__": kind.__module__, **plain})
