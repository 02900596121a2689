"""Files that may be compressed with gzip or xz."""

import gzip
import lzma
import os
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from io import BufferedIOBase, BytesIO
from itertools import islice
from typing import BinaryIO

from kenmodel.errors import InputError
from kenmodel.files import StrPath
from kenmodel.formats.sources import opened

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
        with opened(os.fspath(path)) as stream:
            data = stream.read(size)
        if data.startswith(b"\x1f\x8b"):
            return gzip.GzipFile(fileobj=BytesIO(data)).read(size)
        if data.startswith(b"\xfd7zXZ"):
            return lzma.LZMAFile(BytesIO(data)).read(size)
    # An xz file names the memory that it wants, which damage can make gigabytes.
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, MemoryError):
        raise InputError("the compressed data is damaged or cut off.") from None
    return data
