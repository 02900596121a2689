"""A Sudoku typed as rows has its boxes, and a Latin square that we write never gains any."""

import random
import re

import pytest
from saving import misread, variations

from kenmodel import InputError, Puzzle, boxes, dumps, load_all, loads, solve
from kenmodel.loading import entries

LINES = {
    9: "000000084000000350001007020000070260810000700200003000000005003038104000460000005",
    6: "003010560320054203206450012045040100",
    4: "0200000340020010",
}
BOXES = {9: (3, 3), 6: (2, 3), 4: (2, 2)}


def cut(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


def typed(line, gap=".", space="", bar="", edge="", ruler=None, frame=None, box=None):
    side = round(len(line) ** 0.5)
    height, width = box or BOXES[side]
    rows = [
        edge + (bar or space).join(map(space.join, cut([x.strip("0") or gap for x in row], width)))
        for row in cut(line, side)
    ]
    rows = [row + edge[::-1] for row in rows]
    between = "\n" if ruler is None else f"\n{ruler}\n"
    body = between.join(map("\n".join, cut(rows, height)))
    return (f"{frame}\n{body}\n{frame}" if frame else body) + "\n"


def listed(line):
    return "".join(f"{[*map(int, row)]},\n" for row in cut(line, round(len(line) ** 0.5)))


FORMS = {
    **{f"packed {gap}": {"gap": gap} for gap in "0.-_*x?"},
    **{f"spaced {gap}": {"gap": gap, "space": " "} for gap in "0.-_*x·"},
    **{f"commas {gap}": {"gap": gap, "space": ","} for gap in ("0", ".", "")},
    "commas and spaces": {"gap": "0", "space": ", "},
    "semicolons": {"gap": "", "space": ";"},
    "tabs": {"gap": "", "space": "\t"},
    "groups": {"bar": " "},
    "groups of zeros": {"gap": "0", "bar": " ", "ruler": ""},
    "blank lines": {"space": " ", "bar": "   ", "ruler": ""},
    "only rulers": {"ruler": "---------"},
    "only bars": {"bar": "|"},
    "ruled": {"space": " ", "bar": " | ", "ruler": "------+-------+------"},
    "ruled tightly": {"space": " ", "bar": " |", "ruler": "------+------+------"},
    "ruled with dashes": {"gap": "0", "space": " ", "bar": " | ", "ruler": "- " * 10 + "-"},
    "ruled with bars": {"bar": "|", "ruler": "---|---|---"},
    "ruled with marks": {"bar": "!", "ruler": "---!---!---"},
    "stars": {"bar": "|", "edge": "|", "ruler": "|---+---+---|", "frame": "*-----------*"},
    "crosses": {"space": " ", "bar": " | ", "edge": "| ", "ruler": "+--+--+", "frame": "+--+--+"},
    "dots": {"space": " ", "bar": "|", "edge": "|", "ruler": ":--- ---:", "frame": ".---.---."},
    "boxes drawn": {"space": " ", "bar": " │ ", "edge": "║ ", "ruler": "╟──┼──╢", "frame": "╔══╗"},
    "table": {"gap": " ", "space": " | ", "edge": "| ", "ruler": "+===+===+", "frame": "+---+"},
}


def spellings(line):
    return {name: typed(line, **form) for name, form in FORMS.items()} | {"list": listed(line)}


@pytest.mark.parametrize("side", LINES)
@pytest.mark.parametrize(
    "title", ["", "Grid 01\n", "title: Monday\ncredit: Ann\n\n", "No 2\n\n", "Difficult\n"]
)
def test_every_form_is_the_sudoku(side, title):
    ways = [(name, title + text) for name, text in spellings(LINES[side]).items()]
    assert misread(ways, loads, loads(LINES[side])) == {}


@pytest.mark.parametrize("side", LINES)
@pytest.mark.parametrize("between", ["", "\n", "Grid {:02}\n", "\nNo {}\n", "# {}\n", "\nEasy\n\n"])
def test_a_file_may_hold_many(side, between, file_of):
    lines = [LINES[side], LINES[side][::-1], LINES[side]]
    texts = [spellings(line) for line in lines]
    ways = [
        (name, "".join(between.format(n) + each[name] for n, each in enumerate(texts)))
        for name in texts[0]
    ]
    assert misread(ways, lambda x: list(load_all(file_of(x))), [*map(loads, lines)]) == {}


@pytest.mark.parametrize("form", ["packed 0", "ruled", "stars", "commas "])
def test_saved_in_every_way(form):
    ways = variations(typed(LINES[9], **FORMS[form]), pairs=False)
    assert misread(ways, loads, loads(LINES[9])) == {}


def test_the_first_row_of_the_answer():
    for format in (None, "grid", "sudoku"):
        puzzle = loads("Grid 01\n" + typed(LINES[9], "0"), format)
        (solution,) = solve(puzzle, limit=2).solutions
        assert (puzzle.title, solution[0]) == ("Grid 01", (7, 5, 2, 3, 6, 9, 1, 8, 4))


@pytest.mark.parametrize("seed", range(4))
def test_any_sudoku_is_read_rightly_or_refused(seed, file_of):
    chance = random.Random(seed)
    for side in LINES:
        share = chance.choice([0.15, 0.4, 0.9])
        full = [[x for row in solve(loads(LINES[side])).solution for x in row]] * 2
        lines = ["".join(str(x * (chance.random() < share)) for x in each) for each in full]
        for name, first in spellings(lines[0]).items():
            text = f"{first}\n{spellings(lines[1])[name]}"
            found = {x.puzzle for x in entries(file_of(text)) if isinstance(x.puzzle, Puzzle)}
            assert found <= {*map(loads, lines)}, text


def test_a_spreadsheet_with_a_spare_column():
    assert loads(typed(LINES[9], "", ",").replace("\n", ",\n")) == loads(LINES[9])
    for line in (LINES[9], re.sub("(.{8}).", r"\g<1>0", LINES[9])):
        with pytest.raises(InputError):
            loads(re.sub("(?m)^(?=.)", ",", typed(line, "", ",")))


@pytest.mark.parametrize("row", [0, 4, 8])
def test_an_empty_row_of_a_spreadsheet(row):
    line = LINES[9][: 9 * row] + "0" * 9 + LINES[9][9 * row + 9 :]
    assert loads("Monday,,,,,,,,\n" + typed(line, "", ",")) == loads(line)
    if row != 4:
        with pytest.raises(InputError, match="8 rows"):
            loads(",,,,,,,,\n" + typed(line, "", ",") + ",,,,,,,,\n")


@pytest.mark.parametrize("form", ["ruled", "only bars", "groups", "blank lines", "only rulers"])
def test_boxes_are_as_they_are_drawn(form):
    assert loads(typed(LINES[6], box=(3, 2), **FORMS[form])).regions == boxes(6, 6, 3, 2)


def test_bars_give_boxes_at_any_size_and_beside_any_rule():
    assert loads(typed("1" + "0" * 63, bar="|", box=(2, 4))).regions == boxes(8, 8, 2, 4)
    ruled = typed(LINES[9], **FORMS["ruled"])
    noted = ruled.replace("\n", "\n# a note\n", 1)
    assert loads(f"diagonals: yes\n{noted}").regions == boxes(9, 9, 3, 3)
    with pytest.raises(InputError, match="in a rectangle"):
        loads("size: 2x4\n1.|..\n..|..\n")
    for text in (f"diagonals: yes\n{ruled}", f"givens:\n{ruled}\n{typed('0' * 81)}"):
        assert loads(text).regions == boxes(9, 9, 3, 3)
    with pytest.raises(InputError):
        loads("1|2..\n..|..\n.|...\n...|.\n")


@pytest.mark.parametrize("form", ["packed 0", "spaced .", "ruled", "commas "])
def test_boxes_none_asks_for_a_latin_square(form):
    puzzle = loads("boxes: none\n" + typed("1" + "0" * 7 + "0200" + "0003", **FORMS[form]))
    assert puzzle.regions == () and loads(dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    "text",
    [
        "1....\n" + ".....\n" * 4,
        "less-than: r1c1<r1c2\n" + typed(LINES[4]),
        "size: 4x6\n1.....\n" + "......\n" * 3,
        "1 1 . .\n" + ". . . .\n" * 3 + "1 3+",
        "x x 1 2\n" + "x 3 3 3\n" * 3 + "x 9+\n1 1\n2 2\n3 20+",
    ],
)
def test_what_is_no_sudoku(text):
    assert loads(text).regions == ()


@pytest.mark.parametrize("format", ["grid", "json"])
@pytest.mark.parametrize("side", [4, 6, 9, 16])
@pytest.mark.parametrize("count", [0, 1, 12])
def test_a_latin_square_that_we_write_stays_one(format, side, count):
    square = Puzzle(
        side, side, givens={(r, c): (r + c) % side + 1 for r, c in Puzzle(4, 4).cells[:count]}
    )
    assert loads(dumps(square, format)) == square


def test_a_large_square_of_digits_must_say_what_it_is():
    text = typed("1" + "0" * 255, space=" ", box=(4, 4))
    with pytest.raises(InputError, match="'boxes: 4x4' or 'boxes: none'"):
        loads(text)
    assert len(loads(f"boxes: 4x4\n{text}").regions) == 16


@pytest.mark.parametrize("form", ["packed 0", "spaced .", "ruled", "stars"])
@pytest.mark.parametrize("slip", [r"8 ?1", r"8 ?1.*\n"])
def test_a_slip_is_named_and_spoils_no_other(form, slip, file_of):
    good = "Grid 01\n" + typed(LINES[9], **FORMS[form])
    bad = re.sub(rf"(?m)^(\|?){slip}", "" if "*" in slip else r"\g<1>8", good)
    first, error, last = (entry.puzzle for entry in entries(file_of(good + bad + good)))
    assert first == last == loads(LINES[9])
    assert re.match("row 5 has 8 cells|there are 8 rows", error.cause)


def test_a_digit_too_large_is_named_with_its_line():
    with pytest.raises(InputError, match=r"line 3: row 3, column 1 is given as 7"):
        loads(typed(LINES[4].replace("4", "7")))


@pytest.mark.parametrize("place", range(4))
def test_a_sheet_with_an_empty_row_and_two_digits_in_each_other(place):
    rows = ["1,,3,", ",1,,3", ",,2,1"]
    rows.insert(place, ",,,")
    line = "".join(field or "." for row in rows for field in row.split(","))
    assert loads("\n".join(rows)) == loads(line)


@pytest.mark.parametrize("place", range(4))
def test_a_sheet_with_a_blank_line_for_a_row_is_said_to_be_short(place):
    rows = ["1,,3,", ",1,,3", ",,2,1"]
    rows.insert(place, "")
    with pytest.raises(InputError, match="there are 3 rows, but a 4×4 grid has 4"):
        loads("\n".join(rows))
