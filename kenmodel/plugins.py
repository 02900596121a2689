"""Users' own code: loading it, and reporting its failures in words."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from pathlib import Path
from threading import RLock
from traceback import walk_stack, walk_tb
from types import GeneratorType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from kenmodel._support.files import plugin_files, real_path, reason_for
from kenmodel.errors import FAILURES, InputError

if TYPE_CHECKING:
    from kenmodel.model import Model

ENTRY_POINT_GROUP = "kenmodel.plugins"
_MODULE_PREFIX = "kenmodel_plugin_"


class Plugin(NamedTuple):
    """A file of Python. It travels whole, since a worker may not share our disk."""

    path: str
    source: bytes


_files: dict[Plugin, ModuleType] = {}
"""In the order in which they last ran. A file's earlier texts stay, as their objects may."""
_interrupted: set[str] = set()
"""The paths whose last run failed, perhaps after it had replaced some definitions."""
_running = RLock()


def load_plugin(path: str | os.PathLike[str]) -> ModuleType:
    """Run a file of rules, operations, backends or models, and return it as a module.

    It runs again only if its text has changed since it last ran.
    """
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the plug-in: {reason_for(error)}.", str(path)) from None
    if not plugin_files:
        sys.addaudithook(_note_reading)
    plugin_files.add(real_path(path))
    return run_plugin(Plugin(str(Path(path).resolve()), source))


def _note_reading(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook: a file that a plug-in's code opens for reading is an input too."""
    if event != "open" or isinstance(arguments[0], int):
        return
    path, _, flags = arguments
    callers = (frame.f_globals.get("__name__") for frame, _ in walk_stack(sys._getframe()))
    if not flags & os.O_WRONLY and any(str(name).startswith(_MODULE_PREFIX) for name in callers):
        plugin_files.add(real_path(os.fsdecode(path)))


def run_plugin(plugin: Plugin) -> ModuleType:
    """The plug-in's module. Its name is the same in every process, so its classes pickle."""
    with _running:
        if plugin.path in _interrupted or plugin not in _current():
            _interrupted.add(plugin.path)
            module = _executed(plugin)
            _interrupted.remove(plugin.path)
            _files.pop(plugin, None)
            _files[plugin] = module
        return _files[plugin]


def run_plugins(plugins: tuple[Plugin, ...]) -> None:
    """Make a worker's plug-ins those of `loaded_plugins` elsewhere, whatever it ran before."""
    with _running:
        if plugins != loaded_plugins() or _interrupted:
            _files.clear()
            _interrupted.clear()
            for plugin in plugins:
                run_plugin(plugin)


def _executed(plugin: Plugin) -> ModuleType:
    module = ModuleType(f"{_MODULE_PREFIX}{crc32(plugin.source):08x}")
    module.__file__ = plugin.path
    sys.modules[module.__name__] = module
    try:
        exec(compile(plugin.source, plugin.path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        raise _failure("the plug-in", error, plugin.path) from error
    return module


def _current() -> dict[Plugin, ModuleType]:
    """Of each file, the text that ran last."""
    files = _files.copy()
    latest = {plugin.path: plugin for plugin in files}
    return {plugin: module for plugin, module in files.items() if latest[plugin.path] is plugin}


def loaded_plugins() -> tuple[Plugin, ...]:
    """The files that a worker must run to know what this process knows."""
    return tuple(_files)


def plugin_modules() -> tuple[ModuleType, ...]:
    """The modules of the installed plug-ins, and then those of the loaded files."""
    return (*installed_plugins(), *_current().values())


def plugin_models() -> dict[str, "Model"]:
    """The models that plug-ins hold at module level, under names with no leading underscore."""
    from kenmodel.model import Model

    return {
        name: found
        for module in plugin_modules()
        for name, found in vars(module).items()
        if isinstance(found, Model) and not name.startswith("_")
    }


@cache
def installed_plugins() -> list[ModuleType]:
    """Import the packages that announce themselves. One that is broken only earns a warning."""
    from importlib import import_module
    from importlib.metadata import entry_points  # Slow, and seldom needed.
    from warnings import warn

    modules = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            modules.append(import_module(point.module))
        except Exception as error:
            warn(str(_failure(f"the plug-in {point.name!r}", error)), stacklevel=1)
    return modules


def guarded(function: Callable[..., Any], culprit: str) -> Callable[..., Any]:
    """The function, with whatever it raises turned into an InputError that names the culprit."""

    def each_guarded(items: Iterable[object]) -> Iterator[object]:
        try:
            yield from items
        except FAILURES:
            raise
        except Exception as error:
            raise _failure(culprit, error) from error

    @wraps(function)
    def call(*arguments: object, **keywords: object) -> object:
        try:
            result = function(*arguments, **keywords)
        except FAILURES:
            raise
        except Exception as error:
            raise _failure(culprit, error) from error
        return each_guarded(result) if type(result) is GeneratorType else result

    return call


def _failure(culprit: str, error: BaseException, path: str | None = None) -> InputError:
    """The error as one line, placed at the last line that ran in the user's own file."""
    if isinstance(error, SyntaxError):
        return InputError(f"{culprit} failed: {error.msg}.", error.filename or path, error.lineno)
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    theirs = [place for place in places if Path(__file__).parent not in Path(place[0]).parents]
    own_lines = [place for place in theirs if place[0] == theirs[0][0]]
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    source, line = own_lines[-1] if own_lines else (path, None)
    return InputError(f"{culprit} failed: {cause.rstrip(': .')}.", source, line)
