"""The game, in Chromium. The solution of example-4x4 is 3241 / 1324 / 4132 / 2413."""

import json
import re
from math import prod
from random import Random

import pytest
from pages import (
    button,
    cell,
    expect,
    expect_digits,
    expect_flagged,
    expect_marks,
    fill_grid,
    intercept,
    keys_for,
    press,
    puzzle_in_link,
    stop_clock,
    switch_to,
)

import kenmodel
from kenmodel import Cage, Puzzle
from kenmodel.testing import random_puzzle
from kenmodel.web.server.fields import described

SOLUTION = kenmodel.solve(kenmodel.load("example-4x4")).solution


def test_a_whole_game_by_keyboard(visit):
    page = visit(reduced_motion="no-preference")
    page.get_by_role("radio", name="5", exact=True).focus()
    press(page, "< Tab > Tab Tab Enter")  # A 4×4, medium.
    expect(page.locator("#title")).to_contain_text("4×4 medium")
    puzzle = puzzle_in_link(page)
    press(page, keys_for(kenmodel.solve(puzzle).solution))
    expect(page.get_by_role("dialog", name="Solved!")).to_contain_text("with no help")
    press(page, "Enter")  # Play another.
    expect_digits(page, "")
    expect(page.locator("#title")).to_contain_text("4×4 medium")


def test_a_whole_game_by_touch_on_a_phone(visit):
    page = visit(phone=True)
    button(page, "Collection").tap()
    button(page, "A first KenKen").tap()
    for number, digit in enumerate(digit for row in SOLUTION for digit in row):
        for target in cell(page, number), page.locator("#keypad").get_by_text(str(digit)):
            target.tap(force=number > 0)  # To wait for a still page takes several frames.
    button(page, "See the board").tap()
    expect(page.locator("#message")).to_contain_text("Solved in")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    button(page, "Erase").tap()
    expect(cell(page, 15).locator(".digit")).to_have_text("3")  # A won game stays won.
    button(page, "Menu").tap()
    expect(button(page, "A first KenKen, solved")).to_be_visible()


def test_marks_undo_bookmark_and_clear(play):
    page = play("example-4x4")
    press(page, "Shift+Digit4")
    place = cell(page, 0).locator(".marks span").bounding_box()
    button(page, "Pencil").click()
    press(page, "1 2 2 p")
    expect_marks(page, 0, "1 4")
    assert cell(page, 0).locator(".marks span").last.bounding_box() == place
    button(page, "Fill marks").click()
    expect_marks(page, 0, "1 4")
    expect_marks(page, 5, "1 2 3 4")
    press(page, "> 4 Shift+Digit1")
    expect(page.locator("#message")).to_contain_text("That cell has a digit")
    expect_digits(page, ". 4")
    expect_marks(page, 0, "1")
    expect_marks(page, 5, "1 2 3")
    expect_marks(page, 4, "1 2 3 4")
    button(page, "Undo").click()
    expect_marks(page, 0, "1 4")
    button(page, "Redo").click()
    expect_digits(page, ". 4")

    button(page, "Bookmark").click()
    press(page, "> 2 < Delete")
    expect_digits(page, ". . 2")
    button(page, "Go back").click()
    expect_digits(page, ". 4")
    expect_marks(page, 2, "1 2 3")

    button(page, "Clear").click()
    button(page, "Cancel").click()
    expect_digits(page, ". 4")
    button(page, "Clear").click()
    page.get_by_role("dialog").get_by_role("button", name="Clear").click()
    expect_digits(page, "")
    expect_marks(page, 0, "")
    press(page, "Control+z")
    expect_digits(page, ". 4")


def test_mistakes_and_combinations(play):
    page = play("example-4x4")
    press(page, "1")  # 9+ cannot hold a 1, and the 7+ below cannot do without one.
    expect_flagged(page, "faulty", [0, 1, 2, 4, 8, 12])
    expect(page.locator("#cage")).to_contain_text("can no longer make its target")
    press(page, "3 _ 3")
    expect_flagged(page, "wrong", [0, 4])
    expect(cell(page, 12)).to_have_class(re.compile("faulty"))
    expect(cell(page, 4)).to_have_attribute("aria-label", re.compile("^row 2, column 1: 3, wrong"))
    button(page, "Mistakes").click()
    expect_flagged(page, "faulty", [])

    press(page, "Delete > > >")
    button(page, "Combinations").click()
    expect(page.locator("#cage span.combination")).to_have_text(["1 2 4"])
    press(page, "Home > 1")
    expect(page.locator("#cage s.combination")).to_have_text(["2 3, ruled out"])


def test_right_so_far_rewinds_to_before_the_first_wrong_entry(play):
    page = play("example-4x4")
    press(page, "3 > 2")
    button(page, "Right so far?").click()
    expect(page.locator("#message")).to_have_text("Right so far, with 14 cells to go.")
    press(page, "> 1 > 4 < 4 _ 2 c")  # The first slip is put right, but the second remains.
    expect(page.locator("#message")).to_contain_text("1 entry is wrong.")
    button(page, "Show it").click()
    expect(page.locator("#message")).to_contain_text("Wrong: row 1, column 4.")
    press(page, "_ Enter")  # From the board too.
    expect(page.locator("#message")).to_contain_text("Went back 4 moves. Right so far")
    expect_digits(page, "3 2")
    expect(cell(page, 2)).to_be_focused()

    press(page, "Shift+Digit1 > 2 c Enter")  # A wrong mark, and then a wrong entry.
    expect(page.locator("#message")).to_contain_text(
        "Went back 1 move. No entry is wrong, but the marks of 1 cell leave out the right digit."
    )
    press(page, "Enter c")
    expect(page.locator("#message")).to_contain_text("Right so far")


def test_combinations_count_as_help_or_say_why_there_are_none(play):
    page = play("example-futoshiki")
    press(page, "o")
    expect(page.locator("#cage")).to_contain_text("This puzzle has no cages")
    fill_grid(page, kenmodel.solve(kenmodel.load("example-futoshiki")).solution)
    expect(page.get_by_role("dialog")).to_contain_text("with no help")
    page = play("example-4x4")
    press(page, "o o c")
    fill_grid(page, SOLUTION)
    expect(page.get_by_role("dialog")).to_contain_text("check and the list of combinations")


def test_peek_explain_and_solution_leave_the_board_alone(visit):
    page = visit("example-4x4", fresh=True)
    stop_clock(page)
    button(page, "Peek").click()
    expect_digits(page, "3")
    page.clock.run_for(1900)
    expect_digits(page, "3")
    page.clock.run_for(200)
    expect_digits(page, "")

    button(page, "Explain").click()
    button(page, "Show me").click()
    expect(page.locator("#message")).to_contain_text("r3c3")
    expect_flagged(page, "target", [10])
    button(page, "Enter it").click()

    button(page, "Solution").click()
    expect_digits(page, " ".join(str(x) for row in SOLUTION for x in row), "The solution")
    expect_digits(page, ". " * 10 + "3")
    mine, answer = (page.locator("#stage .sheet").nth(i).bounding_box() for i in (0, 1))
    assert answer["x"] > mine["x"] + mine["width"] and answer["y"] == mine["y"]
    button(page, "Solution").click()
    expect(page.locator("#stage .sheet")).to_have_count(1)


def test_the_timer_stops_in_the_menu(visit):
    page = visit(fresh=True)
    stop_clock(page)
    page.reload()
    button(page, "New game").click()
    expect(page.locator("#timer")).to_be_visible()
    page.clock.run_for(3600)
    button(page, "Menu").click()
    page.clock.run_for(5000)
    button(page, "Game").click()
    page.clock.run_for(250)
    expect(page.locator("#timer")).to_have_text("0:03")


def test_a_win_is_not_celebrated_over_the_next_game(visit):
    page = visit("example-4x4", fresh=True)
    stop_clock(page)
    fill_grid(page, SOLUTION)
    switch_to(page, second := kenmodel.load("3x3-easy-1"))
    expect(page.locator("#title")).to_have_text(second.title)
    page.clock.run_for(1000)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_settings_change_the_look_and_are_kept(visit):
    page = visit("example-4x4")

    def style(selector, name):
        return page.locator(selector).first.evaluate(f"x => getComputedStyle(x).{name}")

    light, plain = style("body", "backgroundColor"), style("#stage .cell", "backgroundColor")
    button(page, "Settings").click()
    sizes = []
    for name in "Small", "Medium", "Large", "Huge":
        page.get_by_role("radio", name=name).check()
        sizes.append(float(style("#stage .clue", "fontSize").removesuffix("px")))
    assert sizes == sorted(set(sizes))
    page.get_by_label("Cages in colour").check()
    assert style("#stage .cell", "backgroundColor") != plain
    page.get_by_role("radio", name="Dark").check()
    for name in "Tidy pencil marks", "Show the timer":
        page.get_by_label(name).uncheck()
    page.reload()
    expect(cell(page, 0)).to_be_focused()
    assert style("body", "backgroundColor") != light
    expect(page.locator("#timer")).to_be_hidden()
    press(page, "f 3")
    expect_marks(page, 1, "1 2 3 4")


def test_digits_of_several_keys(visit):
    digits = [-12, -1, 1, 12]
    page = visit(
        Puzzle(1, 4, [Cage("+", 0, [(1, 1), (1, 2), (1, 3), (1, 4)])], digits=digits), fresh=True
    )
    stop_clock(page)  # Or a busy machine could pause for too long between the keys of a digit.
    press(page, "1 2 > - 1 2 > - 1 > Shift+Digit1 Shift+Digit2")
    expect_digits(page, "12 −12 −1")
    expect_marks(page, 3, "12")
    press(page, "u u u")
    expect_digits(page, "12")


def test_any_valid_grid_wins_an_ambiguous_puzzle(play):
    puzzle = Puzzle(2, 2, [Cage("+", 6, [(1, 1), (1, 2), (2, 1), (2, 2)])])
    for grid in kenmodel.solve(puzzle, limit=None).solutions:
        page = play(puzzle)
        expect(page.locator("#message")).to_contain_text("Any of them wins")
        press(page, f"{grid[0][0]} > Shift+Digit{grid[0][0]} c")
        expect(page.locator("#message")).to_contain_text("Marks are judged only in a puzzle with")
        press(page, "< s")
        expect_digits(page, " ".join(str(x) for row in grid for x in row), "A solution")
        fill_grid(page, grid)
        expect(page.locator("#message")).to_contain_text("Solved in")


def test_a_late_verdict_leaves_a_message_alone(play):
    page, held = play("example-4x4"), []
    intercept(page, "check", lambda route: held.append(route))
    unsolvable = Puzzle(2, 2, [Cage("+", 7, [(1, 1), (1, 2), (2, 1), (2, 2)])], title="Late")
    with page.expect_request("**/api/check"):
        switch_to(page, unsolvable)
    button(page, "Bookmark").click()
    with page.expect_request_finished(lambda request: request.url.endswith("/api/check")):
        held[-1].continue_()
    button(page, "Mistakes").hover()  # A turn of the page's loop, for the answer to be shown.
    expect(page.locator("#message")).to_contain_text("Bookmarked")


def test_a_huge_target_is_exact(visit):
    digits = [*range(969, 1001)]
    cells = [(1, column) for column in range(1, 33)]
    target = prod(digits)
    page = visit(fresh=True)
    stop_clock(page)
    for clue, verdict in (target + 1, "something is wrong"), (target, "Solved in"):
        givens = dict(zip(cells[1:], digits[1:], strict=True))
        switch_to(page, Puzzle(1, 32, [Cage("x", clue, cells)], digits=digits, givens=givens))
        expect(page.locator("#stage .clue")).to_have_text(f"{clue}×")
        expect(page.locator("#message")).to_contain_text("" if clue == target else "no solution")
        press(page, "9 6 9")
        expect(page.locator("#message")).to_contain_text(verdict)


@pytest.mark.parametrize(
    ("name", "drawn", "rule"),
    [
        ("twins", "[aria-label='Your board, twin']", "both layouts have the same solution"),
        ("killer", ".walls .cage", "No digit repeats in a cage"),
        ("futoshiki", ".walls .sign", "points at the smaller"),
        ("calcudoku", ".clue:text-is('2mod')", "Digits: 0 to 5"),
    ],
)
def test_variants_are_drawn_and_can_be_won(play, name, drawn, rule):
    page = play(f"example-{name}")
    expect(page.locator(f"#stage {drawn}").first).to_be_attached()
    expect(page.locator("#rules")).to_contain_text(rule)
    fill_grid(page, kenmodel.solve(kenmodel.load(f"example-{name}")).solution)
    expect(page.locator("#message")).to_contain_text("Solved in")


def test_rules_that_walls_cannot_show_are_written_out(play):
    page = play(
        Puzzle(
            3,
            3,
            [Cage("x", 10**30, [(1, 1), (3, 3)])],
            uncaged=[(1, 2), (1, 3), (2, 1), (2, 2), (2, 3), (3, 1), (3, 2)],
            regions=[[(1, 2), (2, 1)], [(1, 2), (3, 1)]],
            less_than=[((1, 3), (3, 1))],
            diagonals=True,
        )
    )
    expect(page.locator("#stage .clue")).to_have_text(["#1 (A)", "(A)"])
    expect(cell(page, 1).locator(".tag")).to_have_text("ab")
    expect(page.locator("#stage .dashed").first).to_be_attached()
    for text in f"#1 is {10**30}×", "Row 1, column 3 is less than row 3, column 1.":
        expect(page.locator("#rules")).to_contain_text(text)
    expect(page.locator("#message")).to_contain_text("no solution")


def test_the_page_agrees_with_verify_on_which_cells_see_each_other(play):
    def repeat_is_forbidden(puzzle, *cells):
        grid = puzzle.grid([puzzle.digits[0] if x in cells else None for x in puzzle.cells])
        return any("more than once" in fault.text for fault in kenmodel.verify(puzzle, grid))

    puzzles = [random_puzzle(Random(seed), max_size=5) for seed in range(60)]
    script = """async (described) => {
      const { Puzzle } = await import("/scripts/puzzle.js");
      const puzzles = JSON.parse(described).map((each) => new Puzzle(each));
      return puzzles.map((x) => x.cells.map((a) => x.cells.filter((b) => x.peers(a).has(b))));
    }"""
    assert play("example-4x4").evaluate(script, json.dumps([*map(described, puzzles)])) == [
        [[i for i, b in enumerate(x.cells) if repeat_is_forbidden(x, a, b)] for a in x.cells]
        for x in puzzles
    ]
