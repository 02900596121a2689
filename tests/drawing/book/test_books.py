import re
import tomllib
import warnings
from pathlib import Path

import pytest
from printed import INCH, read_back

import kenmodel
from kenmodel.drawing.book.preflight import printing_problems
from kenmodel.drawing.pictures.paper import paper_of
from kenmodel.drawing.pictures.shapes import Figure
from kenmodel.generating.batch import Order
from kenmodel.generating.fingerprint import fingerprint

pytestmark = pytest.mark.filterwarnings(
    "ignore:the book has . pages", "ignore:the book has 1. pages"
)

BOOK = """
title = "Cages <&>"
subtitle = "For the train"
author = "The Setter"
publisher = "The Press"
year = 2027
isbn = "978-0-00-000000-2"

[[section]]
title = "Small"
text = "One.\\n\\nTwo."
size = 4
grade = ["easy", "medium"]
count = 6

[[section]]
kind = "killer"
size = 6
count = 12

[[section]]
title = "Given"
from = ["example-9x9", "example-6x6"]
"""
SHORT = "[[section]]\nsize = 4\ncount = 3\n"


def made(text, folder):
    (folder / "book.toml").write_text(text, "utf-8")
    count = kenmodel.book(folder / "book.toml", folder / "book.pdf")
    pages = read_back(folder / "book.pdf")
    assert len(pages) == count
    return pages


def warned(text, folder):
    with warnings.catch_warnings(record=True, action="always") as caught:
        made(text, folder)
    return " ".join(str(each.message) for each in caught)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    with warnings.catch_warnings(action="error"):
        return made(BOOK, tmp_path_factory.mktemp("book"))


def test_a_printer_would_accept_it(pages):
    assert len(pages) >= 24
    assert len(pages) % 2 == 0
    for number, page in enumerate(pages, 1):
        assert page.size == (6 * INCH, 9 * INCH)
        assert page.fonts_embedded
        assert page.smallest_type >= 7
        assert page.thinnest_line >= 0.75
        if page.margins:
            top, right, bottom, left = page.margins
            inner, outer = (left, right) if number % 2 else (right, left)
            assert min(top, bottom, outer) >= 0.5 * INCH - 1
            assert inner >= 0.625 * INCH - 1


def test_the_front_matter(pages):
    assert pages[0].text == "Cages <&> For the train The Setter The Press"
    assert "Copyright © 2027 The Setter" in pages[1].text
    assert "ISBN 978-0-00-000000-2" in pages[1].text
    contents = re.findall(r"(\w[\w× ]+?) [. ]+(\d+)", pages[2].text.removeprefix("Contents"))
    assert [title for title, _ in contents] == [
        "How to play",
        "Small",
        "6×6 Killer",
        "Given",
        "Answers",
    ]
    for title, number in contents:
        assert pages[int(number) - 1].text.startswith(title)
    assert "A worked example" in pages[3].text
    grades = re.findall(r"Puzzle \d+ (Easy|Medium)", " ".join(page.text for page in pages))
    assert grades == ["Easy"] * 6 + ["Medium"] * 6
    assert not any("seed" in page.text or " no. " in page.text for page in pages)


def test_puzzles_and_answers_point_at_each_other(pages):
    pattern = r"Puzzle (\d+) [^+]*?Answer on page (\d+)"
    found = [(n, *x) for n, page in enumerate(pages, 1) for x in re.findall(pattern, page.text)]
    assert [int(puzzle) for _, puzzle, _ in found] == [*range(1, 27)]
    for page, puzzle, answer_page in found:
        assert re.search(rf"\b{puzzle} p\. {page}\b", pages[int(answer_page) - 1].text)
    digits = " ".join(
        str(x) for row in kenmodel.solve(kenmodel.load("example-6x6")).solution for x in row
    )
    assert digits.replace(" ", "") in pages[int(found[-1][2]) - 1].text.replace(" ", "")


@pytest.mark.filterwarnings("ignore:the trim is")
def test_the_gutter_grows_with_the_book(tmp_path):
    long = made("per_page = 1\npaper = '4x4'\nfront = []\n" + SHORT.replace("3", "150"), tmp_path)
    assert min(page.margins[3] for page in long[::2] if page.margins) == pytest.approx(54, abs=1)


def test_the_same_file_gives_the_same_book_in_any_number_of_processes(run):
    Path("a.toml").write_text(SHORT)
    Path("b.toml").write_text("seed = 2\n" + SHORT)
    run("book", "a.toml", "-o", "1.pdf")
    run("book", "a.toml", "-o", "2.pdf", "--jobs", 2)
    run("book", "b.toml", "-o", "3.pdf")
    assert Path("1.pdf").read_bytes() == Path("2.pdf").read_bytes() != Path("3.pdf").read_bytes()


def test_saved_puzzles_outlast_the_generator_and_are_never_lost(tmp_path, monkeypatch):
    plan = "saved = 'kept.txt'\n" + SHORT
    first = made(plan, tmp_path)
    kept = (tmp_path / "kept.txt").read_text("utf-8")
    assert made(plan + "hidden = true", tmp_path) != first
    assert (tmp_path / "kept.txt").read_text("utf-8").startswith(kept)
    monkeypatch.setattr(Order, "make", None)
    assert made(plan, tmp_path) == first


def test_no_puzzle_comes_twice(tmp_path):
    mine = [*kenmodel.generate_all(3, count=5, seed=1)]
    kenmodel.save([*mine, mine[0]], tmp_path / "mine.txt")
    twice = "[[section]]\nsize = 3\ncount = 15\n" * 2
    plan = f"saved = 'kept.txt'\n{twice}[[section]]\nfrom = 'mine.txt'"
    assert re.search(r"mine.txt#6 is left out, since it repeats \S+#1", warned(plan, tmp_path))
    printed = [*mine, *kenmodel.load_all(tmp_path / "kept.txt")]
    assert len({*map(fingerprint, printed)}) == len(printed) == 36


def test_every_word_can_be_replaced_or_left_out(run):
    plan = BOOK.partition("[[section]]")[0] + SHORT + "grade = 'easy'\nhidden = true\n"
    Path("a.toml").write_text(plan, "utf-8")
    words = tomllib.loads(run("book", "a.toml", "--words").out)["words"]
    for replacement in ("Ж", ""):
        settings = "".join(f"'{key}' = '{replacement}'\n" for key in words)
        Path("a.toml").write_text(
            f"{SHORT}grade = 'easy'\nhidden = true\n[words]\n{settings}", "utf-8"
        )
        assert run("book", "a.toml", "-o", "a.pdf").code == 0
        assert re.findall("[A-Za-z©×÷]+", " ".join(page.text for page in read_back("a.pdf"))) == []


@pytest.mark.parametrize(
    "kind", ["twins", "killer", "sudoku", "futoshiki", "skyscrapers", "kropki"]
)
def test_each_kind_has_its_lesson_and_legible_type(kind, tmp_path):
    pages = made(f"answers = 'clues'\n{SHORT}kind = '{kind}'", tmp_path)
    assert re.search(r"A worked example.* row \d, column \d", " ".join(x.text for x in pages))
    assert min(page.smallest_type for page in pages) >= 7
    assert min(page.thinnest_line for page in pages) >= 0.75


def how_to_play(sections, folder):
    plan = f"front = 'how-to-play'\n[[section]]\ntitle = 'Puzzles!'\n{sections}"
    return " ".join(page.text for page in made(plan, folder)).partition("Puzzles!")[0]


def test_how_to_play_a_killer_is_not_how_to_play_a_kenken(tmp_path):
    text = how_to_play("kind = 'killer'\nsize = 4\ncount = 1", tmp_path)
    assert text.count("dashed cage add up") == text.count("No digit repeats in a cage") == 1
    assert not re.search(r"heavily outlined|no sign|twice in a cage|\d\+ cage|7\+", text)


def test_each_kind_of_a_book_is_taught_once(tmp_path):
    sections = "kind = ['kenken', 'sudoku+kropki']\nsize = 4\ncount = 1\n"
    sections += (
        "[[section]]\nsize = 3\ncount = 1\n[[section]]\nsize = 4\ncount = 1\nkind = 'killer'"
    )
    _, *lessons = re.split(r"KenKen|Sudoku \+ Kropki|Killer", how_to_play(sections, tmp_path))
    for words in [("heavily outlined", "dot joins", "dashed cage"), ["A worked example"] * 3]:
        assert all(each in text for each, text in zip(words, lessons, strict=True))
    assert ["heavily outlined" in text for text in lessons] == [True, False, False]


def test_the_example_of_a_mix_uses_both_kinds_in_legible_type(tmp_path):
    plan = "front = 'how-to-play'\n[[section]]\nkind = 'killer+futoshiki'\nsize = 4\ncount = 1"
    pages = made(plan, tmp_path)
    steps = " ".join(page.text for page in pages).partition("A worked example")[2]
    assert "cage at row" in steps and re.search("(less|greater) than row", steps)
    assert min(page.smallest_type for page in pages) >= 7


def test_the_example_has_only_the_signs_that_the_book_has(tmp_path):
    text = how_to_play("size = 4\ncount = 1\noperations = '+'", tmp_path)
    assert "A worked example" in text and not re.search(r"\d[×÷−]", text)


PLUGIN = """
from kenmodel.rules import Pointer, Rule

class Odd(Rule):
    'A pointer shows an odd digit.'
    name = 'odd'
    def holds(self, digits):
        return digits[0] % 2 == 1
    def marks(self):
        return [Pointer({place}, self.cells[0])]
"""


@pytest.mark.parametrize("place", [(1.5, 1.5), (2.5, 2.5)])
def test_a_rule_that_cannot_be_generated_is_stated_or_its_bad_mark_is_named(place, run):
    Path("odd.py").write_text(PLUGIN.format(place=place))
    Path("p.txt").write_text("odd: r1c1\n\n. .\n. .\n")
    Path("a.toml").write_text("front = 'how-to-play'\n[[section]]\nfrom = 'p.txt'")
    result = run("--plugin", "odd.py", "book", "a.toml", "-o", "a.pdf")
    if place == (2.5, 2.5):
        assert result.code == 2 and "paper" not in result.err
        assert "p.txt: the marks of the rule 'odd' cannot be drawn" in result.err
    else:
        text = read_back("a.pdf")[0].text
        assert "shows an odd digit" in text and "cage" not in text and "example" not in text


@pytest.mark.parametrize(
    ("plan", "warning"),
    [
        (SHORT, r"has \d+ pages, but a printer needs 24"),
        ("margins = '0.2in'\n" + SHORT, "a margin is 0.2 in, but a printer needs 0.25 in"),
        ("gutter = '0.3in'\n" + SHORT, r"spine is 0.3 in, but \d+ pages need 0.375 in"),
        ("per_page = 6\n" + SHORT.replace("4", "9"), r"page \d+ would have type as small as"),
        (SHORT + "[words]\n'Not ours.' = 'x'", "nothing here says 'Not ours.'"),
    ],
)
def test_what_a_printer_would_reject_gets_a_warning(plan, warning, tmp_path):
    assert re.search(warning, warned(plan, tmp_path))


@pytest.mark.parametrize(
    ("trim", "most"), [("4x6", 828), ("8x10", 828), ("8.25x6", 800), ("a4", 780), ("letter", 590)]
)
def test_the_most_pages_depend_on_the_trim(trim, most):
    paper, page = paper_of(trim, "0.25in", "0.875in"), Figure(1, 1)
    assert [*printing_problems(paper, [page] * most)] == []
    [objection] = printing_problems(paper, [page] * (most + 2))
    assert f"at most {most} " in objection


@pytest.mark.parametrize("trim", ["3.9x6", "4x5.9", "8.6x11", "8x11.8", "a6", "a3", "legal"])
def test_a_trim_out_of_range_is_objected_to(trim):
    [objection] = printing_problems(paper_of(trim, "0.5in", "none"), [Figure(1, 1)] * 24)
    assert "4 to 8.5 in wide and 6 to 11.69 in high" in objection


def test_a_class_set(tmp_path):
    *sheets, key = made(
        f"title = 'Friday'\nsheets = 2\n{SHORT}[[section]]\nsize = 3\ncount = 1", tmp_path
    )
    assert len({sheet.text.partition("Puzzle 1")[2][:60] for sheet in sheets}) == 2
    for n, sheet in enumerate(sheets, 1):
        assert sheet.text.startswith(f"Friday Sheet {n} Name Date")
        assert re.findall(r"Puzzle (\d)", sheet.text) == [*"1234"]
    assert re.findall(r"(?:Sheet|Puzzle) (\d)", key.text) == [*"1123421234"]


def test_the_sections_of_a_class_set_name_their_puzzles(tmp_path):
    plan = f"sheets = 2\n{SHORT}title = 'Warm up'\n[[section]]\nsize = 3\ncount = 1"
    *sheets, key = made(plan, tmp_path)
    for sheet in sheets:
        assert re.findall(r"(\d)\. Warm up", sheet.text) == [*"123"] and "Puzzle 4" in sheet.text
    assert key.text.count("Warm up") == 6


@pytest.mark.filterwarnings("ignore:.*not unique")
@pytest.mark.parametrize(("clue", "written"), [("6+", True), ("7+", False)])
def test_an_improper_puzzle_exits_with_1(clue, written, run):
    Path("p.txt").write_text(f"a a\na a\n\na {clue}\n")
    Path("a.toml").write_text("[[section]]\nfrom = 'p.txt'")
    assert run("book", "a.toml", "-o", "a.pdf").code == 1
    assert Path("a.pdf").exists() == written
    if written:
        text = " ".join(page.text for page in read_back("a.pdf"))
        assert "several solutions" in text
        assert "exactly one solution" not in text
