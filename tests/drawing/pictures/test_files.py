import pickle
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
import reportlab
from PIL import Image

import kenmodel
from kenmodel import Cage, InputError, KenmodelError, Puzzle, Result, Unsupported, picture, render
from kenmodel.drawing.pictures import fonts

SMALL = kenmodel.load("example-4x4")
AMBIGUOUS = Puzzle(2, 2, [Cage("+", 6, [(1, 1), (1, 2), (2, 1), (2, 2)])])
UNSOLVABLE = Puzzle(1, 1, [Cage("given", 2, [(1, 1)])])


def pages(source):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(source)]


def svg_texts(svg, weight="any"):
    texts = ElementTree.fromstring(svg).findall("{*}text")
    return [text.text for text in texts if weight in ("any", text.get("font-weight"))]


def digits_of(puzzle):
    return [str(digit) for row in kenmodel.solve(puzzle).solution for digit in row]


def test_blank_solved_and_both():
    clues = [cage.clue for cage in SMALL.cages]
    assert svg_texts(picture(SMALL)) == [SMALL.title, *clues]
    assert svg_texts(picture(SMALL, show="solved"), weight=None) == digits_of(SMALL)
    assert svg_texts(picture(SMALL, show="both"))[1:] == 2 * clues + digits_of(SMALL)


def test_the_png_is_the_svg_in_grey_at_300_dots_an_inch():
    image = Image.open(BytesIO(picture(SMALL, "png")))
    points = ElementTree.fromstring(picture(SMALL)).get("viewBox").split()[2:]
    assert image.size == pytest.approx([float(side) * 300 / 72 for side in points], abs=1.1)
    assert (image.mode, image.getextrema(), image.getpixel((0, 0))) == ("L", (0, 255), 255)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_is_a_vector_page_with_its_fonts(paper, size):
    data = picture(SMALL, "pdf", paper=paper)
    (page,) = pypdfium2.PdfDocument(data)
    assert tuple(map(round, page.get_size())) == size
    assert b"/Subtype /Image" not in data and b"Helvetica" not in data and b"FontFile2" in data
    assert all(cage.clue in pages(data)[0] for cage in SMALL.cages)


@pytest.mark.parametrize(("per_page", "sheets"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_booklets(per_page, sheets, tmp_path):
    puzzles = [replace(SMALL, title=f"Day {n}") for n in "ABCDEFG"]
    path = tmp_path / "week.pdf"
    render(iter(puzzles), path, per_page=per_page, title="Week 1", name_line=True, answers=True)
    *front, back = pages(path)
    assert len(front) == sheets
    assert all("Week 1" in page and "Name" in page and "Date" in page for page in front)
    assert "Answers" in back and "Name" not in back and back.endswith(str(sheets + 1))
    for index, puzzle in enumerate(puzzles):
        heading = f"{index + 1}. {puzzle.title}"
        assert heading in front[index // per_page] and heading in back


def test_answers_in_their_own_file(tmp_path):
    render(SMALL, tmp_path / "sheet.pdf", answers=tmp_path / "key.pdf")
    (sheet,), (key,) = pages(tmp_path / "sheet.pdf"), pages(tmp_path / "key.pdf")
    answer = "".join(digits_of(SMALL))
    assert answer in "".join(key.split()) and answer not in "".join(sheet.split())


def test_neither_file_is_replaced_alone(tmp_path):
    (tmp_path / "sheet.pdf").write_text("old")
    with pytest.raises(InputError, match="cannot write"):
        render(SMALL, tmp_path / "sheet.pdf", answers=tmp_path / "missing" / "key.pdf")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"sheet.pdf": "old"}


def test_notes_that_do_not_fit_follow_whole(tmp_path):
    targets = [7**2360 + n for n in range(9)]
    cells = [(r, c) for r in (1, 2, 3) for c in (1, 2, 3)]
    puzzle = Puzzle(3, 3, [Cage("given", n, [c]) for n, c in zip(targets, cells, strict=True)])
    first, *rest = pages(picture(puzzle, "pdf"))
    assert "notes that follow" in first and len(rest) > 1
    notes = "".join("".join(page.split()[:-1]) for page in rest)  # Less the page's number.
    assert all(f"#{n}is{target}" in notes for n, target in enumerate(targets, 1))


def test_print_too_small_to_read_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="puzzle 2 is under 4 points.*fewer on a page"):
        render([SMALL, kenmodel.load("16x16-easy-1")], tmp_path / "a.pdf", per_page=6, show="both")


def test_the_same_bytes_from_threads_and_from_another_process():
    jobs = [(replace(SMALL, title=t), f) for t in ("é", "üß") for f in ("svg", "png", "pdf")]
    alone = [picture(*job) for job in jobs]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda job: picture(*job), 3 * jobs)) == 3 * alone
    script = "import sys, pickle, kenmodel as k; jobs = pickle.load(sys.stdin.buffer)\n"
    script += "sys.stdout.buffer.writelines(k.picture(*job) for job in jobs)"
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, input=pickle.dumps(jobs)) == b"".join(alone)


def test_titles_stay_text():
    title = "</text><script>&amp; ) Tj \\ ]]>"
    puzzle = replace(SMALL, title=f"{title}\0\x1b\ud800\u202e\n", credit="<b>é\te\u0301</b>")
    svg = picture(puzzle, show="both")
    assert [svg_texts(svg)[0], svg_texts(svg)[-1]] == [title, "<b>é é</b>"]
    assert title in pages(picture(puzzle, "pdf"))[0]


def test_inline_pictures_share_no_names_or_styles():
    elements = list(ElementTree.fromstring(picture(kenmodel.load("example-killer"))).iter())
    assert {each.tag.partition("}")[2] for each in elements} == {
        "svg",
        "title",
        "rect",
        "path",
        "text",
    }
    assert not {"id", "class"} & {name for each in elements for name in each.attrib}


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    """An empty folder in place of the system's fonts."""
    monkeypatch.setattr(fonts, "_FOLDERS", [str(tmp_path)])
    monkeypatch.delenv("KENMODEL_FONT", raising=False)
    fonts._installed.cache_clear()
    fonts._fallback_for.cache_clear()
    yield tmp_path
    fonts._installed.cache_clear()
    fonts._fallback_for.cache_clear()


@pytest.fixture
def dejavu():
    return Path(pytest.importorskip("matplotlib").get_data_path(), "fonts/ttf/DejaVuSans.ttf")


@pytest.mark.parametrize("name", ["DejaVuSans.ttf", "mine.ttf"])
def test_other_scripts_borrow_a_font(name, font_folder, dejavu, monkeypatch):
    (font_folder / name).write_bytes(dejavu.read_bytes())
    (font_folder / "DejaVuSans-Bold.ttf").write_text("damaged")
    if name == "mine.ttf":
        monkeypatch.setenv("KENMODEL_FONT", str(font_folder / name))
    title = "Задача, Ελληνικά, Dvořák"
    with warnings.catch_warnings(action="error"):
        assert title in pages(picture(replace(SMALL, title=title), "pdf"))[0]
    with pytest.warns(UserWarning, match="left to right"):
        picture(replace(SMALL, title="حل"), "pdf")


def test_a_missing_font_is_reported_but_svg_needs_none(font_folder, monkeypatch):
    puzzle = replace(SMALL, title="No. 数独")
    with pytest.warns(UserWarning, match="no font was found for 数 独.*KENMODEL_FONT"):
        assert "No. ??" in pages(picture(puzzle, "pdf"))[0]
    with warnings.catch_warnings(action="error"):
        assert puzzle.title in svg_texts(picture(puzzle))
    monkeypatch.setenv("KENMODEL_FONT", reportlab.__file__)
    with pytest.raises(InputError, match="must name a TrueType font"):
        picture(puzzle, "pdf")


def test_answers_that_are_missing_or_not_unique(tmp_path):
    with pytest.warns(UserWarning, match="not unique"):
        assert "This is one of several solutions." in svg_texts(picture(AMBIGUOUS, show="solved"))
    with pytest.raises(KenmodelError, match="puzzle 2: there is no solution"):
        render([SMALL, UNSOLVABLE], tmp_path / "a.pdf", answers=True)
    with pytest.raises(KenmodelError, match="time ran out"):
        picture(SMALL, show="solved", timeout=0)
    assert svg_texts(picture(UNSOLVABLE, timeout=0)) == ["2"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("puzzles", "name", "keywords", "error", "words"),
    [
        (SMALL, "a.jpg", {}, InputError, "must end in"),
        (SMALL, "a.pdf", {"per_page": 3}, InputError, "1, 2, 4 or 6"),
        (SMALL, "a.pdf", {"paper": "a9"}, InputError, "6x9in"),
        (SMALL, "a.pdf", {"show": "all"}, InputError, "blank, solved or both"),
        (SMALL, "a.pdf", {"timeout": float("nan")}, InputError, "time-out"),
        (SMALL, "a.pdf", {"answers": "./a.pdf"}, InputError, "different files"),
        (SMALL, "a.pdf", {"answers": "key.png"}, InputError, "must end in .pdf"),
        (SMALL, "a.svg", {"answers": True}, InputError, "only a PDF"),
        ([], "a.pdf", {}, InputError, "no puzzles"),
        ([SMALL, SMALL], "a.png", {}, Unsupported, "one puzzle"),
        ("example-4x4", "a.pdf", {}, TypeError, "see load"),
    ],
)
def test_refusals(puzzles, name, keywords, error, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=words):
        render(puzzles, name, **keywords)
    assert not list(tmp_path.iterdir())


def test_jupyter_shows_puzzles_and_results():
    assert SMALL._repr_svg_() == picture(SMALL).decode()
    result = kenmodel.solve(SMALL)
    assert svg_texts(result._repr_svg_(), weight=None) == digits_of(SMALL)
    assert result._repr_svg_().count("<text") == 1 + len(SMALL.cages) + 16
    assert "one of several" in kenmodel.solve(AMBIGUOUS, limit=2)._repr_svg_()
    assert kenmodel.solve(UNSOLVABLE)._repr_svg_() is None
    assert kenmodel.solve(kenmodel.lower(SMALL))._repr_svg_() is None


def test_the_puzzle_is_no_part_of_a_results_value():
    parts = "sat", (((1, 2), (2, 1)),), 1, False, {}, None
    bare, knowing = Result(*parts), Result(*parts, AMBIGUOUS)
    for view in (lambda result: result, repr, asdict, pickle.dumps):
        assert view(knowing) == view(bare)
    assert svg_texts(pickle.loads(pickle.dumps(knowing))._repr_svg_()) == ["1", "2", "2", "1"]


def test_solving_in_the_terminal_loads_no_page_layout():
    command = [sys.executable, "-X", "importtime", "-m", "kenmodel", "solve", "example-4x4"]
    imports = subprocess.run(command, capture_output=True, text=True).stderr.split()
    drawing = {
        name for name in imports if name.startswith(("kenmodel.drawing.pictures", "reportlab"))
    }
    assert "kenmodel.drawing.scene" in imports and not drawing
