"""KenKen through one constraint model, on solvers that check each other.

>>> puzzle = load("example-4x4")
>>> solve(puzzle, "sat").status
'solved'
>>> compare(puzzle, ["sat", "csp"]).agree
True

The public names are those in `__init__.pyi` and in `kenmodel.model`, `kenmodel.rules`,
`kenmodel.backends`, `kenmodel.backends.csp` and `kenmodel.testing`. Other modules may change.
"""

from importlib import import_module
from threading import RLock

import lazy_loader

from kenmodel._support import display as _display

__version__ = "0.2.0"

# Each name is imported on first use, so that a command pays only for what it needs.
_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_importing = RLock()  # Threads that import our packages in different orders can deadlock.


def __getattr__(name: str) -> object:
    with _importing:
        globals()[name] = _import_name(name)
    return globals()[name]


_display.paint_with(lambda shown: import_module("kenmodel.drawing.pictures.notebook").svg_of(shown))
