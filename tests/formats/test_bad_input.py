"""Bad input is refused with its file, line and cause, and never with another exception."""

import random
import sys
import time
from contextlib import suppress
from itertools import repeat
from pathlib import Path

import pytest

from kenmodel.errors import InputError
from kenmodel.formats import FORMATS, dumps, entries, from_json, load, loads
from kenmodel.puzzle import Puzzle

GRID = "a a\nb b\na 3+\nb 3+\n"
JSON = '{"version": 1, "rows": 1, "columns": 1, "cages": [%s]%s}'
CAGE = '{"operation": "given", "target": %s, "cells": [[1, 1]]}'
HUGE = "9" * 5000

BAD = [
    ("", 1, "the text is empty"),
    ("# nothing\n", 1, "only comments"),
    (bytes(range(256)), 1, "binary data"),
    ("\nDear reader,\nthis is no puzzle.", 2, "The formats are coords, grid, json, keen"),
    ("<puzzle size='4'/>", 1, "no format that kenmodel reads"),
    ("2\n[(0,0),(0,1)] add 3\n[(1,0),(2,1)] add 3", 3, "2,1 is off the 2×2 grid"),
    ("2\n[(0,0),(0,1)] plus 3", 2, "unknown operation 'plus'"),
    ("2\n[(0,0),(0,1)] add 3\n[(1,0),(1,", 3, "is not a cage"),
    ("2\n[(0,0),(0,1)] add 3\n", 2, "row 2, column 1 is in no cage"),
    ("2\n[(0,0),(0,1)] '' 3", 2, "2 cells but no operation"),
    ("[(0,0)] '' 1", 1, "the size must come first"),
    ("33\n[(0,0)] '' 1", 1, "limit of 32"),
    (f"1\n[(0,0)] '' {HUGE}", 2, "limit of 2000 digits"),
    ("2\n3|+|0,0|0,0", 2, "listed twice"),
    ("2\n3|+|0,0|0,1\n3|+|1,0|1", 3, "is not a cage"),
    ("2\n3 + 0 0 0 1\n3 + 1 0 1", 3, "is not a cage"),
    ("2\n3 + 0 0 0 1\n3 + 1 0 1 ²", 3, "must be a whole number, not '²'"),
    ("3+ 1,2\n3+ 3,4,5", 2, "cell 5 is off the 2×2 grid"),
    ("3+ 1,2\n1 3", 2, "row 2, column 2 is in no cage"),
    ("3+ 1,2\n1.5x 3,4", 2, "is not a cage"),
    ("3+ 1,", 1, "is not a cage"),
    ("3+ 1,2\n" * 3000, 2049, "limit of 32×32"),
    (GRID + "a 3+\n" * 9000, 8192, "far too many lines"),
    ("3+ 1,2\n3 3,4", 2, "no operation"),
    ("r1.3+,r1\nr2,r2", 2, "cage r2, at row 2, column 1, has no clue"),
    ("r1.3+,r1\nr1.1,r2.2", 2, "cage r1 has two clues"),
    ("r1.3+,r1\nr2.1", 2, "row 2 has 1 cell"),
    ("#no. 4 SOLUTION\n1221", 2, "solution, not the puzzle"),
    ("2 2\n3 -\n3 -\n1 1\n2 2", 2, "Killer Sudoku"),
    ("3 3\n6+ . .\n6+ . .\n6+ . .\n1 1 1", 5, "cut off"),
    ("2:_b,a4a2", 1, "cover 4 places, but a 2×2 grid has 5"),
    ("2:_b_,a4", 1, "2 cages, but the ID has 1 clue"),
    ("2:_b_,a4q2", 1, "stop making sense at 'q2'"),
    ("2:_b_,a4 4a2", 1, "stop making sense"),
    ("2:_b_", 1, "cut off"),
    (f"2:_{HUGE},a4", 1, "far too many"),
    (f"1:_,a{HUGE}", 1, "limit of 2000 digits"),
    ("# seed\n6dh#123456789", 2, "Keen's game ID is needed"),
    ("a a\nb b\na 3+", 2, "'b', at row 2, column 1, has no clue"),
    ("a a\nb b\na 3+\nB 3+", 2, "Letter case matters"),
    (GRID + "a 2x", 5, "two clues, here and on line 3"),
    (GRID + "c 2", 5, "a clue but no cells"),
    ("a a\nb b\na 3+\nb 3$", 4, "unknown operation '$'"),
    ("a a\nb b\na 3+\nb three", 4, "is not a clue"),
    ("a a\nb b\na 3+\nb ٣+", 4, "is not a clue"),
    ("a a a\nb b\nc c c\na 6+\nb 6+\nc 6+", 2, "row 2 has 2 cells"),
    ("a a a\nb b b\na 6+\nb 6+", 2, "put 'size: 2x3' on top"),
    ("aaa\nbbb\nccc\nddd\na 6+\nb 6+\nc 6+\nd 6+", 4, "put 'size: 4x3' on top"),
    ("a a a\nb b b\nc c c\na 1mod\nb 6+\nc 6+", 4, "mod takes exactly 2"),
    ("title: x\ncolour: red\n" + GRID, 2, "unknown setting 'colour'"),
    ("diagonals\n" + GRID, 1, "diagonals takes yes or no"),
    ("digits 0 1\n" + GRID, 1, "Write 'key: value'"),
    (GRID + "\ndiagonals: yes", 6, "Settings go above the picture"),
    ("lead: any\nlead: any\n" + GRID, 2, "set twice"),
    ("lead: first\n" + GRID, 1, "lead must be any or largest"),
    ("digits: 1..3\n" + GRID, 1, "takes 2 digits, but 3 are listed"),
    ("digits: 1..999999999999999999999999\n" + GRID, 1, "more than 32"),
    ("digits: 1 1001\n" + GRID, 1, "limit of ±1000"),
    ("size: 40\n" + GRID, 1, "limit of 32"),
    ("boxes: 3x3\n" + GRID, 1, "do not tile"),
    ("givens: r1c1=7\ngivens: r2c2=1\n" + GRID, 1, "not one of the puzzle's digits"),
    ("less-than: r1c1<r3c1\nless-than: r1c1<r1c2\n" + GRID, 1, "off the 2×2 grid"),
    ("twin:\na c\na c\n" + GRID + "c 3+", 2, "labels of their own"),
    ('title: "open\n' + GRID, 1, 'closing " is missing'),
    ("digits: 0 1\n3+ 1,2\n3+ 3,4", 1, "'digits:'"),
    ('{"version": 2, "shape": "hexagon"}', 1, "Upgrade kenmodel"),
    ('{"rows": 1}', 1, "lacks the key 'version'"),
    (JSON % (CAGE % "true", ""), 1, "cages[0].target must be a whole number, not true"),
    (JSON % (CAGE % "1.5", ""), 1, "not 1.5"),
    (JSON % (CAGE % "NaN", ""), 1, "not nan"),
    (JSON % (CAGE % HUGE, ""), 1, "limit of 2000 digits"),
    (JSON % (CAGE % 1, ', "rows": 1'), 1, "'rows' is given twice"),
    (JSON % (CAGE % 1, ', "boxes": []'), 1, "unknown key 'boxes'"),
    (JSON % (CAGE % 1, ', "diagonals": 1'), 1, "true or false"),
    (JSON % ("[" * 100_000, ""), 1, "nested too deeply"),
    ('{\n"version": 1,\n"rows" 1}', 3, "not valid JSON"),
    ('\n{"version": 1,\n"rows": 1', 2, "cut off"),
    ("[]", 1, "no puzzle"),
]


@pytest.mark.parametrize(("content", "line", "cause"), BAD, ids=range(len(BAD)))
def test_file_line_and_cause(content, line, cause, file_of):
    ((name, error),) = entries(file_of(content))
    assert isinstance(error, InputError)
    assert cause in error.cause
    assert (name, error.source, error.line) == ("p.txt", "p.txt", line)


def test_an_overlap_names_both_lines(file_of):
    with pytest.raises(InputError) as refusal:
        load(file_of("2\n3|+|0,0|0,1\n\n2|*|0,1|1,0|1,1", "monday.txt"))
    assert str(refusal.value) == (
        "monday.txt:4: row 1, column 2 is in two cages: 2× here and 3+ on line 2.\n"
        "Remove it from one of them."
    )


@pytest.mark.parametrize(
    "data", [None, [], {1: 2}, {"version": 10**5000}, {"version": True}], ids=range(5)
)
def test_from_json_takes_any_data(data):
    with pytest.raises(InputError):
        from_json(data)


@pytest.mark.parametrize(
    ("format", "good", "bad"),
    [
        ("keen", "m6", "q6"),
        ("json", '"cages":[', '"cages":'),
        ("json", "]}]}", "]}"),
        ("json", '{"version"', '"version"'),
        ("json", '"mul"', '"mull"'),
        ("grid", "a a b b", "colour: red\n\na a b b"),
        ("grid", "a a b b", "a a b"),
        ("grid", "a a b b", "a a b b b"),
        ("grid", "a c d d\n", ""),
        ("grid", "a c d d", "a c ? d"),
        ("grid", "b 1-", "b what"),
        ("grid", "b 1-", "!!!"),
        ("grid", "g 12x\n", ""),
        ("grid", "g 12x", "g 12x\nz 4"),
        ("letters", "b: 1-", "b: 1-\nb: 2-"),
    ],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_puzzle_spoils_no_other(format, good, bad, position, sample, file_of):
    texts = [dumps(sample, format)] * 3
    texts[position] = texts[position].replace(good, bad, 1)
    found = [entry.puzzle for entry in entries(file_of("\n".join(texts)))]
    error = found.pop(position)
    assert found == [sample, sample]
    above = sum(text.count("\n") + 1 for text in texts[:position])
    assert above < error.line <= above + texts[position].count("\n")


def test_a_cut_off_json_array_gives_its_whole_puzzles_and_an_error(sample, file_of):
    first, error = (entry.puzzle for entry in entries(file_of("[\n" + dumps(sample, "json"))))
    assert first == sample
    assert "no closing ]" in error.cause


@pytest.mark.parametrize("format", FORMATS)
def test_text_cut_anywhere_but_in_its_last_target_is_refused(format, sample):
    text = dumps(sample, format).rstrip()
    for length in range(len(text) - (format in ("keen", "tuples"))):
        with suppress(InputError):
            # Where no line gives the size, the first clue alone is a puzzle of one cell.
            assert (loads(text[:length]).rows, format in ("regions", "mathdoku")) == (1, True)


@pytest.mark.parametrize("format", FORMATS)
def test_damaged_text_gives_a_puzzle_or_an_error_with_a_line(format, sample, file_of):
    chance = random.Random(format)
    scraps = [*'019-#:,.|"[]{}=x_²٣\0 \n', "size:", "twin:", ".KK", ""]
    for _ in range(150):
        text = dumps(sample, format)
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(text))
            text = text[:start] + chance.choice(scraps) + text[start + chance.randrange(4) :]
        for _, outcome in entries(file_of(text), chance.choice([None, *FORMATS])):
            assert isinstance(outcome, Puzzle) or outcome.line >= 1


class Endless:
    """Standard input that starts with one text and repeats another for ever."""

    def __init__(self, start, repeated):
        self.start, self.rest = start, repeat(repeated * (1 + 60_000 // len(repeated)))

    def read(self, _):
        start, self.start = self.start, ""
        return start or next(self.rest)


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
    ],
)
def test_endless_text_is_refused_quickly(start, repeated, monkeypatch):
    monkeypatch.setattr(sys, "stdin", Endless(start, repeated))
    began = time.process_time()
    *_, (_, error) = entries("-")
    assert "limit of 1 MiB" in error.cause
    assert time.process_time() - began < 1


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
