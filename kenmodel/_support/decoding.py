"""Bytes into text, a piece at a time, whatever the encoding and line ends."""

from codecs import BOM_UTF8, iterdecode
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAMPLE_BYTES = 100_000


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text, with LF line ends."""
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    yield from map(line_ends.decode, _pieces(iter(blocks)))
    yield line_ends.decode("", final=True)


def with_plain_line_ends(text: str) -> str:
    """The text with LF for each CRLF or CR."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _pieces(blocks: Iterator[bytes]) -> Iterator[str]:
    """Plain ASCII says nothing of what follows it, so chardet is asked only where that ends."""
    for block in blocks:
        block = block.removeprefix(BOM_UTF8)  # As Windows-1252, it would spoil the first line.
        if block.isascii() and b"\0" not in block:
            yield block.decode()
        else:
            sample = _sample(block, blocks)
            yield from iterdecode(chain([sample], blocks), _encoding_of(sample), "replace")


def _encoding_of(sample: bytes) -> str:
    import chardet  # It takes about 0.1 s to its first answer.

    # To chardet, many no-break spaces in UTF-16, or DOS's end of file, are signs of binary data.
    sample = sample.replace(b"\xa0\0", b" \0")
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
    return found["encoding"] or "cp1252"


def _sample(start: bytes, blocks: Iterator[bytes]) -> bytes:
    """More than `start`, which may end within a character. A typed line never waits for more."""
    sample = bytearray(start)
    while len(sample) < _SAMPLE_BYTES and (not sample.endswith(b"\n") or b"\0" in sample):
        if not (block := next(blocks, b"")):
            break
        sample += block
    return bytes(sample)
