"""No line that could state a rule is passed over, and converting in place loses nothing."""

from pathlib import Path

import pytest

from kenmodel import InputError, Puzzle, Rule, dumps, load, load_all, loads
from kenmodel.formats import FORMATS
from kenmodel.loading import entries

EMPTY = ". . .\n" * 3
CAGES = "a b b\nc c d\nc d d\n\na 2\nb 2-\nc 5+\nd 12x\n"
SUDOKU = "0200000340000010"
LOOSE = [
    *["kropki black r1c1-r1c2", "Kropki all shown", "kropki all", "KROPKI WHITE R1C1 - R1C2"],
    *["skyscrapers left 3 . .", "skyscraper top 1 2 3", "skyscrapers left", "top 3 . ."],
    *["skyscrapers l 3 . .", "3 . . left", "boxes none"],
    *["black r1c1-r1c2", "all shown", "r1c1<r1c2", "r2c2 r2c3", "less-than r1c1<r1c2"],
    *["kropky: black r1c1-r1c2", "kropki; all shown", "kropki = all shown", "given r1c1=2"],
    *["diagonal: yes", "diagnals yes", "Diagonal", "diagonals\uff1a yes", "- diagonals: yes"],
    *['"diagonals: yes"', "**diagonals**: yes", "Monday, diagonals: yes", "1. boxes: 1x3"],
    *["digit 0..2", "digts: 0 1 2", "box 1x3", "boxes = 1x3", "distinct cage yes", "size 2x3"],
    *["lead largest", "hiden: pairs", "unloaded r1c1 r1c2 = 3", "sum15: r1c1 r1c2"],
    *["own", "Own 3", "my_rule 4", "my rule r1c1", "spelt first row", "speltt: first row"],
]
TITLES = [
    *["Kropki for beginners", "Skyscrapers", "Skyscrapers 3x3 easy", "Skyscrapers No. 3", "Kropki"],
    *["Twins", "Size 3x3", "Top 10 puzzles", "Black Friday", "Box 1", "Hidden gem", "Own work"],
]


@pytest.fixture(autouse=True)
def plug_in(own_rules):
    type("Own", (Rule,), {"name": "own"})
    type("Mine", (Rule,), {"name": "my_rule"})
    type("Spelt", (Rule,), {"name": "spelt", "read": classmethod(lambda *_: [])})


def outcomes(text, file_of):
    return [entry.puzzle for entry in entries(file_of(text))]


@pytest.mark.parametrize("line", LOOSE)
def test_a_loose_rule_is_refused_wherever_it_stands(line, file_of):
    for picture in (EMPTY, CAGES, "1...\n" + "....\n" * 3):
        for text in [
            f"{line}\n{picture}",
            f"{line}\n\n{picture}",
            f"Monday\nby Ann\n{line}\n\n{picture}",
            f"{line}\nMonday\n{picture}",
            f"title: Monday\nlead: largest\n   {line}\n\n{picture}",
            f"{picture}{line}\n",
            f"{picture}\n{line}\nThe end\n",
        ]:
            found = outcomes(text, file_of)
            assert not any(isinstance(each, Puzzle) for each in found), text
            assert text.split("\n")[found[0].line - 1].strip() == line, text


@pytest.mark.parametrize("line", LOOSE)
def test_and_in_every_other_format(line, sample, file_of):
    for body in [*(dumps(sample, format) for format in FORMATS), SUDOKU]:
        for text in (f"{line}\n{body}", f"Monday\n\n{line}\n{body}", f"{body}\n\n{line}\n"):
            assert any(isinstance(each, InputError) for each in outcomes(text, file_of)), text


@pytest.mark.parametrize("title", TITLES)
def test_a_title_may_mention_a_rule(title, sample):
    for format in ("grid", "keen", "pipes"):
        assert loads(f"{title}\n{dumps(sample, format)}").title == title


def test_any_line_is_a_title_if_it_says_so():
    assert [loads(f"title: {line}\n{EMPTY}").rules for line in LOOSE] == [()] * len(LOOSE)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"title: Monday\nskyscrapers: left 3 . .\n             top 3 . .\n\n{EMPTY}", 3),
        (f"spelt: first row\n  and second\n\n{EMPTY}", 2),
        ("skyscrapers,left,3,.,.\n,,,,\n" + ".,.,.,,\n" * 3, 1),
        ("kropki;black;r1c1-r1c2\n" + ".;.;.\n" * 3, 1),
        ("title: Monday,diagonals: yes,\n" + ".,.,.\n" * 3, 1),
        ("title:,Monday,kropki,all shown\n" + ".,.,.,\n" * 3, 1),
        (f"{SUDOKU} diagonals: yes\n", 1),
        ("given\n1...\n" + "....\n" * 7, 1),
    ],
)
def test_wrapped_or_across_cells(text, line, file_of):
    assert outcomes(text, file_of)[0].line == line


@pytest.mark.parametrize(
    "rule",
    [
        *["skyscrapers: left 3 . .\n3 . .", "less-than: r1c1<r1c2\n<r1c3", "digits\n0 1 2"],
        *["lead\nlargest", "kropki\nall\nshown", "skyscrapers\nleft", "own: r1c1\n= 3\nlead: any"],
    ],
)
def test_the_picture_under_a_broken_rule_is_no_puzzle_of_its_own(rule, file_of):
    error, following = outcomes(f"{CAGES}\n{rule}\n\n{EMPTY}\n{CAGES}", file_of)[-2:]
    assert isinstance(error, InputError) and following == loads(CAGES)


@pytest.mark.parametrize(
    "between",
    ["diagonals: yes\n\n", "\ndiagonals: yes\n\ntitle: Next\n", "diagonals: yes\n\nNext\n"],
)
def test_a_rule_between_two_puzzles_is_given_to_neither(between, file_of):
    first, second, third = outcomes(f"{CAGES}{between}{CAGES}\n{CAGES}", file_of)
    assert "above it, or to the one below" in first.cause == second.cause
    assert third == loads(CAGES)


@pytest.mark.parametrize(
    "between", ["\ndiagonals: yes\n\n", "diagonals: yes\n", "title: Next\ndiagonals: yes\n\n"]
)
def test_unless_it_is_plainly_the_next_ones(between, file_of):
    assert [x.diagonals for x in outcomes(CAGES + between + CAGES, file_of)] == [False, True]


@pytest.mark.parametrize(
    ("text", "to"),
    [
        (f"kropki black r1c1-r1c2\n{EMPTY}", "grid"),
        (f"title: Monday\n{CAGES}", "keen"),
        (f"credit: Ann\n{CAGES}", "letters"),
        (f"{CAGES}# Solution: 2 1 3\n", "grid"),
        (CAGES.replace("2-", "2- // or 2/?"), "json"),
        (f"Monday\nby Ann\n{CAGES}", "grid"),
        (f"by Ann\ntitle: Monday\n{CAGES}", "grid"),
        ("Monday\nby Ann\n2:_b_,a4a2\n", "grid"),
        ("Monday\nby Ann\n" + dumps(loads(CAGES), "pipes"), "grid"),
        ("Monday\n" + dumps(loads(CAGES), "json"), "grid"),
        (f"{SUDOKU} rated 1.2\n", "grid"),
        ("SAVEFILE:1:x\nGAME:4:Keen\nPARAMS:1:3\nDESC:10:f_6,a6a6a6\nMOVE:6:R0,0,1\n", "keen"),
    ],
)
def test_converting_in_place_is_refused_if_anything_would_be_lost(run, text, to):
    Path("p.txt").write_text(text)
    assert run("convert", "p.txt", "--to", to, "-o", "p.txt").code == 2
    assert Path("p.txt").read_text() == text
    assert run("convert", "p.txt", "--to", to, "-o", "q.txt").code == 2 * ("kropki" in text)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("title", ["", "Monday", 'No. #7 // "b"'])
def test_whatever_we_write_is_converted_in_place(run, format, title):
    Path("p.txt").write_text(dumps(Puzzle(3, 3, loads(CAGES).cages, title=title), format), "utf-8")
    before = load("p.txt")
    assert run("convert", "p.txt", "--to", "json", "-o", "p.txt").code == 0
    assert [(x, x.title) for x in load_all("p.txt", "json")] == [(before, before.title)]


def test_so_is_a_web_address(run):
    Path("p.txt").write_text("https://example.org/keen.html#3:f_6,a6a6a6\n")
    assert run("convert", "p.txt", "--to", "keen", "-o", "p.txt").code == 0
