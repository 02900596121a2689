"""What the page of 36c62ea stored. The file must never be made anew."""

import json
from pathlib import Path

from pages import button, expect, expect_digits, expect_marks, switch_to
from serving import PLAY, serving

import kenmodel

FILES = Path(__file__).parents[1] / "released" / "36c62ea" / "puzzles"
STORED = json.loads((FILES / "storage.json").read_text("utf-8"))


def test_games_of_further_rules_and_every_setting_open_whole(visit, monkeypatch):
    kenmodel.load_plugin(plugin := FILES / "plugin.py")
    command = PLAY.index("play")
    with_plugin = [*PLAY[:command], "--plugin", str(plugin), *PLAY[command:]]
    monkeypatch.setattr("serving.PLAY", with_plugin)
    with serving() as server:
        page = visit(at=server)
        fill = "x => Object.entries(x).forEach(([k, v]) => localStorage[k] = JSON.stringify(v))"
        page.evaluate(fill, STORED)
        page.reload()
        for name, value in STORED["kenmodel.settings"]["choices"].items():
            expect(page.locator("html")).to_have_attribute(f"data-{name}", str(value).lower())
        button(page, "Menu").click()
        expect(page.locator("#kinds").get_by_label("Skyscrapers")).to_be_checked()
        button(page, "Draw").click()
        expect(page.locator("#draw .clue")).to_have_text(["3+", "2×"])
        button(page, "Load or paste").click()
        expect(page.locator("#paste-text")).to_have_value(STORED["kenmodel.paste"]["text"])
        page.locator("#paste-earlier").click()
        expect(page.locator("#paste-text")).to_have_value("a a b")

        games = {key: value for key, value in STORED.items() if key.startswith("kenmodel.game.")}
        for key, saved in games.items():
            puzzle = kenmodel.loads(json.dumps(saved["record"]))
            assert kenmodel.loads(key.removeprefix("kenmodel.game.")) == puzzle
            switch_to(page, puzzle)
            expect(page.locator("#title")).to_have_text(
                puzzle.title or f"{puzzle.rows}×{puzzle.columns}"
            )
            expect_digits(page, " ".join(str(x["digit"] or ".") for x in saved["cells"]))
            marks = saved["cells"][saved["selected"]]["marks"]
            expect_marks(page, saved["selected"], " ".join(map(str, marks)))
