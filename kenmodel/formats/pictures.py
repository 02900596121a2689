"""Tells a picture or a PDF from text, by its first bytes."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from kenmodel._support.limits import MAX_PICTURE_BYTES
from kenmodel.errors import InputError

Rows = tuple[tuple[int | None, ...], ...]

_OPENING = rb"(?s)\x89PNG|\xff\xd8\xff|RIFF....WEBP|\0...ftyp(hei[cxms]|hev[cx]|m[is]f1)"
_LONGEST_OPENING = 12
# Web servers put blank lines and byte-order marks before a PDF, and viewers allow 1,024 bytes.
_PADDING = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
_MOST_PADDING = 1024


class ScanWarning(UserWarning):
    """A picture was read, but part of it may be wrong or missing."""


class PictureFound(InputError):
    """The source is a picture, not text. A caller that can scan it finds it in `content`."""

    content = b""


def opens_a_picture(start: bytes) -> bool:
    return opens_a_pdf(start) or bool(re.match(_OPENING, start))


def opens_a_pdf(start: bytes) -> bool:
    return bool(re.match(rb"%PDF-\d", _unpadded(start)))


def unless_picture(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same blocks, or else PictureFound is raised."""
    rest = iter(blocks)
    start = next(rest, b"")
    while _is_too_short_to_tell(start) and (block := next(rest, b"")):
        start += block
    if opens_a_picture(start):
        picture = PictureFound("this is a picture, where text is needed.")
        picture.content = _whole(chain([start], rest))
        raise picture
    return chain([start], rest)


def picture_in(blocks: Iterable[bytes]) -> bytes:
    try:
        unless_picture(blocks)
    except PictureFound as picture:
        return picture.content
    raise InputError("this is not a PNG, JPEG, WebP, HEIC or PDF file.")


def _is_too_short_to_tell(start: bytes) -> bool:
    """Typed text must not wait for more, but a pipe may give a picture's first bytes in dribs."""
    opening = _unpadded(start)
    return len(opening) < _LONGEST_OPENING and b"\n" not in opening


def _unpadded(start: bytes) -> bytes:
    return start[:_MOST_PADDING].lstrip(_PADDING) + start[_MOST_PADDING:]


def _whole(blocks: Iterable[bytes]) -> bytes:
    content = bytearray()
    for block in blocks:
        content += block
        if len(content) > MAX_PICTURE_BYTES:
            raise InputError(f"the picture is past the limit of {MAX_PICTURE_BYTES // 10**6} MB.")
    return bytes(content)
