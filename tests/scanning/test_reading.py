from dataclasses import replace
from io import BytesIO
from random import Random

import painting
import pytest
from corpus import FOLDER, needs_corpus
from PIL import Image, ImageDraw, ImageFilter

import kenmodel
from kenmodel import Cage, InputError

SIX = kenmodel.generate(6, seed=3)


def png(image):
    image.save(stream := BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()


def read(image):
    [scan] = kenmodel.scan(png(image))
    return scan


def drawn(puzzle):
    """By `render`, with the grid's box."""
    image = Image.open(BytesIO(kenmodel.picture(replace(puzzle, title="", credit=""), "png")))
    image = image.resize((720, 720), Image.LANCZOS)
    return image, image.point(lambda grey: 255 * (grey < 128)).getbbox()


@pytest.mark.parametrize("size", range(3, 13))
def test_every_size_in_an_app(size):
    random, puzzle = Random(size), kenmodel.generate(size, seed=size)
    scan = read(painting.in_an_app(painting.painted(puzzle, random, marks=size % 2), random))
    assert (scan.puzzle, scan.verdict) == (puzzle, "unique")
    assert not any(map(any, scan.entries))


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("look", painting.LOOKS)
def test_each_way_to_draw_a_cage(look, dark):
    assert read(painting.painted(SIX, Random(f"{look}{dark}"), look=look, dark=dark)).puzzle == SIX


@pytest.mark.parametrize("turns", range(4))
def test_a_photograph_of_a_page_with_handwriting_any_way_up(turns):
    random = Random(turns)
    board = painting.painted(SIX, random, marks=turns % 2, printed=True)
    photograph = painting.photographed(painting.on_a_page(board, random), random, 110, blur=0.01)
    scan = read(photograph.rotate(90 * turns, expand=True))
    assert scan.puzzle == SIX
    assert not any(map(any, scan.entries))


@pytest.mark.parametrize("paint", [painting.own_picture, painting.painted])
def test_hidden_operations(paint):
    puzzle = kenmodel.generate(5, seed=1, hidden=True)
    assert read(paint(puzzle, Random(1))).puzzle == puzzle


def test_filled_in_digits_are_entries_even_if_wrong():
    entries = {(1, 1): 6, (1, 2): 6, (4, 3): 1, (6, 6): 5}
    scan = read(painting.painted(SIX, Random(2), entries=entries, marks=True))
    assert scan.puzzle == SIX
    assert {(r, c): x for r, c in SIX.cells if (x := scan.entries[r - 1][c - 1])} == entries


def test_a_clean_picture_leaves_no_doubt():
    scan = read(drawn(SIX)[0])
    assert (scan.puzzle, scan.doubts) == (SIX, ())


@pytest.mark.parametrize("more", [1, 70])
def test_a_plain_misprint_is_kept(more):
    cage = next(cage for cage in SIX.cages if cage.operation == "add")
    wrong = Cage("+", cage.target + more, cage.cells)
    misprinted = replace(SIX, cages=[wrong if each == cage else each for each in SIX.cages])
    scan = read(drawn(misprinted)[0])
    assert (scan.puzzle, scan.verdict) == (misprinted, "unsatisfiable")


def test_a_smudged_clue_is_settled_by_the_solver_and_named():
    image, (left, top, right, _) = drawn(SIX)
    box = (left + 6, top + 6, left + (right - left) // 7, top + (right - left) // 14)
    image.paste(image.crop(box).filter(ImageFilter.GaussianBlur(7)), box)
    scan = read(image)
    assert kenmodel.solve(scan.puzzle).solution == kenmodel.solve(SIX).solution
    assert [(x.kind, x.cells) for x in scan.doubts] == [("clue", SIX.cages[0].cells)]


def test_a_false_wall_is_removed_and_named():
    (r, c), other = next(
        x.cells for x in SIX.cages if x.cells[1:] == ((x.cells[0][0], x.cells[0][1] + 1),)
    )
    image, (left, top, right, _) = drawn(SIX)
    cell = (right - left - 6) / 6
    x, y = left + 3 + c * cell, top + 3 + (r - 1) * cell
    ImageDraw.Draw(image).line([x, y, x, y + cell], 0, 6)
    scan = read(image)
    assert scan.puzzle == SIX
    assert [(x.kind, x.cells, x.changed) for x in scan.doubts] == [("wall", ((r, c), other), True)]


def test_a_blurred_picture_is_refused_with_advice():
    with pytest.raises(InputError, match=r"too blurred.*Hold the camera steady"):
        read(drawn(SIX)[0].filter(ImageFilter.GaussianBlur(6.5)))


@pytest.mark.parametrize("kind", ["blank", "noise"])
def test_other_things_hold_no_puzzle(kind):
    image = Image.frombytes("L", (500, 400), Random(0).randbytes(200_000))
    with pytest.raises(InputError, match=r"no puzzle was found.*Cropping"):
        read(image if kind == "noise" else image.point(lambda _: 255))


@needs_corpus
def test_real_pictures():
    folder = FOLDER / "pictures"
    for name in ["dlowe/IMG_0664.jpg", "mnaoumov/app-screenshot-size-6.jpg", "vivaan/kenken.png"]:
        [scan] = kenmodel.scan(folder / name)
        assert scan.puzzle == kenmodel.load((folder / name).with_suffix(".txt"))
    with pytest.raises(InputError, match="blurred"):
        kenmodel.scan(folder / "dlowe/illegible/IMG_0667.jpg")


def test_a_digit_in_place_of_a_single_cells_clue_is_never_taken_silently():
    single = next(cage for cage in SIX.cages if len(cage.cells) == 1)
    others = [cage for cage in SIX.cages if cage != single]
    bare = replace(SIX, cages=others, uncaged=single.cells)
    scan = read(painting.painted(bare, Random(2), entries={single.cells[0]: single.target}))
    assert scan.puzzle == SIX
    assert [(doubt.kind, doubt.cells) for doubt in scan.doubts] == [("clue", single.cells)]


def test_a_printed_entry_that_cannot_be_read_is_named():
    entries = {(1, 1): 6, (2, 2): 3, (3, 3): "&", (4, 3): 1, (6, 6): 5}
    scan = read(painting.painted(SIX, Random(2), entries=entries))
    assert [(x.kind, x.cells) for x in scan.doubts] == [("entry", ((3, 3),))]
    assert sum(map(bool, sum(scan.entries, ()))) == 4
