"""Bad input is refused with its file, line and cause, and never with another exception."""

import json
import random
import re
from contextlib import suppress

import pytest

from kenmodel.errors import InputError
from kenmodel.formats import FORMATS, dumps, from_json, to_json
from kenmodel.loading import entries, load, loads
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
    (GRID + "a 3+\n" * 9000, 8192, "limit of 8,191 lines"),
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
    ("a a\nb b\na 3+\nb:2", 4, "a : after a label only separates"),
    ("title: x\nPuzzle: 1\nab 3+\nab 3+\n", 2, "unknown setting 'puzzle'"),
    ("2\n3|+" + "|0,0" * 9000, 2, "limit of 32×32"),
    ("ab\n" * 9000, 1, "None of the first 100 puzzles can be read"),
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
    ('{"version": 2, "rows": 3, "cages": [], "shape": "hexagon"}', 1, "Upgrade kenmodel"),
    ('{"version": 2, "shape": "hexagon"}', 1, "not kenmodel's JSON"),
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


FOREIGN = {
    "xml": '<?xml version="1.0"?>\n<kenken size="2">\n<cage op="+" target="3"/>\n</kenken>',
    "yaml": "size: 2\ncages:\n  - op: +\n    target: 3\n    cells: [[0, 0], [0, 1]]",
    "toml": 'size = 2\n[[cages]]\nop = "+"\ntarget = 3',
    "csv": "cage,op,target,cells\n1,+,3,A1 A2\n2,+,3,B1 B2",
    "other json": '{"size": 2, "cages": [{"op": "+", "value": 3, "cells": [0, 1]}]}',
    "json lists": '[[3, "+", [0, 1]], [3, "+", [2, 3]]]',
    "prolog": "kenken(2, [\n+(3, [1-1, 1-2]),\n+(3, [2-1, 2-2])\n], T).",
    "minizinc data": "n = 2;\nops = [1, 1];\ntargets = [3, 3];",
    "dimacs": "p cnf 2 2\n1 2 0\n-1 -2 0",
    "drawing": "+--+--+\n|3+   |\n+--+--+\n|3+   |\n+--+--+",
    "gzip": b"\x1f\x8b\x08\0\0\0\0\0\0\3",
    "zip": b"PK\3\4\x14\0\0\0\x08\0",
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_format_that_we_do_not_read_is_refused_with_the_list(name, file_of):
    ((_, error),) = entries(file_of(FOREIGN[name]))
    assert f"The formats are {', '.join(sorted(FORMATS))}." in error.cause


@pytest.mark.parametrize("format", FORMATS)
def test_a_title_that_reads_as_a_rule_is_refused_with_the_way_out(format, sample):
    with pytest.raises(InputError, match=r"line 1: .*Twin.*\n.*put 'title:' in front"):
        loads("Twin Peaks\n" + dumps(sample, format))
    assert loads("title: Twin Peaks\n" + dumps(sample, format)) == sample


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"columns": 4', '"columns": 40', "limit of 32"),
        ('"columns": 4', '"colour": 4', "unknown key 'colour'"),
        ('"columns": 4', '"rows": 4', "given twice"),
        ('"target": 12', '"target": "x"', r"cages\[6\].target must be a whole number"),
        ('"target": 12', '"target": 1.5', "not 1.5"),
        ('"target": 12', '"target" 12', "not valid JSON"),
        ('"div"', '"over"', "unknown operation"),
        ("[4, 3]", "[4]", r"cages\[6\].cells\[1\] must be a cell"),
        ("[4, 3]", "[5, 3]", "off the 4×4 grid"),
        ("[4, 3]", "[1, 1]", "in two cages"),
        ('"digit": 3', '"digit": 7', "not one of the puzzle's digits"),
        ('"lead": "any"', '"lead": "first"', "any or largest"),
    ],
)
def test_a_fault_in_indented_json_has_its_own_line(good, bad, cause, sample):
    givens = [{"cell": [1, 1], "digit": 3}, {"cell": [3, 3], "digit": 4}]
    text = json.dumps(to_json(sample) | {"givens": givens, "lead": "any"}, indent=2)
    text = re.sub(r"\[\s+(\d),\s+(\d)\s+\]", r"[\1, \2]", text)
    with pytest.raises(InputError, match=cause) as refusal:
        loads(text.replace(good, bad))
    assert refusal.value.line == text[: text.index(good)].count("\n") + 1
