"""A format is chosen only if it explains the text, and a fault is blamed on the line to fix."""

import warnings

import pytest

from kenmodel import Cage, InputError, Puzzle, Unsupported, dumps, load, loads, solve
from kenmodel.formats import FormatWarning
from kenmodel.loading import entries, load_grid

PICTURE, CLUES = "a b b\nc c d\nc d d\n", "a 2\nb 2-\nc 5+\nd 12x\n"
PUZZLE = loads(PICTURE + CLUES)
SHEET = "a,b,b\nc,c,d\nc,d,d\n,,\na,2,\nb,2-,\nc,5+,\nd,12*,\n"
SAVE = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :4:Keen\n"
SAVE += "PARAMS  :3:3de\nDESC    :18:_b_aa__a,a2s2a5m12\nMOVE    :6:R0,0,1\n"
NEKNEK = "! 2 A1\n- 2 A2 A3\n+ 5 B1 B2 C1\n* 12 B3 C2 C3\n"
SPELLINGS = {
    "clues first": f"{CLUES}\n{PICTURE}",
    "clues first, under a title": f"Puzzle 4\n{CLUES}{PICTURE}",
    "clues first, packed": f"{CLUES}\n{PICTURE.replace(' ', '')}",
    "size and count": "3 4\n0 1 1\n2 2 3\n2 3 3\n0 + 2\n1 - 2\n2 + 5\n3 * 12\n",
    "sheet": SHEET,
    "sheet with semicolons": SHEET.replace(",", ";"),
    "sheet with quotes": "\n".join(f'"{x}"'.replace(",", '","') for x in SHEET.splitlines()),
    "sheet with settings": '"title: Yes, please",,\nsize:,3,\n' + SHEET,
    "sheet with a wide margin": "".join(f",{line},,,\n" for line in SHEET.splitlines()),
    "save file": SAVE,
    "neknek": "# 3\n" + NEKNEK,
    "neknek with a bare size": "3\n" + NEKNEK,
    "neknek with no size": NEKNEK.lower(),
    "neknek on one line": "2 A1; 2- A2 A3; 5+ B1 B2 C1; 12* B3 C2 C3",
    "neknek with signs after": "3\n2 = A1\n2 - A2 A3\n5 + B1 B2 C1\n12 x B3 C2 C3",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_spelling_gives_the_puzzle(name):
    assert loads(SPELLINGS[name]) == PUZZLE


@pytest.mark.parametrize("name", ["clues first", "size and count", "sheet", "save file"])
def test_a_file_may_hold_several(name, file_of):
    found = [entry.puzzle for entry in entries(file_of("\n".join([SPELLINGS[name]] * 3)))]
    assert found == [PUZZLE] * 3


def test_a_comma_in_a_title_does_not_make_a_sheet():
    assert loads(f"title: one, two,\n{PICTURE}{CLUES}").title == "one, two,"


@pytest.mark.parametrize(
    "text",
    [
        "4\n3#0-1#/\n12#2-3-7#*\n1#4-5#-\n4#6#=\n1#8-9#-\n",
        "3\n+ 2 0,0\n- 2 0,1 0,2\n+ 5 1,0 1,1 2,0\n* 12 1,2 2,1 2,2\n",
        "3\n+ 2 0,0\n+ 2 0,1\n+ 5 1,0\n",
    ],
)
def test_text_that_no_format_explains_gets_one_message_and_no_puzzle(text, file_of):
    ((_, error),) = entries(file_of(text))
    assert "in no format that kenmodel reads" in error.cause


@pytest.mark.parametrize(
    "text", [f"3 4 9 1\n\n{PICTURE}{CLUES}", "1#0#=\n3#1-2#+\n", "12#0-1#*\n21#2-3#+\n7#4-5#+\n"]
)
def test_lines_that_no_format_explains_are_not_passed_over(text, file_of):
    ((_, error),) = entries(file_of(text))
    assert isinstance(error, InputError)


def test_a_list_of_foreign_json_gets_one_message(file_of):
    ((_, error),) = entries(file_of('[{"version": 3, "side": 3}, {"version": 3, "side": 4}]'))
    assert "not kenmodel's JSON" in error.cause
    assert "Upgrade" not in error.cause


@pytest.mark.parametrize("size", [33, 56, 200])
def test_a_grid_past_the_limit_names_the_limit(size):
    rows = [" ".join(str(r * size + c) for c in range(size)) for r in range(size)]
    with pytest.raises(InputError, match=f"limit of 32, not {size}"):
        loads("\n".join(rows))


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("good", "bad"), [("d 12x", "d12x"), ("c 5+", "c5+"), ("a 2", "a 2 4x"), ("c 5+", "c 1 5+")]
)
def test_a_mistyped_clue_is_blamed_on_its_line(gap, good, bad, file_of):
    text = PICTURE + gap + CLUES.replace(good, bad)
    ((_, error),) = entries(file_of(text))
    assert error.line == text.splitlines().index(bad) + 1


@pytest.mark.parametrize("first", ["a a b", "a a b b b", "aab"])
def test_a_first_row_of_the_wrong_length_is_blamed(first, sample, file_of):
    _, *rest = dumps(sample).splitlines()
    rest[:3] = [row if " " in first else row.replace(" ", "") for row in rest[:3]]
    ((_, error),) = entries(file_of("\n".join([first, *rest])))
    assert (error.line, error.cause[:9]) == (1, "row 1 has")


@pytest.mark.parametrize(
    "text",
    [
        "boxes: 2x2\n0200\n0003\n4000\n0010",
        "boxes: 2x2\n0 2 0 0\n0 0 0 3\n4 0 0 0\n0 0 1 0",
        "boxes: 2x2\ngivens:\n0200\n0003\n4000\n0010\n\n....\n....\n....\n....",
        "0200000340000010",
    ],
)
def test_zero_is_an_empty_cell(text):
    assert solve(loads(text)).solution == ((3, 2, 4, 1), (1, 4, 2, 3), (4, 1, 3, 2), (2, 3, 1, 4))


def test_zero_is_not_empty_if_it_is_a_digit_or_a_label(file_of):
    with_zero = loads("digits: 0 1\n0.\n..")
    assert with_zero.givens == (((1, 1), 0),)
    assert loads("00\naa\n0 3+\na 3+") == loads("bb\naa\nb 3+\na 3+")
    assert load_grid(file_of("01\n.."), with_zero) == ((0, 1), (None, None))
    assert load_grid(file_of("01\n.."), Puzzle(2, 2)) == ((None, 1), (None, None))


def test_numbered_cages_without_their_clues_are_not_givens():
    with pytest.raises(InputError, match="has no clue"):
        loads("0 1 1\n2 2 3\n2 3 3")


@pytest.mark.parametrize("seed", ["6#12", "6dn#hello", "9dn#388677227852840", "3x3db#7"])
def test_a_seed_is_refused_as_one(seed, file_of):
    for source in (seed, file_of(seed)):
        with pytest.raises(InputError, match="random seed"):
            load(source)


@pytest.mark.parametrize("text", ["a a\nb b", "7x7:B2a", "12345678901", '{"a": 1}', "3+ 1,2"])
def test_text_that_is_no_path_gets_more_than_no_such_file(text):
    with pytest.raises(InputError) as refusal:
        load(text)
    assert not refusal.value.cause.endswith("bundled puzzle.")


@pytest.mark.parametrize(("target", "warns"), [(2**29 - 1, False), (2**29, True)])
def test_a_target_that_keen_misreads_gets_a_warning(target, warns):
    puzzle = Puzzle(3, 3, [Cage("x", target, Puzzle(3, 3).cells)])
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert loads(dumps(puzzle, "keen")) == puzzle
    assert [each.category for each in caught] == [FormatWarning] * warns


def test_unless_the_puzzle_could_be_played_and_is_refused():
    puzzle = Puzzle(9, 9, [Cage("x", 362880**9, Puzzle(9, 9).cells)])
    with pytest.raises(Unsupported, match="Keen would misread"):
        dumps(puzzle, "keen")
