"""Moves need no server, and what does need one says when it is gone."""

import json
from random import Random

from pages import button, expect, expect_flagged, fill_grid, intercept, press, stop_clock

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.testing import random_puzzle
from kenmodel.web.server.assistance import combinations, judge
from kenmodel.web.server.fields import described

SOLUTION = kenmodel.solve(kenmodel.load("example-4x4")).solution
JUDGE = """async (cases) => {
  const { Puzzle } = await import("/scripts/puzzle.js");
  const { combinationsOf, mistakesIn } = await import("/scripts/game/lookup.js");
  return JSON.parse(cases).map(([described, grid]) => {
    const [puzzle, digits] = [new Puzzle(described), grid.flat()];
    const cage = puzzle.rules.find(({ kind }) => kind === "cage");
    const mistakes = mistakesIn(puzzle, digits).map(({ cells }) => cells.map(puzzle.place));
    return [mistakes, cage ? combinationsOf(puzzle, cage, digits).possible : []];
  });
}"""


def test_the_pack_judges_as_the_rules_do(play):
    cases = []
    for seed in range(300):
        random = Random(seed)
        puzzle = random_puzzle(random, max_size=4)
        if seed % 10 == 0:
            puzzle = kenmodel.generate(4, kind=["skyscrapers", "kropki"][seed % 20 > 0], seed=seed)
        share, entries = random.random(), dict(puzzle.givens)
        for cell in puzzle.cells:
            trial = {cell: random.choice(puzzle.digits)} | entries
            broken = kenmodel.verify(puzzle, puzzle.grid([*map(trial.get, puzzle.cells)]))
            # A rule with a repeat inside it is not judged further, so most grids have none.
            if random.random() < share and not any("more than once" in x.text for x in broken):
                entries = trial
        record = described(puzzle)
        if all(rule.get("table", 0) is not None for rule in record["pack"]["rules"]):
            cases.append((puzzle, record, puzzle.grid([*map(entries.get, puzzle.cells)])))
    verdicts = play("example-4x4").evaluate(JUDGE, json.dumps([case[1:] for case in cases]))
    assert len(cases) > 250 and sum(bool(mistakes) for mistakes, _ in verdicts) > 100
    for (puzzle, _, grid), (mistakes, possible) in zip(cases, verdicts, strict=True):
        expected = judge(puzzle=puzzle, grid=grid)["mistakes"]
        if any("more than once" in each["text"] for each in expected):
            assert mistakes
            continue
        assert sorted(mistakes) == sorted([[*map(list, each["cells"])] for each in expected])
        if puzzle.cages:
            listed = combinations(puzzle=puzzle, grid=grid, cell=puzzle.cages[0].cells[0])
            assert sorted(map(tuple, possible)) == listed["cages"][0]["possible"]


def test_a_whole_game_makes_no_request(play):
    page, asked = play("example-4x4"), []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    press(page, "o 1")
    expect(page.locator("#cage .fault")).to_contain_text("no way to fill it has 1 there")
    press(page, "3 > 4 > 2")
    expect(page.locator("#cage span.combination")).to_have_text(["2 3 4"])
    press(page, "1")
    expect(page.locator("#cage")).to_contain_text("holds 3, 4 and 1, which do not make 9.")
    press(page, "c")
    expect(page.locator("#message")).to_contain_text("2 entries are wrong")
    press(page, "Home")
    fill_grid(page, SOLUTION)
    expect(page.get_by_role("dialog", name="Solved!")).to_be_visible()
    expect_flagged(page, "faulty", [])
    assert asked == []


def test_a_hint_says_when_the_server_is_gone_and_when_it_is_back(visit):
    page = visit("example-4x4")
    intercept(page, "*", lambda route: route.abort())
    press(page, "h")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/*")
    expect(page.locator("#message")).to_have_text("The server is back.")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_hung_request_can_be_cancelled_and_times_out(visit):
    page = visit("example-4x4", fresh=True)
    intercept(page, "hint", lambda route: None)
    page.clock.install()
    press(page, "h")
    button(page, "Cancel").click()
    expect(page.locator("#message")).to_be_empty()
    press(page, "h")
    expect(page.locator("#message")).to_contain_text("Thinking…")
    page.clock.fast_forward(21_000)
    expect(page.locator("#message")).to_contain_text("took too long")
    intercept(page, "start", lambda route: None)
    press(page, "h")
    expect(page.locator("#message")).to_contain_text("cannot be reached")


def test_the_clock_waits_with_a_win_that_only_the_server_can_judge(visit):
    cells = [(r, c) for r in range(1, 6) for c in range(1, 6)]
    puzzle = Puzzle(5, 5, [Cage("+", 75, cells)])
    page = visit(puzzle, fresh=True)
    stop_clock(page)
    intercept(page, "*", lambda route: route.abort())
    fill_grid(page, kenmodel.solve(puzzle).solution[::-1])
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    shown = page.locator("#timer").inner_text()
    page.clock.run_for(3000)
    page.unroute("**/api/*")
    page.clock.resume()
    expect(page.locator("#message")).to_contain_text(f"Solved in {shown}")
