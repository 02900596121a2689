from base64 import b64encode
from io import BytesIO
from random import Random

import painting
import pytest
from pages import button, cell, expect_digits, press, puzzle_in_link
from PIL import ExifTags

import kenmodel
from kenmodel.puzzle import boxes

expect = pytest.importorskip("playwright.sync_api").expect

PUZZLE = kenmodel.load("example-4x4")


def screenshot(**options):
    painting.painted(PUZZLE, Random(4), **options).save(stream := BytesIO(), "PNG")
    return stream.getvalue()


def photograph(**options):
    """As a phone's camera gives it: a JPEG that lies on its side, with a tag that says so."""
    picture = painting.painted(PUZZLE, Random(4), **options).convert("RGB").rotate(90, expand=True)
    tags = picture.getexif()
    tags[ExifTags.Base.Orientation] = 6
    picture.save(stream := BytesIO(), "JPEG", exif=tags, quality=90)
    return stream.getvalue()


def choose(page, content, opener="Choose a picture"):
    button(page, "From a picture").click()
    with page.expect_file_chooser() as chooser:
        button(page, opener).click()
    chooser.value.set_files({"name": "a", "mimeType": "image/png", "buffer": content})
    return chooser.value.element


def test_the_cameras_photograph_is_played_from_the_entries_that_are_kept(visit):
    page = visit(phone=True)
    camera = choose(page, photograph(entries={(1, 2): 3, (2, 1): 2}), "Take a photograph")
    assert camera.get_attribute("capture") == "environment"
    expect(page.locator("#draw-picture canvas")).to_be_visible()
    expect_digits(page, ". 3 . . 2", "Your drawing")
    cell(page, 4, "#draw").tap()
    for erase in button(page, "Remove digit").tap, button(page, "Remove all digits").tap:
        erase()
        expect(cell(page, 4, "#draw").locator(".digit")).to_be_empty()
        page.locator("#draw-undo").tap()
    cell(page, 4, "#draw").tap()
    press(page, "Delete")
    expect(page.locator("#draw-status")).to_contain_text("exactly one solution")
    page.locator("#draw-play").tap()
    expect_digits(page, ". 3")

    press(page, "1")
    for answer, digits in ("Cancel", "1 3"), ("Replace", ". 3"):
        button(page, "Menu").tap()
        page.locator("#draw-play").tap()
        button(page, answer).tap()
        expect_digits(page, digits)


def test_doubts_stay_until_they_are_accepted_or_corrected_and_undo_goes_back(visit):
    page = visit()
    button(page, "Draw").click()
    cell(page, 0, "#draw-board").click()
    page.keyboard.type("5")
    choose(page, screenshot(look="cursor"))
    button(page.get_by_role("dialog"), "Cancel").click()
    expect(page.locator("#draw-board .clue")).to_have_text(["5"])
    page.get_by_role("button", name="Puzzle 1").click()
    button(page, "Replace").click()
    doubts, marked = page.locator("#draw-doubts li"), page.locator("#draw-board .doubted")
    expect(doubts.first).to_contain_text("The line between")
    count = doubts.count()
    marked.first.click()
    page.keyboard.type("9")
    expect(doubts).to_have_count(0)
    page.locator("#draw-undo").click()
    doubts.first.get_by_role("button").click()
    expect(doubts).to_have_count(count - 1)
    page.locator("#draw-undo").click()
    page.locator("#draw-undo").click()
    expect(page.locator("#draw-picture")).to_be_hidden()
    expect(page.locator("#draw-board .clue")).to_have_text(["5"])


def test_a_killer_keeps_its_boxes_and_givens(visit):
    pairs = [[(r, c), (r, c + 1)] for r in range(1, 5) for c in (1, 3)]
    cages = [kenmodel.Cage("+", *cage) for cage in zip([3, 7, 7, 3] * 2, pairs, strict=True)]
    givens = {(1, 1): 1, (1, 3): 3, (2, 1): 3, (2, 3): 1}
    regions = boxes(4, 4, 2, 2)
    killer = kenmodel.Puzzle(4, 4, cages, regions=regions, distinct_cages=True, givens=givens)
    painting.killer(killer, Random(1)).save(stream := BytesIO(), "PNG")
    page = visit()
    choose(page, stream.getvalue())
    expect(page.locator("#draw .walls .cage")).to_be_attached()
    cell(page, 0, "#draw").click()
    press(page, "Delete")
    expect(page.locator("#draw-status")).to_contain_text("more than one solution")
    page.locator("#draw-undo").click()
    page.reload()
    page.locator("#draw-play").click()
    assert puzzle_in_link(page) == killer


def test_a_pasted_picture(visit):
    page = visit()
    button(page, "From a picture").click()
    paste = """(base64) => {
      const clipboardData = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (x) => x.charCodeAt(0));
      clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.evaluate(paste, b64encode(screenshot()).decode())
    expect(page.locator("#draw-board .clue")).to_have_text([cage.clue for cage in PUZZLE.cages])


def test_a_choice_among_several_after_a_refusal(visit, tmp_path):
    page = visit()
    choose(page, b"plain text")
    expect(page.locator("#picture-status")).to_contain_text("not a PNG")
    kenmodel.render([PUZZLE, kenmodel.generate(3, seed=1)], tmp_path / "a.pdf", per_page=2)
    choose(page, (tmp_path / "a.pdf").read_bytes() + b"\n" * 3_000_000)
    page.get_by_role("button", name="Puzzle 2").click()
    expect(page.locator("#draw-size")).to_have_value("3")
