"""A book's file, and the puzzles that release 36c62ea saved for it."""

import shutil
from pathlib import Path

import pytest

import kenmodel
from kenmodel.drawing.book.reading import BookFile
from kenmodel.drawing.book.selection import select_puzzles
from kenmodel.drawing.pictures.writing import no_progress
from kenmodel.generating.batch import Order

FILES = Path(__file__).with_name("36c62ea") / "book"


@pytest.mark.filterwarnings("ignore:the book has")
def test_a_book_has_the_puzzles_that_it_had(run, monkeypatch):
    shutil.copytree(FILES, ".", dirs_exist_ok=True)
    make = Order.make  # The release saved no worked example of its other kinds.
    monkeypatch.setattr(Order, "make", lambda x: make(x) if x.recipe.kind != "kenken" else None)
    selection = select_puzzles(BookFile("book.toml"), None, None, no_progress)
    printed = [item.puzzle for item in (selection.examples["kenken",], *selection.items)]
    assert printed == [*kenmodel.load_all(FILES / "saved.txt"), kenmodel.load("example-4x4")]
    assert run("book", "book.toml", "-o", "book.pdf").code == 0
    assert Path("saved.txt").read_bytes().startswith((FILES / "saved.txt").read_bytes())
