"""Killers, and puzzles with rules that are not read."""

from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import painting
import pytest
from corpus import FOLDER, needs_corpus
from marked import unregistered
from PIL import Image, ImageDraw, ImageFont

import kenmodel
from kenmodel import Cage, InputError, Puzzle
from kenmodel.drawing.pictures.scans import marked_picture
from kenmodel.drawing.scene import scene_of
from kenmodel.puzzle import boxes
from kenmodel.rules.marks import Shade
from kenmodel.scanning.notes import Notes, notes_in

SIX = kenmodel.generate(6, kind="killer", seed=1)
FOUR = kenmodel.generate(4, kind="killer", seed=1)
KENKEN = kenmodel.generate(4, seed=1)
PAIRS = [[(r, c), (r, c + 1)] for r in range(1, 5) for c in (1, 3)]
NEEDS_GIVENS = Puzzle(
    4,
    4,
    [Cage("+", total, cells) for total, cells in zip([3, 7, 7, 3] * 2, PAIRS, strict=True)],
    regions=boxes(4, 4, 2, 2),
    distinct_cages=True,
    givens={(1, 1): 1, (1, 3): 3, (2, 1): 3, (2, 3): 1},
)


@unregistered("primes")
class Primes(kenmodel.Rule):
    def holds(self, digits):
        return {*digits} <= {2, 3}

    def marks(self):
        return [Shade(self.cells)]

    def note(self):
        return "Grey squares hold primes."


def read(image):
    image.save(stream := BytesIO(), "PNG", compress_level=1)
    [scan] = kenmodel.scan(stream.getvalue())
    return scan


def drawn(puzzle, **options):
    image = Image.open(BytesIO(kenmodel.picture(puzzle, "png", **options)))
    return image.resize((600, 600 * image.height // image.width), Image.LANCZOS)


def with_a_sign(puzzle):
    first, second = kenmodel.solve(puzzle).solution[1][1:3]
    return replace(puzzle, less_than=[((2, 2), (2, 3))[:: 1 if first < second else -1]])


@pytest.mark.parametrize("look", painting.KILLER_LOOKS)
def test_each_way_to_draw_a_killer(look):
    scan = read(painting.killer(SIX, Random(look), look=look))
    assert (scan.puzzle, scan.verdict) == (SIX, "unique")


def test_printed_digits_are_givens_only_if_the_cages_need_them():
    assert read(painting.killer(NEEDS_GIVENS, Random(1))).puzzle == NEEDS_GIVENS
    digit = kenmodel.solve(FOUR).solution[2][2]
    scan = read(painting.killer(replace(FOUR, givens={(3, 3): digit}), Random(1)))
    assert (scan.puzzle, scan.entries[2][2]) == (FOUR, digit)


def test_a_players_mistake_is_no_given():
    scan = read(painting.killer(NEEDS_GIVENS, Random(1), entries={(4, 4): 4}))
    assert (scan.puzzle, scan.entries[3][3]) == (NEEDS_GIVENS, 4)
    assert [doubt.kind for doubt in scan.doubts] == ["rule"]
    assert marked_picture(scan).size == scan._straightened.shape[:2]


@pytest.mark.parametrize(
    "puzzle",
    [
        FOUR,
        replace(FOUR, distinct_cages=False),
        replace(FOUR, givens={(3, 3): kenmodel.solve(FOUR).solution[2][2]}),
        kenmodel.generate(4, boxes=(2, 2), seed=1),
    ],
    ids=["killer", "repeats", "a spare given", "signs"],
)
def test_our_own_picture_is_read_back(puzzle):
    scan = read(drawn(puzzle, show="solved"))
    assert (scan.puzzle, scan.doubts) == (puzzle, ())


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (with_a_sign(KENKEN), "A sign between two cells"),
        (replace(KENKEN, rules=[Primes([(2, 2)])]), "Grey squares"),
        (replace(FOUR, diagonals=True), "diagonal"),
        (kenmodel.generate(4, kind="skyscrapers", seed=1), "skyscrapers"),
        (kenmodel.generate(4, kind="sudoku", seed=1), "heavy walls"),
        (
            replace(SIX, cages=SIX.cages[:4] + SIX.cages[5:], uncaged=SIX.cages[4].cells),
            "row 2, column 2 is in no cage",
        ),
    ],
    ids=["sign", "plug-in", "diagonals", "skyscrapers", "sudoku", "uncaged"],
)
def test_a_rule_that_is_not_read_is_refused_with_the_reason(puzzle, reason):
    with pytest.raises(InputError, match=f"a rule that is not read.*{reason}"):
        read(drawn(puzzle))


@pytest.mark.parametrize(("kind", "reason"), [("twins", "twin boards"), ("kropki", "not read")])
def test_a_board_with_no_notes_is_refused_with_the_reason(kind, reason, tmp_path):
    path = tmp_path / "board.png"
    kenmodel.render(kenmodel.generate(4, kind=kind, seed=1), path, words={"notes": ""})
    with pytest.raises(InputError, match=reason):
        kenmodel.scan(path)


def test_a_mark_is_noticed_without_its_note():
    image = drawn(replace(with_a_sign(KENKEN), title="", credit=""))
    scan = read(image.crop((0, 0, image.width, image.width - 10)))
    assert [(doubt.kind, doubt.cells) for doubt in scan.doubts] == [("rule", ((2, 2), (2, 3)))]


@pytest.mark.parametrize(
    "puzzle",
    [
        replace(SIX, distinct_cages=False),
        replace(kenmodel.generate(5, beyond_pairs=True, seed=3), lead="largest"),
        replace(kenmodel.generate(4, boxes=(2, 2), hidden=True, seed=1), hidden="pairs"),
    ],
)
def test_the_notes_of_what_is_read_are_known_as_they_are_worded(puzzle):
    notes = Notes(tuple(scene_of(puzzle).notes))
    assert notes.are_ours
    assert notes.unread(has_regions=True) is None


@needs_corpus
@pytest.mark.parametrize("name", ["codyseavey/killer-6x6-1.png", "richnewman/with-heading.png"])
def test_real_pictures(name):
    path = FOLDER / "pictures" / name
    [scan], truth = kenmodel.scan(path), kenmodel.load(path.with_suffix(".txt"))
    assert replace(scan.puzzle, givens=truth.givens) == truth
    assert scan.verdict == "unique"


def test_a_line_of_notes_with_no_tall_letter_is_read():
    page = Image.new("L", (1200, 300))
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(str(painting.VERA[0]), 30)
    pen.rectangle([100, 0, 700, 16], 255)
    pen.text((100, 24), "No digit repeats\nin a cage.", 255, font, spacing=8)
    assert notes_in(np.float32(page) / 255, 100).settings == {"distinct_cages": True}
