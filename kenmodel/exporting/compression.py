"""Files that may be compressed with gzip or xz."""

import gzip
import lzma
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BufferedIOBase
from itertools import islice
from typing import BinaryIO

from kenmodel._support.files import StrPath
from kenmodel.errors import InputError
from kenmodel.formats.sources import opened

_LINES_PER_WRITE = 5000
_BLOCK_BYTES = 1 << 18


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


def blocks_of(path: StrPath) -> Iterator[bytes]:
    """The bytes of a file, a block at a time, uncompressed if its first bytes call for that."""
    with opened(os.fspath(path)) as stream:
        magic = stream.peek(6) if hasattr(stream, "peek") else b""
        source: BinaryIO | BufferedIOBase = stream
        if magic.startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=stream, mode="rb")
        elif magic.startswith(b"\xfd7zXZ"):
            source = lzma.LZMAFile(stream)  # noqa: SIM115 (it holds only the stream)
        try:
            yield from iter(partial(source.read, _BLOCK_BYTES), b"")
        # An xz file names the memory that it wants, which damage can make gigabytes.
        except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, MemoryError):
            raise InputError("the compressed data is damaged or cut off.") from None
