"""Bytes into text, a piece at a time, whatever the encoding and line ends."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache
from io import IncrementalNewlineDecoder
from itertools import chain

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_OPENINGS = (
    (rb"\xff\xfe\0\0|\0\0\xfe\xff", "utf-32"),
    (rb"\xff\xfe|\xfe\xff", "utf-16"),
    (rb"([^\0]\0){2}", "utf-16-le"),  # With no mark, the zero bytes tell.
    (rb"(\0[^\0]){2}", "utf-16-be"),
    (rb"\xef\xbb\xbf", "utf-8-sig"),
)
_LONGEST_OPENING = 4


def decode(blocks: Iterable[bytes]) -> Iterator[str]:
    """The text, with LF line ends. Bytes that are not UTF-8 are taken for Windows-1252."""
    rest = iter(blocks)
    start = b""
    while len(start) < _LONGEST_OPENING and (block := next(rest, b"")):
        start += block
    encoding = _encoding_of(start) if b"\0" in start[:2] or not start[:1].isascii() else "utf-8"
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    for block in chain([start], rest, [b""]):
        piece = decoder.decode(block, final=not block)
        yield piece if piece.isascii() else piece.translate(_windows_1252())


def with_plain_line_ends(text: str) -> str:
    """The text with LF for each CRLF or CR."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(start: bytes) -> str:
    return next((name for opening, name in _OPENINGS if re.match(opening, start)), "utf-8")


@cache
def _windows_1252() -> dict[int, str]:
    """What each byte that UTF-8 escaped as a surrogate stands for."""
    characters = bytes(range(0x80, 0x100)).decode("cp1252", "replace")
    return dict(enumerate(characters, 0xDC80))
