"""Bytes into text, a piece at a time, whatever the encoding and line ends."""

import codecs
from collections.abc import Iterable, Iterator
from functools import cache
from io import IncrementalNewlineDecoder
from itertools import chain

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONGEST_MARK = 4


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text, with LF line ends. Bytes that are not UTF-8 are taken for Windows-1252."""
    rest = iter(blocks)
    start = b""
    while len(start) < _LONGEST_MARK and (block := next(rest, b"")):
        start += block
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    for block in chain([start], rest, [b""]):
        piece = decoder.decode(block, final=not block)
        yield piece if piece.isascii() else piece.translate(_windows_1252())


def with_plain_line_ends(text: str) -> str:
    """The text with LF for each CRLF or CR."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


@cache
def _windows_1252() -> dict[int, str]:
    """What each byte that UTF-8 escaped as a surrogate stands for."""
    characters = bytes(range(0x80, 0x100)).decode("cp1252", "replace")
    return dict(enumerate(characters, 0xDC80))
