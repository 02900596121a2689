"""On a phone: 375 by 667 pixels, unless a test turns it or takes a smaller one."""

from pages import button, cell, expect, font_size, intercept, press, send, switch_to

import kenmodel

SCREENS = [{"width": w, "height": h} for w, h in [(320, 568), (568, 320), (667, 375), (375, 667)]]
PLACES = """() => [...document.querySelectorAll("#keypad button, #tools button, .heading button")]
    .map((x) => x.getBoundingClientRect().toJSON())"""


def is_inside(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] <= outer[start] + outer[size] - inner[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def test_nothing_that_is_tapped_moves(visit):
    page = visit(phone=True)
    for name in "example-4x4", "example-9x9", "12x12-easy-1", "example-twins":
        switch_to(page, puzzle := kenmodel.load(name))
        expect(page.locator("#title")).to_have_text(puzzle.title)
        places = page.evaluate(PLACES)
        for keys in "1 ArrowRight 1", "o", "c", "u u p 1 2 p", "b", "s", "s o":
            send(page, keys)
            assert page.evaluate(PLACES) == places, (name, keys)
        button(page, "Zoom in").tap(force=True)  # A small board has no need of it.
        intercept(page, "*", lambda route: route.abort())
        press(page, "h")
        expect(page.get_by_role("alert")).to_be_visible()
        assert page.evaluate(PLACES) == places
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        page.unroute_all()


def test_a_help_answers_on_the_screen_beside_the_whole_board(play):
    page = play("6x6-extreme-1", phone=True)
    message = page.locator("#message")
    send(page, "o")
    for screen in SCREENS:
        page.set_viewport_size(screen)
        expect(page.locator("#cage .combination").first).to_be_in_viewport(ratio=0.9)
        send(page, "c")
        expect(message).to_contain_text("Right so far")
        expect(message).to_be_in_viewport(ratio=0.99)
        send(page, "h")
        place = button(page, "This cell").bounding_box()
        send(page, "h")
        assert button(page, "Back").bounding_box() == place
        for part in message, page.locator("#stage .sheet"):
            expect(part).to_be_in_viewport(ratio=0.99)
        send(page, "Escape")


def test_a_larger_font_never_makes_marks_smaller(play):
    sizes = """() => ["small", "medium", "large", "huge"].map((font) => {
      document.documentElement.dataset.font = font;
      return parseFloat(getComputedStyle(document.querySelector("#stage .marks span")).fontSize);
    })"""
    for name in "example-4x4", "example-9x9", "12x12-easy-1":
        page = play(name, phone=True)
        send(page, "p 1 p")
        # A cell's size comes from the frame alone, so the other rows need no layout.
        page.locator("#stage .line + .line").evaluate_all("x => x.forEach((row) => row.remove())")
        for screen in [*SCREENS, {"width": 1024, "height": 768}]:
            page.set_viewport_size(screen)
            found = page.evaluate(sizes)
            assert found == sorted(found), (name, screen)


def test_mistakes_and_combinations_are_whole(play):
    page = play("example-9x9", phone=True)
    press(page, "o 1 > 1")
    expect(page.locator("#cage .fault").first).to_be_in_viewport(ratio=1)
    assert page.locator("#cage").evaluate("x => x.scrollHeight <= x.clientHeight")


def test_a_large_board_is_legible_and_zooms_and_follows_the_action(play):
    page = play("12x12-easy-1", phone=True)
    frame = page.locator("#stage .frame")
    assert font_size(page, "#stage .clue") >= 10
    start = cell(page, 0).bounding_box()["width"]

    def shrink_to_fit(is_wanted):
        button(page, "Settings").tap()
        page.get_by_label("Shrink a large board to fit").set_checked(is_wanted)
        button(page, "Done").tap()

    button(page, "Zoom in").tap()
    assert cell(page, 0).bounding_box()["width"] == 1.5 * start
    shrink_to_fit(True)
    assert is_inside(cell(page, 143).bounding_box(), frame.bounding_box())
    button(page, "Zoom in").tap()
    shrink_to_fit(False)
    assert cell(page, 0).bounding_box()["width"] == start
    button(page, "Zoom out").tap()
    assert is_inside(cell(page, 143).bounding_box(), frame.bounding_box())
    send(page, "p 9 8 1 2 p")
    expect(page.locator(".pencilled")).to_have_text("8 9 12")
    assert font_size(page, ".pencilled") >= 16
    for _ in range(3):
        button(page, "Zoom in").tap()
    assert font_size(page, "#stage .marks span") >= 10
    press(page, "7")
    for tool in "Peek", "Undo":
        frame.evaluate("x => x.scrollTo(9999, 9999)")
        assert not is_inside(cell(page, 0).bounding_box(), frame.bounding_box())
        button(page, tool).tap()
        assert is_inside(cell(page, 0).bounding_box(), frame.bounding_box())


def test_the_laboratory_keeps_its_board_and_its_names_in_sight(visit):
    page = visit("12x12-easy-1", phone=True)
    step = {"event": "prune", "text": "prune", "values": 999, "cells": [[1, 1]], "changes": []}
    intercept(page, "trace", lambda route: route.fulfill(json={"steps": [step] * 999}))
    button(page, "Laboratory").tap()
    button(page, "Step").tap()
    expect(page.locator("#trace-status")).to_contain_text("Step 1 of")
    expect(page.locator("#trace-board .sheet")).to_be_in_viewport(ratio=1)
    expect(button(page, "Step")).to_be_in_viewport()
    assert page.get_by_label("Algorithm").bounding_box()["width"] > 280

    button(page, "Zoom in").tap()
    assert font_size(page, "#trace-board .clue") >= 9
    page.evaluate("scrollBy(0, 300)")  # The board's first rows are now off the screen.
    layout = """() => [document.getElementById("trace-step").getBoundingClientRect().y,
        document.documentElement.scrollHeight]"""
    before = page.evaluate(layout)
    for position in "2", "300":
        page.get_by_label("Position").evaluate("(x, to) => (x.value = to, x.oninput())", position)
        expect(page.locator("#trace-status")).to_contain_text(f"Step {position} of")
        assert page.evaluate(layout) == before
    page.set_viewport_size(SCREENS[1])
    page.evaluate("scrollTo(0, 0)")
    for part in page.locator("#trace-board"), button(page, "Step"):
        expect(part).to_be_in_viewport(ratio=0.6)


def test_a_failure_is_shown_on_the_screen(visit):
    page = visit(phone=True)
    page.set_viewport_size(SCREENS[0])
    intercept(page, "*", lambda route: route.fulfill(status=422, json={"error": "refused"}))
    button(page, "New game").tap()
    expect(page.locator("#random-status")).to_have_text("Refused.")
    expect(page.locator("#random-status")).to_be_in_viewport(ratio=1)
    page.unroute_all()
    button(page, "Collection").tap()
    expect(button(page, "A first KenKen")).to_be_attached()
    intercept(page, "*", lambda route: route.abort())
    button(page, "A first KenKen").tap()
    for message in page.locator("#collection-status"), page.get_by_role("alert"):
        expect(message).to_contain_text("cannot be reached")
        expect(message).to_be_in_viewport(ratio=0.99)
