"""Input past a limit is refused by name, without being read to its end."""

import sys
from itertools import repeat
from pathlib import Path

import pytest

from kenmodel.errors import InputError
from kenmodel.formats import dumps
from kenmodel.loading import entries, load, loads


class Endless:
    """Standard input that starts with one text and repeats another for ever."""

    def __init__(self, start, repeated):
        self.start, self.rest = start, repeat(repeated * (1 + 60_000 // len(repeated)))
        self.length = 0

    def read(self, _):
        start, self.start = self.start, ""
        piece = start or next(self.rest)
        self.length += len(piece)
        return piece


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", "\0"),
        ("", "x"),
        ("", "\n"),
        ("", "# comment\n"),
        ("4:", "_"),
        ("2\n", "[(0,0),(0,1)] add 3\n"),
        ("", "3+ 1,2\n"),
        ("a a\nb b\n", "a 3+\n"),
        ("", "givens: r1c1=1\n"),
        ('{"title": "', "x"),
        ('{"cages": [\n', "[1, 1],\n"),
        ("[{}", " "),
        ("", "1 1\n"),
        ("", "hello world\n"),
        ("3:f_6,a6a6a6\n", ",\n"),
        ('{"cages": [', "#\n"),
    ],
)
def test_endless_text_is_refused_soon_after_the_limit(start, repeated, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Endless(start, repeated))
    *_, (_, error) = entries("-")
    assert "limit of 1 MiB" in error.cause
    assert sys.stdin.length < 1.2 * 2**20


@pytest.mark.parametrize("repeated", ["ab\n", "[]", "{}\n", "3:_,a1\n"])
def test_endless_bad_puzzles_are_refused_once(repeated, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Endless("", repeated))
    ((_, error),) = entries("-")
    assert "None of the first 100 puzzles can be read" in error.cause


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_device_is_refused():
    with pytest.raises(InputError, match="limit of 1 MiB"):
        load("/dev/zero")


@pytest.mark.parametrize("format", ["keen", "tuples", "grid"])
def test_the_limit_is_exactly_one_mebibyte(format, sample):
    text = dumps(sample, format)
    padding = "#" * (2**20 - len(text) - 1) + "\n"
    assert loads(padding + text) == sample
    with pytest.raises(InputError, match="limit of 1 MiB"):
        loads("##" + padding + text)
