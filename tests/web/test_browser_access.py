"""Every screen passes axe, and the main ones in the dark on a phone too."""

import pytest
from pages import button, cell, expect, press

AXE = pytest.importorskip("axe_playwright_python.base").AXE_SCRIPT
SERIOUS = """async () => (await axe.run(
      document.querySelector("dialog[open]") ?? document,  // The rest is inert meanwhile.
      { resultTypes: ["violations"], selectors: false, preload: false },
    )).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])"""


@pytest.mark.parametrize(("theme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious(visit, theme, phone):
    page = visit("example-4x4", phone=phone, color_scheme=theme)
    page.evaluate(AXE)

    def audit(screen):
        assert page.evaluate(SERIOUS) == [], screen

    press(page, "_ Shift+Digit1 ^ 3 > 3 o s")
    expect(page.locator("#stage .sheet")).to_have_count(2)
    expect(page.locator("#cage s")).to_be_visible()
    audit("the game")
    press(page, "u u u h")
    button(page, "Show me").click()
    expect(button(page, "Enter it")).to_be_visible()
    audit("a hint")
    for name in "Settings", "Share or print":
        button(page, name).click()
        audit(name)
        press(page, "Escape")
    button(page, "Laboratory").click()
    audit("the laboratory")
    button(page, "Menu").click()
    page.get_by_text("Cages, operations and variants").click()
    for tab in page.locator("#panes button").all()[:: 3 if phone else 1]:
        tab.click()
        audit(tab.inner_text())
    page.evaluate("document.body.append(document.createElement('button'))")
    assert page.evaluate(SERIOUS) == [["button-name", ["<button></button>"]]]


def test_a_cell_says_what_the_eye_sees(play):
    page = play("example-futoshiki")
    press(page, "Shift+Digit2")
    expect(cell(page, 0)).to_have_accessible_name(
        "row 1, column 1: empty, marks 2; less than row 1, column 2"
    )
    expect(page.locator("#spoken")).to_contain_text("marks 2 at row 1, column 1")
    page = play("example-4x4")
    expect(cell(page, 6)).to_have_accessible_name(
        "row 2, column 3: empty; cage 6 times, with row 2, column 2"
    )
