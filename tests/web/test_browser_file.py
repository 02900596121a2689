"""The game in one file, with no server."""

import json
import re
from dataclasses import replace
from hashlib import sha256
from html import escape
from random import Random

import pytest
from game_files import contents_of
from pages import button, cell, expect, expect_digits, expect_marks, fill_grid, press

import kenmodel
from kenmodel import Cage, Puzzle

SMALL, SECOND = kenmodel.load("example-4x4"), kenmodel.load("3x3-easy-1")
MARKUP = "</script><img src=x onerror=alert(1)> &amp;"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "daily.html"


def test_many_puzzles_are_played_and_saved_from_disk(visit, file):
    kenmodel.render([replace(SMALL, title=MARKUP), SECOND], file, title=MARKUP)
    page = visit(file=file)
    expect(page).to_have_title(MARKUP)
    expect(page.locator("#title")).to_have_text(MARKUP)
    press(page, "1")
    expect(page.locator("#cage .fault")).to_be_visible()
    press(page, "u Shift+Digit2")
    page.reload()
    expect_marks(page, 0, "2")
    fill_grid(page, kenmodel.solve(SMALL).solution)
    button(page, "Play another").click()
    expect(page.locator("#title")).to_have_text(SECOND.title)
    expect(page.get_by_role("option").first).to_have_text(f"1. {MARKUP} ✓")
    page.evaluate("() => { print = () => (document.title = 'printed'); }")
    button(page, "Print").click()
    expect(page).to_have_title("printed")


def test_each_file_has_a_game_of_its_own_wherever_it_goes(visit, file):
    def opens_with(digits, path, **options):
        kenmodel.render(SMALL, path, **options)
        page.goto(path.as_uri())
        expect_digits(page, digits)

    kenmodel.render(SMALL, file)
    page = visit(file=file)
    press(page, "3")
    opens_with("", file.with_name("contest.html"), helps=False)
    press(page, "1")
    opens_with("", file.with_name("monday.html"), title="Monday")
    opens_with("3", file.with_name("moved.html"))
    opens_with("3", file, title="Written again")
    opens_with("1", file.with_name("contest.html"), helps=False)


STORED_HINTS = """async (given) => {
  const { Puzzle } = await import("/scripts/puzzle.js");
  const { Game } = await import("/scripts/game/game.js");
  const { storedHint } = await import("/scripts/game/stored-hints.js");
  const [record, positions] = JSON.parse(given);
  return JSON.stringify(positions.map((position) => {
    const game = new Game(new Puzzle(record));
    game.layOut(position);
    const empty = game.puzzle.cells.filter((cell) => game.digits[cell] === null);
    return storedHint(game, empty.at(-1)).steps;
  }));
}"""


def test_stored_hints_give_no_filled_cell_any_candidates(play, file):
    puzzle, random = kenmodel.load("6x6-extreme-1"), Random(1)
    answer = dict(zip(puzzle.cells, sum(kenmodel.solve(puzzle).solution, ()), strict=True))
    boards = [random.sample(puzzle.cells, random.randint(2, 12)) for _ in range(30)]
    positions = [[{"cell": x, "digit": answer[x], "marks": []} for x in cells] for cells in boards]
    kenmodel.render(puzzle, file)
    given = json.dumps([contents_of(file)["games"][0], positions])
    hints = json.loads(play(SMALL).evaluate(STORED_HINTS, given))
    for filled, steps in zip(boards, hints, strict=True):
        assert steps[-1]["placed"]
        assert all(answer[r, c] != digit for step in steps for r, c, digit in step["removed"])
        names = "|".join(f"r{r}c{c}" for r, c in filled)
        for step in [part for whole in steps for part in (*whole["case"], whole)]:
            assert not {(r, c) for r, c, _ in step["removed"] + step["placed"]} & {*filled}
            listing = rf"(?<! at) ({names}) (\(\d+(,| or| to)|cannot be|must be)"
            assert "rules out your" in step["text"] or not re.search(listing, step["text"])
    assert any("rules out your" in step["text"] for steps in hints for step in steps)


@pytest.mark.parametrize("name", ["4x4-extreme-1", "example-futoshiki"])
def test_hints_lead_from_any_position_to_the_end(visit, file, name):
    puzzle, random = kenmodel.load(name), Random(1)
    solution = kenmodel.solve(puzzle).solution
    grid = [[x if random.random() < 0.2 else None for x in row] for row in solution]
    kenmodel.render(puzzle, file, grid=grid)
    page = visit(file=file)
    follow = """() => {
      const offers = [...document.querySelectorAll("#message [aria-disabled=false]")];
      (offers.at(-1) ?? document.getElementById("explain")).click();
      return document.querySelector(".won");
    }"""
    page.evaluate("document.body.style.display = 'none'")  # Layout would take most of the time.
    page.wait_for_function(follow, polling=1)
    expect_digits(page, " ".join(str(x) for row in solution for x in row))


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts allow-modals"'])
def test_it_works_in_a_frame(shared_page, file, sandbox):
    kenmodel.render(SMALL, file)
    page = shared_page("frame", False)
    page.set_content(
        f'<iframe {sandbox} width=900 height=600 srcdoc="{escape(file.read_text("utf-8"))}">'
    )
    frame = page.frame_locator("iframe")
    cell(frame, 0).click()
    press(page, "3")
    expect_digits(frame, "3")
    button(frame, "Clear").click()
    frame.get_by_role("dialog").get_by_role("button", name="Clear").click()
    expect_digits(frame, "")
    frame.locator("body").evaluate("x => { onbeforeprint = () => (x.title = 'printed'); }")
    button(frame, "Print").click()
    expect(frame.locator("body")).to_have_attribute("title", "printed")
    page.set_content("")


def test_a_publisher_leaves_the_helps_out(visit, file, run):
    assert run("render", "example-4x4", "-o", str(file), "--no-helps").code == 0
    page = visit(file=file)
    press(page, "1 > 1 h s v c o Home")
    expect(page.locator("#tools button")).to_have_count(7)
    expect(page.locator(".faulty, .noted, .peeked, .combination")).to_have_count(0)
    fill_grid(page, kenmodel.solve(SMALL).solution)
    expect(page.get_by_role("dialog", name="Solved!")).to_contain_text("with no help")
    expect(button(page, "Play another")).to_have_count(0)


def test_a_rule_too_large_to_list_is_judged_against_the_only_solution(visit, file):
    cells = [(r, c) for r in range(1, 6) for c in range(1, 6)]
    open_ended = Puzzle(5, 5, [Cage("+", 75, cells)])
    with pytest.warns(UserWarning), pytest.raises(kenmodel.Unsupported, match="too many ways"):
        kenmodel.render(open_ended, file)
    solution = kenmodel.solve(open_ended).solution
    givens = {(r, c): solution[r - 1][c - 1] for r, c in cells[1:]}
    kenmodel.render(replace(open_ended, givens=givens), file)
    page = visit(file=file)
    press(page, str(solution[0][0]))
    expect(page.locator("#message")).to_contain_text("Solved in")


def secret(*grids):
    class Secret(kenmodel.Rule):
        name = "secret"

        def holds(self, digits):
            return tuple(digits) in [sum(grid, ()) for grid in grids]

    return Puzzle(3, 3, rules=[Secret(Puzzle(3, 3).cells)], title="Ω")


ONE = ((1, 2, 3), (2, 3, 1), (3, 1, 2))
CONTESTS = {
    "a rule with one way": lambda: secret(ONE),
    "a rule with two ways": lambda: secret(ONE, ONE[::-1]),
    "rules too large to list": lambda: kenmodel.generate(8, "easy", kind="skyscrapers", seed=1),
    "a large cage": lambda: Puzzle(
        5, 5, [Cage("+", 75, Puzzle(5, 5).cells)], givens={(5, c): c for c in range(1, 6)}
    ),
}


@pytest.mark.filterwarnings("ignore:the answer is not unique")
@pytest.mark.parametrize("name", CONTESTS)
def test_a_contest_holds_only_digests_and_can_be_won(visit, file, name):
    puzzle = CONTESTS[name]()
    solutions = kenmodel.solve(puzzle, limit=None).solutions
    kenmodel.render(puzzle, file, helps=False)
    [game] = contents_of(file)["games"]
    assert len(game["pack"].pop("digests")) == len(solutions)
    assert game["pack"] == {"verdict": "ambiguous" if solutions[1:] else "unique", "solution": None}
    page = visit(file=file)
    fill_grid(page, [[1] * puzzle.columns] * puzzle.rows)
    expect(page.locator("#message")).to_contain_text("something is wrong")
    cell(page, 0).click()
    fill_grid(page, solutions[-1])
    expect(page.locator("#message")).to_contain_text("Solved in")


@pytest.mark.filterwarnings("ignore:the answer is not unique")
def test_a_contest_with_countless_solutions_is_judged_by_its_rules(visit, file):
    kenmodel.render(Puzzle(5, 5), file, helps=False)
    assert contents_of(file)["games"][0]["pack"]["solution"] is None
    page = visit(file=file)
    fill_grid(page, [[(r + c) % 5 + 1 for c in range(5)] for r in range(5)])
    expect(page.locator("#message")).to_contain_text("Solved in")


def test_the_pages_sha256_is_the_standard_one(play):
    texts = ["x" * length + "é" for length in range(130)]
    digests = "async x => x.map((await import('./scripts/game/sha256.js')).sha256)"
    assert play("example-4x4").evaluate(digests, texts) == [
        sha256(x.encode()).hexdigest() for x in texts
    ]


@pytest.mark.parametrize("name", ["9x9-extreme-1", "9x9-extreme-2", "example-killer"])
def test_the_file_is_small_and_repeatable(file, name):
    kenmodel.render(kenmodel.load(name), file)
    assert file.read_bytes() == kenmodel.picture(kenmodel.load(name), "html")
    assert file.stat().st_size < 300_000
