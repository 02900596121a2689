"""At 375 by 667 pixels."""

import pytest
from pages import button, cell, expect, intercept, press

PLACES = """() => [...document.querySelectorAll("#keypad button, #tools button, .heading button")]
    .map((x) => x.getBoundingClientRect().toJSON())"""


def is_inside(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] <= outer[start] + outer[size] - inner[size] + 1
        for start, size in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("name", ["example-4x4", "example-9x9", "12x12-easy-1", "example-twins"])
def test_nothing_that_is_tapped_moves(visit, name):
    page = visit(name, phone=True)
    places = page.evaluate(PLACES)
    for keys in "1 > 1", "o", "c", "u u f", "b", "s", "s":
        press(page, keys)
        assert page.evaluate(PLACES) == places, keys
    button(page, "Zoom in").tap(force=True)  # A small board has no need of it.
    intercept(page, "*", lambda route: route.abort())
    press(page, "h")
    expect(page.get_by_role("alert")).to_be_visible()
    assert page.evaluate(PLACES) == places
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_mistakes_and_combinations_are_whole(visit):
    page = visit("example-9x9", phone=True)
    press(page, "o 1 > 1")
    expect(page.locator("#cage .fault").first).to_be_in_viewport(ratio=1)
    assert page.locator("#cage").evaluate("x => x.scrollHeight <= x.clientHeight")


def test_a_large_board_is_legible_and_zooms_and_follows_the_action(visit):
    page = visit("12x12-easy-1", phone=True)
    frame = page.locator("#stage .frame")

    def size(selector):
        return page.locator(selector).first.evaluate(
            "x => parseFloat(getComputedStyle(x).fontSize)"
        )

    assert size("#stage .clue") >= 10
    button(page, "Zoom out").tap()
    assert is_inside(cell(page, 143).bounding_box(), frame.bounding_box())
    press(page, "f")
    expect(page.locator(".pencilled")).to_have_text(" ".join(map(str, range(1, 13))))
    assert size(".pencilled") >= 16
    for _ in range(3):
        button(page, "Zoom in").tap()
    assert size("#stage .marks span") >= 10
    press(page, "1")
    for tool in "Peek", "Undo":
        frame.evaluate("x => x.scrollTo(9999, 9999)")
        assert not is_inside(cell(page, 0).bounding_box(), frame.bounding_box())
        button(page, tool).tap()
        assert is_inside(cell(page, 0).bounding_box(), frame.bounding_box())


def test_the_laboratory_keeps_its_board_and_its_names_in_sight(visit):
    page = visit("12x12-easy-1", phone=True)
    button(page, "Laboratory").tap()
    button(page, "Step").tap()
    expect(page.locator("#trace-status")).to_contain_text("Step 1 of")
    expect(page.locator("#trace-board .sheet")).to_be_in_viewport(ratio=1)
    expect(button(page, "Step")).to_be_in_viewport()
    assert page.get_by_label("Algorithm").bounding_box()["width"] > 280
