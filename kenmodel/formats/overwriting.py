"""Keeps a command from writing over what it reads, however either path is spelt."""

import os
import stat
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TextIO

from kenmodel._support.files import StrPath, is_code, protect_code, real_path
from kenmodel.errors import InputError
from kenmodel.formats.sources import bundled, bundled_path, files_in, is_picture

_PIPE = "-"
_READ = "this is among the puzzles being read, or another input. Write somewhere else."
_PICKED = "only one of its puzzles is being read, and the others would be lost."


class Inputs:
    """The files that a command reads, named as on its command line. None stands for no file.

    Plug-ins, and all that they import or read, count without being named.
    """

    def __init__(self, sources: Iterable[StrPath | None]) -> None:
        self._sources = [os.fspath(source) for source in sources if source is not None]

    def protect(self, *outputs: StrPath | None, in_place: bool = False) -> None:
        """Refuse an output that is an input, or is another of these outputs.

        With `in_place`, the output keeps every puzzle, so it may replace text that is read whole.
        """
        taken: set[Hashable] = set()
        for output in (os.fspath(each) for each in outputs if each is not None):
            file = _identity(output, sys.stdout)
            name = "standard output" if output == _PIPE else output
            if output != _PIPE:
                protect_code(output)
            if file and file in self._read_whole:
                if not in_place or output == _PIPE or is_picture(output):
                    raise InputError(_READ, name)
                if not self._read_whole[file]:
                    raise InputError(f"{_PICKED} Write somewhere else.", name)
            if (place := file or real_path(output)) in taken:
                raise InputError("each output needs a file of its own.", name)
            taken.add(place)

    def protect_folder(self, folder: StrPath) -> None:
        """Refuse a folder whose new files would be read in their turn."""
        place = real_path(folder)
        if {place, *place.parents}.intersection(map(real_path, self._sources)):
            raise InputError(_READ, os.fspath(folder))

    def __contains__(self, path: StrPath) -> bool:
        file = _identity(os.fspath(path), sys.stdout)
        return file is not None and (file in self._read_whole or is_code(path))

    @cached_property
    def _read_whole(self) -> dict[Hashable, bool]:
        """Whether each file is read whole. Folders are walked only if an output exists."""
        found: dict[Hashable, bool] = {}
        for source in self._sources:
            for path, whole in _files_of(source):
                file = _identity(path, sys.stdin)
                found[file] = whole or found.get(file, False)
        return found


def _files_of(source: str) -> Iterator[tuple[str, bool]]:
    if source == _PIPE:
        yield source, True
    elif os.path.lexists(source):
        yield from ((path, True) for path, _ in files_in(source))
    elif source in bundled():
        yield bundled_path(source), True
    elif file := source.rpartition("#")[0]:
        yield from ((path, False) for path, _ in _files_of(file))


def _identity(path: str, pipe: TextIO) -> Hashable:
    """What every name of a plain file has in common; None for anything else."""
    with suppress(OSError, ValueError, AttributeError):  # A standard stream may be closed.
        status = os.stat(pipe.fileno() if path == _PIPE else path)  # noqa: PTH116
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino or real_path(path)  # Some drives number no files.
    return None
