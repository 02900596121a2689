"""Bytes into text. `formats/test_as_saved.py` has whole puzzles in each encoding."""

import subprocess
import sys

import pytest

from kenmodel._support.decoding import decode

TEXT = "title: Grüße\na 12×\nb 2÷\nc 1–\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decoded(data, size):
    return "".join(decode(data[i : i + size] for i in range(0, len(data), size)))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_blocks_may_end_anywhere(encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert {decoded(data, size) for size in range(2, len(data) + 1)} == {TEXT}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("size", [1 << 16, 1 << 20])
@pytest.mark.parametrize("place", [(1 << 18) - 1, 300_000])
def test_the_first_sign_may_come_late(encoding, size, place):
    text = ("a 3+\n" * 60_000)[:place] + "×\nb 2÷\n"
    assert decoded(text.encode(encoding), size) == text


def test_a_mark_is_no_text_even_if_it_is_wrong():
    assert decoded(b"\xef\xbb\xbf" + TEXT.encode("cp1252"), 1 << 16) == TEXT


def test_a_typed_line_does_not_wait_for_the_next():
    lines = iter([b"a b\n", "a 12×\n".encode(), b"b 3+\n"])
    pieces = decode(lines)
    assert (next(pieces), next(pieces), next(lines)) == ("a b\n", "a 12×\n", b"b 3+\n")


def test_plain_ascii_loads_no_detector():
    script = (
        "import sys, kenmodel; kenmodel.load('example-4x4'); assert 'chardet' not in sys.modules"
    )
    subprocess.run([sys.executable, "-P", "-c", script], check=True)
