"""KenKen through one constraint model, on solvers that check each other.

>>> puzzle = load("example-4x4")
>>> solve(puzzle, "sat").status
'solved'
>>> compare(puzzle, ["sat", "csp"]).agree
True

The public names are those here and in `kenmodel.model`, `kenmodel.rules`, `kenmodel.backends`,
`kenmodel.backends.csp` and `kenmodel.testing`. Other modules may change.
"""

from importlib import import_module
from threading import RLock
from typing import TYPE_CHECKING

from kenmodel import display as _display
from kenmodel.errors import InputError, KenmodelError, Unsupported, VerificationError

if TYPE_CHECKING:
    from kenmodel.benchmarking.bench import bench, read_journals
    from kenmodel.benchmarking.boards import random_board, random_boards
    from kenmodel.benchmarking.report import Report
    from kenmodel.checking.check import Check, check
    from kenmodel.checking.repairs import Repair
    from kenmodel.explaining import Explanation, Step, explain
    from kenmodel.exporting.certificate import certify
    from kenmodel.exporting.decode import decode
    from kenmodel.exporting.export import export
    from kenmodel.formats import dumps, load, load_all, loads, save
    from kenmodel.generating.generate import generate, generate_all
    from kenmodel.lowering import lower
    from kenmodel.model import Model
    from kenmodel.plugins import load_plugin
    from kenmodel.publishing.api import book
    from kenmodel.puzzle import Cage, Cell, Grid, Puzzle, boxes, define_operation
    from kenmodel.rendering import picture, render
    from kenmodel.rules import Rule
    from kenmodel.scanning.api import scan
    from kenmodel.scanning.result import Doubt, Scan
    from kenmodel.solving.compare import Comparison, Fault, compare
    from kenmodel.solving.result import Result
    from kenmodel.solving.solve import solve
    from kenmodel.solving.spreading import solve_all, solve_split
    from kenmodel.verification import Violation, verify

__version__ = "0.2.0"

__all__ = [
    "Cage",
    "Cell",
    "Check",
    "Comparison",
    "Doubt",
    "Explanation",
    "Fault",
    "Grid",
    "InputError",
    "KenmodelError",
    "Model",
    "Puzzle",
    "Repair",
    "Report",
    "Result",
    "Rule",
    "Scan",
    "Step",
    "Unsupported",
    "VerificationError",
    "Violation",
    "bench",
    "book",
    "boxes",
    "certify",
    "check",
    "compare",
    "decode",
    "define_operation",
    "dumps",
    "explain",
    "export",
    "generate",
    "generate_all",
    "load",
    "load_all",
    "load_plugin",
    "loads",
    "lower",
    "picture",
    "random_board",
    "random_boards",
    "read_journals",
    "render",
    "save",
    "scan",
    "solve",
    "solve_all",
    "solve_split",
    "verify",
]

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "benchmarking.bench": ("bench", "read_journals"),
    "benchmarking.boards": ("random_board", "random_boards"),
    "benchmarking.report": ("Report",),
    "checking.check": ("Check", "check"),
    "checking.repairs": ("Repair",),
    "explaining": ("Explanation", "Step", "explain"),
    "exporting.certificate": ("certify",),
    "exporting.decode": ("decode",),
    "exporting.export": ("export",),
    "formats": ("dumps", "load", "load_all", "loads", "save"),
    "generating.generate": ("generate", "generate_all"),
    "lowering": ("lower",),
    "model": ("Model",),
    "plugins": ("load_plugin",),
    "publishing.api": ("book",),
    "puzzle": ("Cage", "Cell", "Grid", "Puzzle", "boxes", "define_operation"),
    "rendering": ("picture", "render"),
    "rules": ("Rule",),
    "scanning.api": ("scan",),
    "scanning.result": ("Doubt", "Scan"),
    "solving.compare": ("Comparison", "Fault", "compare"),
    "solving.result": ("Result",),
    "solving.solve": ("solve",),
    "solving.spreading": ("solve_all", "solve_split"),
    "verification": ("Violation", "verify"),
}

_display.paint_with(lambda shown: import_module(f"{__name__}.rendering.notebook").svg_of(shown))

if not TYPE_CHECKING:  # A type checker must still report a misspelt name.
    _importing = RLock()  # Threads that import our packages in different orders can deadlock.

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                with _importing:
                    globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
