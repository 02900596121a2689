"""Files as people and their editors save them give the same puzzle as the clean file."""

import io
import json
import random
import re
import sys
from types import SimpleNamespace

import pytest

from kenmodel.formats import FORMATS, dumps, load, load_all, loads, to_json
from kenmodel.puzzle import Cage

SAVED = {
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: ("# Grüße\n" + text).encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide spaces": lambda text: text.replace(" ", "   "),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "comment lines": lambda text: "# 4 by 4\n" + text.replace("\n", "\n# next\n// 12\n"),
    "comments after": lambda text: text.replace("\n", " # a note\n"),
    "title": lambda text: "My first puzzle (easy)\n" + text,
    "one-word title": lambda text: "Easy\n\n" + text,
    "title of four words": lambda text: "The puzzle for Monday\n" + text,
    "underlined title": lambda text: "Monday\n======\n" + text + "---\n",
    "date as title": lambda text: "2020-02-29\n" + text,
    "size as title": lambda text: "4x4\n" + text,
    "two titles": lambda text: "Puzzle 7\nset by Ann, 2020\n\n" + text,
    "markdown": lambda text: f"```text\n{text}```\n",
    "no final newline": str.rstrip,
    "dos end of file": lambda text: text + "\x1a",
}
SIGNED = ["regions", "pipes", "coords", "mathdoku", "puzzlekit", "grid", "letters"]
CAGE_A_LINE = {"tuples": 1, "pipes": 1, "coords": 1, "mathdoku": 0, "grid": 5, "letters": 5}


@pytest.mark.parametrize("how", SAVED)
def test_ways_of_saving(how, sample, file_of):
    for format in FORMATS:
        name = file_of(SAVED[how](dumps(sample, format)))
        assert load(name) == load(name, format) == sample, format


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"json"}))
def test_capitals(format, sample):
    assert loads(dumps(sample, format).upper()) == sample


@pytest.mark.parametrize("format", SIGNED)
@pytest.mark.parametrize("signs", ["x/-", "X÷−", "×:–", "*/-"])
def test_every_spelling_of_the_signs(format, signs, sample):
    times, over, minus = signs
    table = str.maketrans({"x": times, "*": times, "/": over, "÷": over, "-": minus})
    assert loads(dumps(sample, format).translate(table)) == sample


@pytest.mark.parametrize("format", [*SIGNED, "tuples"])
def test_the_operation_on_the_other_side_of_the_target(format, sample):
    text = dumps(sample, format)
    if format == "tuples":
        swapped = re.sub(r"(\S+) (\d+)\n", r"\2 \1\n", text)
    else:
        swapped = re.sub(r"(\d+)([ |]?)([-+*/x÷#])", r"\3\2\1", text)
    assert swapped != text
    assert loads(swapped) == sample


@pytest.mark.parametrize("format", CAGE_A_LINE)
def test_cages_in_any_order(format, sample):
    lines = dumps(sample, format).splitlines()
    start = CAGE_A_LINE[format]
    for seed in range(10):
        cages = random.Random(seed).sample(lines[start:], len(sample.cages))
        assert loads("\n".join(lines[:start] + cages)) == sample


@pytest.mark.parametrize(
    "text",
    [
        "2\n[ ( 1, 1 ), (0, 0), (1,0) ] 'ADD' 4\n[(0,1)] '' 2",
        "2\n4 | + | 1, 1 | 0,0 | 1,0\n2||0,1",
        "2\n4|+|1,1|0,0|1,0\n2|=|0,1",
        "2\n4+ 1 1  0 0  1 0\n2 # 0 1",
        "2 2\n4 + 4, 1, 3",
        "r7, R2.2\nr7, r7.4+",
        "2 2\n- 2\n4+ -\n9 3\n9 9",
        "a2\naa\na+4",
        "2\nAB\nAA\nA + 4\nB = 2",
        "1 2\n1 1\n1: 4+\n2: 2x",
        "1 2\n1 1\n1 4+\n2 2",
        "k=4+ ba=2\nk ba\nk k",
        '.KK "Two"\nA2\nAA\n\nA 4+',
        "2dh:_b_,a4a2",
        '"2:_b_,a4a2",,\n,,',
        "2:_b_;a4a2",
        '"2:_b_","a4a2"',
        'Sheet one;;\n;;\n"r1.4+";"r2.2";\nr1;r1;',
        "2 : _b_ , a4 a2",
        "https://example.org/keen.html#2%3A_b_%2Ca4a2",
    ],
)
def test_other_spellings_of_one_puzzle(text):
    cages = (Cage("+", 4, [(1, 1), (2, 1), (2, 2)]), Cage("", 2, [(1, 2)]))
    assert loads(text).cages == cages


def test_a_division_sign_in_any_encoding(sample):
    text = dumps(sample, "mathdoku")
    assert loads(text.encode("cp1252")) == loads(text.replace("÷", "Ã·")) == sample


@pytest.mark.parametrize("format", ["tuples", "mathdoku", "regions", "keen", "grid"])
def test_a_title_above_the_puzzle_is_kept(format, sample):
    assert loads("Monday puzzle\n" + dumps(sample, format)).title == "Monday puzzle"


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_in_an_array_or_one_after_another(indent, sample, file_of):
    record = to_json(sample)
    assert list(load_all(file_of(json.dumps([record] * 3, indent=indent)))) == [sample] * 3
    assert list(load_all(file_of(json.dumps(record, indent=indent) * 3))) == [sample] * 3


@pytest.mark.parametrize("indent", [None, 0, 1])
def test_json_that_arrives_a_byte_at_a_time(indent, sample, monkeypatch):
    data = io.BytesIO(json.dumps([to_json(sample)] * 9, indent=indent).encode("utf-16"))
    pipe = SimpleNamespace(read=lambda _: data.read(1))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=pipe))
    assert list(load_all("-")) == [sample] * 9


def test_a_minus_before_one_cell_is_a_negative_digit_only_where_there_are_any():
    picture = "a b\nc c\na -1\nb 1\nc -2\n"
    assert [cage.clue for cage in loads(picture).cages] == ["1", "1", "2−"]
    assert [cage.clue for cage in loads("digits: -1 1\n" + picture).cages] == ["-1", "1", "2−"]


def test_settings_as_typed():
    typed = (
        "Size: 2 X 2  # square\nDIGITS: 3, 4\nless than: R1C1 < r1c2 > r2c2\n"
        "distinct_cages: Yes\ngivens:\n3.\n..\nregions:\nab\nba\n..\n.."
    )
    assert dumps(loads(typed)) == (
        "digits: 3 4\ndistinct-cages: yes\nless-than: r1c1<r1c2 r2c2<r1c2\ngivens: r1c1=3\n"
        "regions:\n  1 2\n  2 1\n\n. .\n. .\n"
    )
