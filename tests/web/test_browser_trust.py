"""A player's work is never lost, and the page says what is true."""

import re

from pages import button, cell, expect, expect_marks, fill_grid, intercept, press

import kenmodel

SOLUTION = kenmodel.solve(kenmodel.load("example-4x4")).solution


def test_a_file_or_a_drawing_does_not_destroy_typed_text(visit):
    page = visit()
    button(page, "Load or paste").click()
    page.locator("#paste-text").fill("half typed")
    twelve = "".join(
        kenmodel.dumps(x, "keen") for x in kenmodel.generate_all(4, count=12, seed=1)
    ).encode()
    file = {"name": "week.txt", "mimeType": "text/plain", "buffer": twelve}
    page.get_by_label("From a file").set_input_files(file)
    expect(page.locator("#paste-count")).to_contain_text("of 12")
    page.get_by_label("Which puzzle").fill("99")
    expect(page.locator("#paste-status")).to_contain_text("There is no puzzle 99")
    expect(button(page, "Play")).to_be_disabled()
    page.reload()
    button(page, "Bring back the earlier text").click()
    expect(page.locator("#paste-text")).to_have_value("half typed")


def test_draw_keeps_what_is_typed_until_it_is_typed_over(visit):
    page = visit()
    button(page, "Draw").click()
    page.locator("#draw-size").fill("4")
    cell(page, 14, "#draw").drag_to(cell(page, 15, "#draw"))
    page.keyboard.type("12")
    press(page, "^ _ x")
    expect(page.locator("#draw .clue")).to_have_text(["12×"])
    for size, clues in ("3", []), ("4", ["12×"]):
        page.locator("#draw-size").fill(size)
        expect(page.locator("#draw .clue")).to_have_text(clues)
    cell(page, 15, "#draw").click()
    for keys, clue in ("5 + 1 7 -", "17−"), ("/", "17÷"), ("3 Enter 4 m o d", "4mod"):
        press(page, keys)
        expect(page.locator("#draw .clue")).to_have_text([clue])
    page.locator("#draw-clue").click()
    press(page, "8 +")
    expect(page.locator("#draw .clue")).to_have_text(["8+"])


def test_clearing_a_solved_game_warns_and_hides_the_solution(play):
    page = play("example-4x4")
    fill_grid(page, SOLUTION)
    button(page, "See the board").click()
    button(page, "Solution").click()
    button(page, "Clear").click()
    expect(page.get_by_role("dialog")).to_contain_text("deletes your record")
    page.get_by_role("dialog").get_by_role("button", name="Clear").click()
    expect(page.locator("#stage .sheet")).to_have_count(1)


def test_an_abandoned_random_game_never_arrives(visit):
    page = visit()
    intercept(page, "generate", lambda route: None)
    for abandon in lambda: press(page, "Escape"), button(page, "Load or paste").click:
        with page.expect_request("**/api/generate"):
            button(page, "New game").click()
        with page.expect_event("requestfailed", lambda asked: asked.url.endswith("/generate")):
            abandon()


def test_agreement_takes_two(visit):
    page = visit("example-4x4")
    results = [
        {"backend": name, "count": 0, "exhausted": False, "stats": {"seconds": 1}}
        for name in ["first", "second"]
    ]
    answer = {"agree": True, "faults": [], "results": results}
    intercept(page, "compare", lambda route: route.fulfill(json=answer))
    button(page, "Laboratory").click()
    for count, verdict in enumerate(["No backend answered", "Only first answered"]):
        results[0]["count"] = count
        button(page, "Compare").click()
        expect(page.locator("#compare-status")).to_contain_text(verdict)


def test_options_that_matter_are_never_folded_away(visit):
    page = visit()
    summary = page.get_by_text("Cages, operations and variants")
    summary.click()
    page.get_by_label("Largest cage").fill("99")
    summary.click()
    button(page, "New game").click()
    expect(page.get_by_label("Largest cage")).to_be_visible()
    page.get_by_label("Largest cage").fill("3")
    button(page, "New game").click()
    expect(page.locator("#title")).to_have_text("5×5 easy")
    page.reload()
    button(page, "Menu").click()
    expect(page.get_by_label("Largest cage")).to_be_visible()
    button(page, "Reset these options").click()
    expect(page.get_by_label("Largest cage")).to_have_value("")


def test_space_switches_pencil_unless_a_button_was_tabbed_to(play):
    page = play("example-4x4")
    page.locator("#keypad").get_by_text("3").click()
    press(page, "Space > 1")
    expect_marks(page, 1, "1")
    press(page, "Tab Space")  # The keypad's 1.
    expect_marks(page, 1, "")


def test_reload_and_back_keep_the_tab(visit):
    page = visit("example-4x4")
    for name in "Laboratory", "Menu", "Draw":
        button(page, name).click()
    page.reload()
    expect(page.locator("#draw")).to_be_visible()
    for shown in "random", "laboratory", "game":
        page.go_back()
        expect(page.locator(f"#{shown}")).to_be_visible()
    button(page, "Share or print").click()
    page.go_forward()
    expect(page.locator("#sharing")).to_be_hidden()


def test_a_print_has_the_board_alone_in_black_on_white(visit):
    page = visit("example-4x4", color_scheme="dark")
    for name in "Menu", "Draw", "Collection", "A large KenKen":
        button(page, name).click()
    expect(page.locator("#title")).to_have_text("A large KenKen")
    page.evaluate("() => { print = () => (document.title = 'printed'); }")
    button(page, "Share or print").click()
    button(page, "Print").click()
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator("#stage .heavy")).to_have_css("stroke", "rgb(31, 36, 45)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".sheet:visible")).to_have_count(1)
    for landscape in False, True:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(landscape=landscape))) == 1
