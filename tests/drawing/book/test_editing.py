"""A section keeps its puzzles, whatever happens to other sections and other books."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

import kenmodel
from kenmodel.drawing.book.reading import BookFile
from kenmodel.drawing.book.selection import select_puzzles
from kenmodel.drawing.pictures.writing import no_progress
from kenmodel.generating.batch import Order
from kenmodel.generating.feasibility import OUT_OF_REACH

RELEASED = Path(__file__).parents[2] / "released" / "36c62ea" / "book"
SAVED = "saved = 'kept.txt'\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def section(title=None, count=2, more=""):
    heading = "" if title is None else f"title = '{title}'\n"
    return f"[[section]]\n{heading}size = 4\ncount = {count}\n{more}\n"


def stocked(*parts, name="book.toml", watch=no_progress):
    Path(name).write_text("".join(["example = false\n", *parts]), "utf-8")
    selection = select_puzzles(BookFile(name), None, None, watch)
    return [[item.puzzle for item in section.items] for section in selection.sections]


@pytest.mark.parametrize("top", ["", SAVED])
def test_no_edit_of_one_section_reaches_another(top):
    first, second = stocked(top, section("A"), section("B"))
    for others in [
        section("A", 3),
        section("A", 1),
        section("A", more="grade = 'easy'"),
        section("A", more="hidden = true"),
        "",
        section("New") + section("A"),
        section("Renamed"),
    ]:
        assert stocked(top, others, section("B"))[-1] == second
    assert stocked(top, section("B"), section("A", 1)) == [second, first[:1]]


@pytest.mark.parametrize("top", ["", SAVED])
def test_untitled_sections_that_ask_the_same(top):
    first, second = stocked(top, section(), section())
    longer, same = stocked(top, section(count=3), section())
    assert (longer[:2], same) == (first, second)
    assert len({*longer, *second}) == 5


def test_a_saved_section_is_recognised_after_any_one_edit():
    first, second = stocked(SAVED, section(), section())
    assert stocked(SAVED, section(more="hidden = true"), section())[1] == second
    assert stocked(SAVED, section()) == [second]
    assert stocked(SAVED, section("Named")) == [second]
    assert stocked(SAVED, section(), section("Named")) == [first, second]
    assert stocked(SAVED, section(count=1), section("Named"), name="copy.toml")[1] == second


def test_a_released_book_can_be_edited_and_can_share_its_file(monkeypatch):
    shutil.copy(RELEASED / "saved.txt", "kept.txt")
    old = [x for x in kenmodel.load_all("kept.txt") if x.title.startswith("4×4 easy")][1:5]
    top, easy = SAVED + "seed = 7\n", "grade = 'easy'"
    assert stocked(top, section(more=easy), section(more=easy)) == [old[:2], old[2:]]
    assert stocked(top, section(count=3, more=easy), section(more=easy))[1] == old[2:]
    monkeypatch.setattr(Order, "make", None)
    assert stocked(top, section(count=4, more=easy), name="other.toml") == [old]


def test_books_that_are_made_at_once_share_a_file(monkeypatch):
    books = {"a.toml": section("A"), "b.toml": section("B"), "c.toml": "seed = 2\n" + section()}
    all_have_read = Barrier(len(books), timeout=60)

    def in_step(things, label, _):
        for thing in things:
            yield thing
            all_have_read.wait()

    with ThreadPoolExecutor(len(books)) as pool:
        made = [*pool.map(lambda x: stocked(SAVED, books[x], name=x, watch=in_step), books)]
    kept = Path("kept.txt").read_bytes()
    assert len({*kenmodel.load_all("kept.txt")}) == 6
    monkeypatch.setattr(Order, "make", None)
    assert [stocked(SAVED, text, name=name) for name, text in books.items()] == made
    assert Path("kept.txt").read_bytes() == kept


def test_a_damaged_listing_is_named():
    stocked(SAVED, section())
    text = Path("kept.txt").read_text("utf-8")
    Path("kept.txt").write_text(text[:-5], "utf-8")
    with pytest.raises(kenmodel.InputError, match=f"kept.txt:{text.count(chr(10))}: this line"):
        stocked(SAVED, section())


def test_saved_puzzles_are_kept_when_their_grade_is_no_longer_within_reach(monkeypatch):
    medium = section(more="grade = 'medium'")
    before = stocked(SAVED, medium)
    monkeypatch.setitem(OUT_OF_REACH, ("kenken", 4), ("medium",))
    assert stocked(SAVED, medium) == before
    with pytest.raises(kenmodel.InputError, match="grade: 4×4 medium puzzles are out of reach"):
        stocked(medium)
