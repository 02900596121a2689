"""Hints that teach."""

import re

from pages import button, cell, expect, expect_digits, expect_marks, intercept, press

import kenmodel


def test_a_nudge_comes_first_and_a_hint_survives_pencilling(play):
    page = play("example-4x4")
    message = page.locator("#message p")
    cell(page, 10).click()
    press(page, "3 h")
    expect(message).to_have_text(re.compile(r"Look at the .* cage.*Technique: cage comb.*\?$"))
    expect(page.locator("#stage .target, #stage .struck")).to_have_count(0)
    press(page, "h")
    expect(message).to_contain_text(re.compile(r"^Step 1 of \d+\."))
    expect(page.locator("#message .gone")).to_contain_text("Candidates that go")
    expect(page.locator("#stage .struck").first).to_be_visible()
    first = message.text_content()
    press(page, "< Shift+Digit1 u")
    expect(message).to_have_text(first)
    button(page, "Pencil it in").click()
    expect(message).to_contain_text("Step 2 of")
    button(page, "Back").click()
    expect(message).to_have_text(first)
    press(page, "1")
    expect(page.locator("#message")).to_be_empty()


def test_enter_follows_a_hint_to_its_digit_and_escape_cancels_the_wait(play):
    page = play("example-4x4")
    for label in "Show me", "Enter it":
        press(page, "h" if label == "Show me" else "Enter")
        expect(button(page, label)).to_be_focused()
    press(page, "Enter")
    expect_digits(page, ". " * 10 + "3")
    expect(cell(page, 0)).to_be_focused()
    intercept(page, "hint", lambda route: None)
    press(page, "h")
    expect(page.locator("#message")).to_contain_text("Thinking…")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/hint")):
        press(page, "Escape")
    expect(page.locator("#message")).to_be_empty()


def test_a_hint_for_a_chosen_cell_shows_every_part_of_a_case_split(play):
    puzzle = kenmodel.load("6x6-extreme-1")
    steps = kenmodel.explain(puzzle).steps
    split = next(number for number, step in enumerate(steps) if step.case)
    *goal, digit = next(step.placed[0] for step in steps[split:] if step.placed)
    wanted = kenmodel.explain(puzzle, [[None] * 6] * 6, cell=tuple(goal)).steps
    page, number = play(puzzle), puzzle.cells.index(tuple(goal))
    cell(page, number).click()
    press(page, "h")
    with page.expect_response("**/api/hint"):
        button(page, "This cell").click()
    button(page, "Show me").click()
    texts = [each.text for step in wanted for each in (*step.case, step)]
    assert len(texts) > len(wanted)
    turn_pages = """(count) => Array.from({ length: count }, () => {
      const text = document.querySelector("#message p").textContent;
      document.getElementById("explain").click();
      return text;
    })"""
    for text, shown in zip(texts, page.evaluate(turn_pages, len(texts)), strict=True):
        assert text in shown
    button(page, "Enter it").click()
    expect(cell(page, number).locator(".digit")).to_have_text(str(digit))


def test_marks_that_a_digit_tidied_return_when_it_goes(play):
    page = play("example-4x4")
    press(page, "> Shift+Digit2 Shift+Digit4 < 2")
    expect_marks(page, 1, "4")
    press(page, "f 3")
    expect_marks(page, 1, "2 4")
    expect_marks(page, 2, "1 2 4")  # It was filled in while the 2 stood.
    press(page, "End 3 Home Delete")
    expect_marks(page, 2, "1 2 4")  # Another 3 is still in sight.
    press(page, "End Delete")
    expect_marks(page, 2, "1 2 3 4")
    press(page, "u u u u")
    expect_digits(page, "2")
    expect_marks(page, 1, "4")
    press(page, "End Shift+Digit1 < 1 f")  # A cell whose last mark was tidied is unmarked.
    expect_marks(page, 3, "3 4")


def test_right_so_far_notices_marks_and_shows_wrong_cells_in_its_own_way(play):
    page = play("example-4x4")
    press(page, "Shift+Digit1 c")
    expect(page.locator("#message")).to_contain_text("marks of 1 cell leave out the right digit")
    button(page, "Refill the marks").click()
    expect_marks(page, 0, "1 2 3 4")
    press(page, "2 c")
    button(page, "Show it").click()
    expect(cell(page, 0)).to_have_accessible_name(re.compile("2, not the answer"))
    expect(page.locator("#stage .wrong")).to_have_count(0)
