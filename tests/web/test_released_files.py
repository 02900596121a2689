"""One-file games that release 36c62ea wrote, and what they kept in the browser."""

import json
from pathlib import Path

import pytest
from game_files import contents_of
from pages import expect, expect_digits, expect_marks, fill_grid, press

import kenmodel

FILES = Path(__file__).parents[1] / "released" / "36c62ea" / "game"
FILL_STORAGE = "items => Object.entries(items).forEach(([k, v]) => localStorage.setItem(k, v))"


@pytest.mark.parametrize(
    ("name", "digits"), [("daily.html", "2 . {}"), ("contest.html", "1 . {} . . . . . . . . . . 2")]
)
def test_a_game_goes_on_when_its_file_is_written_again(visit, tmp_path, name, digits):
    then = contents_of(FILES / name)
    puzzles = [kenmodel.loads(game["text"]) for game in then["games"]]
    assert puzzles == [kenmodel.loads(json.dumps(game["record"])) for game in then["games"]]
    kenmodel.render(puzzles, tmp_path / name, helps=then["helps"])
    page = visit(file=tmp_path / name, fresh=True)
    # After the page has left, since it saves its own game as it goes.
    page.add_init_script(
        f"localStorage.clear(); ({FILL_STORAGE})({(FILES / 'storage.json').read_text('utf-8')})"
    )
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect_digits(page, digits.format("."))
    expect_marks(page, 1, "1 3")
    press(page, "r")
    expect_digits(page, digits.format(4))
    press(page, "u u u u Home")
    fill_grid(page, kenmodel.solve(puzzles[0]).solution)
    expect(page.locator("#message")).to_contain_text("Solved in")


@pytest.mark.parametrize("advantage", [{"won": True}, {"helps": 1}])
def test_a_contest_takes_no_old_game_that_was_won_or_helped(visit, tmp_path, advantage):
    puzzle = kenmodel.loads(contents_of(FILES / "contest.html")["games"][0]["text"])
    kenmodel.render(puzzle, tmp_path / "contest.html", helps=False)
    items = json.loads((FILES / "storage.json").read_text("utf-8"))
    for key in [key for key in items if "game." in key]:
        items[key] = json.dumps(json.loads(items[key]) | advantage)
    page = visit(file=tmp_path / "contest.html", fresh=True)
    page.add_init_script(f"localStorage.clear(); ({FILL_STORAGE})({json.dumps(items)})")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect_digits(page, "1 . . . . . . . . . . . . 2")  # Its givens.
    expect_marks(page, 1, "")
