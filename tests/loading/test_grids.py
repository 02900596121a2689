"""A player's grid."""

import io
import sys

import pytest
from saving import misread, variations

from kenmodel.errors import InputError
from kenmodel.loading import load_grid, loads

PUZZLE = loads("..\n..")


@pytest.mark.parametrize(
    "text",
    ["1 .\n2 1", "1.\r\n21\r\n", "1,.\n2, 1", "1,\n2,1", "1.21", "My try\n# so far\n1\t.\n\n2 1"],
)
def test_spellings(text, file_of):
    assert load_grid(file_of(text), PUZZLE) == ((1, None), (2, 1))


@pytest.mark.parametrize("text", ['"1",""\n"2","1"', "1,,\n2,1,", "My try,\n,\n1,\n2,1\n,"])
def test_as_a_spreadsheet_saves_it(text, file_of):
    assert load_grid(file_of(text), PUZZLE) == ((1, None), (2, 1))


@pytest.mark.parametrize(
    "text", ["1 . 3\n. . .\n3 1 2\n", "1.3\n...\n312\n", "1,,3\n,,\n3, 1, 2\n"]
)
def test_saved_in_every_way(text, file_of):
    puzzle, grid = loads("...\n...\n..."), ((1, None, 3), (None, None, None), (3, 1, 2))
    assert misread(variations(text), lambda data: load_grid(file_of(data), puzzle), grid) == {}


def test_long_and_negative_digits_from_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("−1 10\n. -1"))
    assert load_grid("-", loads("digits: -1 10\n..\n..")) == ((-1, 10), (None, -1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "p.txt:1: there is no grid here"),
        ("1 2\n2 1 1", "p.txt:2: row 2 has 3 cells, but the puzzle has 2 columns"),
        ("1 2", "p.txt:1: the grid has 1 row, but the puzzle has 2"),
        ("12\n21\n\n12", "p.txt:4: the grid has 3 rows"),
        ("1 2\n2 ?", "p.txt:2: row 2, column 2 must be a whole number, not '?'"),
    ],
)
def test_errors(text, message, file_of):
    with pytest.raises(InputError) as refusal:
        load_grid(file_of(text), PUZZLE)
    assert str(refusal.value).startswith(message)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="absent: cannot read: no such file"):
        load_grid(tmp_path / "absent", PUZZLE)


@pytest.mark.parametrize("text", ["1 {1,2}\n{} 1", "1{12}\n.1", '1,"{2, 1}"\n,1', "1 { 1 2 }\n0 1"])
def test_pencil_marks(file_of, text):
    assert load_grid(file_of(text), PUZZLE) == ((1, {1, 2}), (None, 1))


@pytest.mark.parametrize(
    ("text", "cause"), [("1 {1,2\n. .", "unmatched"), ("1 {7}\n. .", "mark 7"), ("1 {x}\n. .", "x")]
)
def test_bad_marks(file_of, text, cause):
    with pytest.raises(InputError, match=f":1: .*{cause}"):
        load_grid(file_of(text), PUZZLE)
