"""Files as people type them. `test_matrix.py` has the changes that a program can make."""

import io
import json
import sys
from types import SimpleNamespace

import pytest
from saving import misread

from kenmodel.formats import FORMATS, dumps, to_json
from kenmodel.loading import load_all, loads
from kenmodel.puzzle import Cage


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
        "2:_b_,a4a2 // easy, I think",
        "r1.4+,\tr2.2\nr1,\tr1",
        "r1\tr2.2\nr1\tr1.+4",
        "2 # the size\n# 2 0 1 # a given\n+ 4 0 0 1 0 1 1 # 3",
        "{ // by hand\n'Version': 1, 'rows': 2, 'columns': 2, 'diagonals': False, 'cages': [\n"
        "{'cells': [ [2, 2], [1,1], [2,1] ], 'target': 4, 'operation': '+'}, # big\n"
        "{'Operation': 'GIVEN', 'target': '2', 'cells': [[1, 2]]}]}".replace("'", '"'),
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


TITLES = [
    *["4x4 KenKen", "KenKen 4x4", "6 x 6", "Puzzle #12", "Puzzle 1:", "No. 5", "Q1", "12. Hard"],
    *["Dec 25,2020", "25.12.2020", "12/25/2020", "4: the hard one", "1,000 puzzles", "数独"],
    *["[Easy]", "Easy | 4x4", "*** Monday ***", '"Monday"', "https://example.org/p#3"],
]


@pytest.mark.parametrize("format", FORMATS)
def test_titles_that_resemble_a_puzzle(format, sample):
    ways = [(title, f"{title}\n{dumps(sample, format)}") for title in TITLES]
    assert misread(ways, loads, sample) == {}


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
