"""Files that may be compressed with gzip or xz."""

import gzip
import lzma
import os
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from io import BufferedIOBase
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from kenmodel.errors import InputError
from kenmodel.files import StrPath, reason_for

_LINES_PER_WRITE = 5000


def split_compression(name: str) -> tuple[str, str]:
    """The name without `.gz` or `.xz`, and that ending if it has one."""
    return (name[:-3], name[-3:]) if name.endswith((".gz", ".xz")) else (name, "")


def write_lines(lines: Iterable[str], stream: BinaryIO, compression: str = "") -> None:
    """Write the lines. No name or time goes into the compressed data, so it is reproducible."""
    with ExitStack() as stack:
        sink: BinaryIO | BufferedIOBase = stream
        if compression == ".gz":
            sink = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        elif compression == ".xz":
            sink = stack.enter_context(lzma.LZMAFile(stream, "wb", preset=3))
        rest = iter(lines)
        while batch := list(islice(rest, _LINES_PER_WRITE)):
            sink.write("\n".join([*batch, ""]).encode())


def read_start(path: StrPath, size: int) -> bytes:
    """At most `size` bytes of a file, uncompressed if its first bytes call for that."""
    try:
        with Path(path).open("rb") as stream:
            magic = stream.peek(6)
            if magic.startswith(b"\x1f\x8b"):
                return gzip.GzipFile(fileobj=stream).read(size)
            if magic.startswith(b"\xfd7zXZ"):
                return lzma.LZMAFile(stream).read(size)
            return stream.read(size)
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error):
        raise InputError("the compressed data is damaged or cut off.", os.fspath(path)) from None
    except OSError as error:
        raise InputError(f"cannot read: {reason_for(error)}.", os.fspath(path)) from None
