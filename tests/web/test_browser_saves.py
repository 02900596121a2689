"""Games outlive the page and the server."""

import json
from pathlib import Path

from pages import button, expect, expect_digits, expect_marks, press, switch_to
from serving import serving

import kenmodel

# What the page of kenmodel 0.1.0 stored. Never regenerate them.
VERSION_1, EVERY_RULE = (
    json.loads(Path(__file__).with_name(f"storage-version-1{part}.json").read_text("utf-8"))
    for part in ("", "-every-rule")
)
FILL_STORAGE = "items => Object.entries(items).forEach(([k, v]) => localStorage.setItem(k, v))"


def with_storage(page, items):
    page.evaluate(FILL_STORAGE, {key: json.dumps(value) for key, value in items.items()})
    page.reload()
    page.locator("main > section:not([hidden])").wait_for()


def expect_the_game_in_progress(page):
    expect_digits(page, "3 2")
    expect_marks(page, 2, "1 4")
    press(page, "r")
    expect_digits(page, "3 2 . 1")
    press(page, "g")
    expect_digits(page, "3")
    press(page, "u u")
    expect_digits(page, "3 2")


def test_a_game_begun_from_a_grid_survives_a_reload_and_a_restart(visit, tmp_path):
    (grid := tmp_path / "grid.txt").write_text("3 {2,4} . .\n" + "....\n" * 3)
    with serving("example-4x4", "--grid", str(grid)) as first:
        page = visit(at=first)
        expect_digits(page, "3")
        expect_marks(page, 1, "2 4")
        press(page, "b > 2 > Shift+Digit1 Shift+Digit4 > 1 u")
        page.goto(first.address)  # The grid is not laid out again.
        expect_digits(page, "3 2")
        page.reload()
        expect_the_game_in_progress(page)
    with serving(port=first.port) as second:
        page.goto(second.address)
        expect_the_game_in_progress(page)


def test_version_1_of_the_storage_opens_whole(visit):
    page = visit()
    with_storage(page, VERSION_1)
    expect_the_game_in_progress(page)
    expect(page.locator("#timer")).to_contain_text("12:")
    expect(page.locator("html")).to_have_attribute("data-font", "large")
    button(page, "Menu").click()
    expect(page.get_by_role("radio", name="7")).to_be_checked()
    expect(page.get_by_label("Largest cage")).to_have_value("")  # Its 4 meant "as usual".
    button(page, "Load or paste").click()
    expect(page.locator("#paste-text")).to_have_value("a a b")
    button(page, "Draw").click()
    expect(page.locator("#draw .clue")).to_have_text(["3+"])


def expect_every_game_of_version_1(page):
    """Each is opened by a link in today's spelling, as the menu and the command would."""
    for saved in (value for key, value in EVERY_RULE.items() if key.startswith("kenmodel.game.")):
        puzzle = kenmodel.loads(json.dumps(saved["record"]))
        switch_to(page, puzzle)
        expect(page.locator("#title")).to_have_text(puzzle.title)
        digits = ["." if x["digit"] is None else str(x["digit"]) for x in saved["cells"]]
        expect_digits(page, " ".join(digits))
        if saved["won"]:
            expect(page.locator("#message")).to_contain_text("Solved in")
            continue
        expect_marks(page, saved["selected"], "1")
        button(page, "Undo").click()
        expect_marks(page, saved["selected"], "")


def test_version_1_holds_games_of_every_rule_and_every_setting(visit):
    page = visit()
    with_storage(page, EVERY_RULE)
    expect_every_game_of_version_1(page)
    for name, value in EVERY_RULE["kenmodel.settings"]["choices"].items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", str(value).lower())
    button(page, "Menu").click()
    expect(page.locator("#random [name=hidden]")).to_be_checked()
    chosen = page.evaluate("[...new FormData(document.getElementById('random'))]")
    assert all(entry in chosen for entry in EVERY_RULE["kenmodel.random"]["entries"])


def test_a_newer_or_damaged_save_is_left_alone(visit):
    page = visit()
    key = next(key for key in VERSION_1 if key.startswith("kenmodel.game."))
    newer = VERSION_1[key] | {"version": 2}
    with_storage(page, {key: newer, "kenmodel.game.x": VERSION_1[key] | {"cells": [7]}})
    button(page, "Collection").click()
    button(page, "A first KenKen").click()
    expect(page.get_by_role("alert")).to_contain_text("a newer kenmodel saved it")
    press(page, "3")
    page.reload()
    assert json.loads(page.evaluate("key => localStorage.getItem(key)", key)) == newer


def test_two_tabs_share_a_game_its_deletion_and_the_settings(visit):
    page = visit("example-4x4", fresh=True)
    other = page.context.new_page()
    other.goto(page.url)
    expect_digits(other, "")
    press(page, "3")
    expect_digits(other, "3")
    button(page, "Combinations").click()
    expect(button(other, "Combinations")).to_have_attribute("aria-pressed", "true")
    button(other, "Mistakes").click()
    expect(button(page, "Mistakes")).to_have_attribute("aria-pressed", "false")
    expect(button(page, "Combinations")).to_have_attribute("aria-pressed", "true")
    button(page, "Menu").click()
    button(page, "Your games").click()
    expect(page.locator("#saved-games")).to_contain_text("1 of 16 cells")
    expect(page.locator("#saved-games .thumbnail svg")).to_be_visible()
    press(other, "> 2")
    expect(page.locator("#saved-games")).to_contain_text("2 of 16 cells")
    button(page, "Resume A first KenKen").click()
    expect_digits(page, "3 2")
    button(page, "Menu").click()
    button(page, "Delete A first KenKen").click()
    button(page, "Delete").click()
    expect(page.locator("#saved-games li")).to_have_count(0)
    for tab in page, other:
        expect(button(tab, "Game")).to_be_disabled()
    page.reload()
    expect(page.locator("#saved")).to_be_visible()
    page.go_back()
    page.go_back()
    expect(button(page, "Game")).to_be_disabled()
    assert page.evaluate("Object.keys(localStorage).filter((x) => x.includes('.game.'))") == []
    page.goto(page.url.partition("?")[0])
    expect(page.locator("#menu")).to_be_visible()
