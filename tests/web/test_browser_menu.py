"""The menu and the laboratory, in Chromium."""

import re
from dataclasses import replace

from pages import (
    button,
    cell,
    downloaded,
    expect,
    expect_digits,
    expect_flagged,
    fill_grid,
    press,
    puzzle_in_link,
    switch_to,
)

import kenmodel

TYPED = "a a b\nc d b\nc d e\n\na 3+\nb 3x\nc 1-\nd 3/\ne 2\n"


def test_a_random_game_and_the_next_keep_to_their_options(visit):
    page = visit()
    page.get_by_role("radio", name="2", exact=True).check()
    expect(page.get_by_role("radio", name="Hard")).to_be_disabled()
    page.get_by_role("radio", name="6", exact=True).check()
    page.get_by_role("radio", name="Medium").check()
    page.get_by_role("radio", name="Sudoku").check()
    page.get_by_role("radio", name="4", exact=True).check()
    expect(page.get_by_role("radio", name="Medium")).to_be_disabled()
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    page.get_by_role("radio", name="KenKen").check()
    expect(page.get_by_role("radio", name="Medium")).to_be_enabled()
    page.get_by_role("radio", name="7").check()
    page.get_by_text("Cages, operations and variants").click()
    page.get_by_label("Boxes").check()
    button(page, "New game").click()
    expect(page.locator("#random-status")).to_contain_text("No box has 7 cells")
    page.get_by_role("radio", name="6", exact=True).check()
    page.get_by_label("Largest cage").fill("4")
    page.locator("select[name=digits]").select_option("From 0")
    for name in "minus", "divide":
        page.locator("#operations").get_by_label(name).uncheck()
    with page.expect_request("**/api/generate") as first:
        button(page, "New game").click()
    assert first.value.post_data_json["max_cage"] == 4  # Some kinds and grades have another.
    puzzle = puzzle_in_link(page)
    assert (puzzle.digits, len(puzzle.regions)) == ((0, 1, 2, 3, 4, 5), 6)
    assert {cage.operation for cage in puzzle.cages} <= {"given", "add", "mul"}
    assert max(len(cage.cells) for cage in puzzle.cages) <= 4

    page.reload()
    expect(cell(page, 0)).to_be_focused()
    fill_grid(page, kenmodel.solve(puzzle).solution)
    with page.expect_request("**/api/generate") as second:
        button(page, "Play another").click()
    assert second.value.post_data_json == first.value.post_data_json
    assert puzzle_in_link(page) != puzzle

    # After a game that the form did not make comes one of its kind, and the form is left alone.
    switch_to(page, killer := kenmodel.load("example-killer"))
    expect(page.locator("#title")).to_have_text(killer.title)
    fill_grid(page, kenmodel.solve(killer).solution)
    button(page, "Play another").click()
    expect(page.locator("#title")).to_contain_text(re.compile(r"×.* killer"))
    button(page, "Menu").click()
    expect(page.get_by_label("Largest cage")).to_have_value("4")
    expect(page.locator("#random-changed")).to_have_text("(5 changed)")
    expect(page.locator("#kinds").get_by_label("KenKen")).to_be_checked()


def test_a_bad_paste_shows_its_line_and_a_good_one_plays(visit):
    page = visit()
    button(page, "Load or paste").click()
    box, status = page.locator("#paste-text"), page.locator("#paste-status")
    box.fill(TYPED.replace("3x", "3q"))
    expect(status).to_contain_text("Line 6: unknown operation 'q'")
    expect(page.locator("#paste-lines mark")).to_contain_text("6")
    expect(button(page, "Play")).to_be_disabled()
    button(page, "Go to the line").click()
    page.keyboard.type("b 6x")
    expect(status).to_contain_text("The puzzle has no solution.")
    expect(page.locator("#paste-preview .noted").first).to_be_visible()
    expect(status).to_contain_text("To mend it")
    box.fill(TYPED.replace("c d e", "c d a").replace("e 2", ""))
    expect(status).to_contain_text("3+ cage is in pieces, at row 1, column 1 and at row 3, col")
    expect(status).to_contain_text("mistyped letter?")
    expect(status).not_to_contain_text("To mend it")
    box.fill(kenmodel.dumps(kenmodel.loads(TYPED), "keen"))
    expect(status).to_contain_text("exactly one solution")
    button(page, "Play").click()
    assert puzzle_in_link(page) == kenmodel.loads(TYPED)


def test_a_mended_file_is_picked_again_and_one_of_many_as_notepad_saves_it(visit, tmp_path):
    page, path = visit(), tmp_path / "puzzle.txt"
    button(page, "Load or paste").click()
    for text, verdict in (TYPED.replace("3x", "3@"), "unknown operation"), (TYPED, "one solution"):
        path.write_text(text)
        with page.expect_file_chooser() as dialog:
            page.get_by_label("From a file").click()
        expect(page.get_by_label("From a file")).to_have_value("")
        dialog.value.set_files(path)
        expect(page.locator("#paste-status")).to_contain_text(verdict)
    text = f"{TYPED}\n" * 1199 + f"title: Zweiter Tag ü\n{TYPED.replace('3x', '3×')}"
    path.write_text(text, "utf-16", newline="\r\n")
    page.get_by_label("From a file").set_input_files(path.rename(tmp_path / "year.txt"))
    expect(page.locator("#paste-count")).to_have_text("of 1200")
    page.get_by_label("Which puzzle").fill("1200")
    button(page, "Play").click()
    expect(page.locator("#title")).to_have_text("Zweiter Tag ü")


def test_drawing_a_puzzle_and_saving_it(visit):
    page = visit()
    button(page, "Draw").click()
    status = page.locator("#draw-status")
    page.locator("#draw-size").fill("3")
    press(page, "Tab")
    for first, last, clue in (0, 1, "3+"), (2, 5, "3x"), (3, 6, "9-"):
        cell(page, first, "#draw").drag_to(cell(page, last, "#draw"))
        page.keyboard.type(clue)
    expect(status).to_contain_text("3 cells have no clue yet. The puzzle has no solution.")
    expect_flagged(page, "noted", [3, 6], "#draw")
    page.locator("#draw-clue").fill("1")
    expect(status).to_contain_text("no operation")
    expect_flagged(page, "faulty", [3, 6], "#draw")
    button(page, "minus").click()
    cell(page, 4, "#draw").click()
    press(page, "Shift+ArrowDown 3 / > 2 Delete Control+z")
    expect(status).to_have_text("The puzzle is sound: it has exactly one solution.")

    page.reload()
    button(page, "Draw").click()
    button(page, "Save or print").click()
    page.get_by_label("Format", exact=False).last.select_option("tuples")
    name, content = downloaded(page, button(page, "Save"))
    assert (name, content.decode()) == ("3x3.txt", kenmodel.dumps(kenmodel.loads(TYPED), "tuples"))
    page.locator("#sharing-format").select_option("pdf")
    assert downloaded(page, button(page, "Save"))[1].startswith(b"%PDF")
    press(page, "Escape")
    button(page, "Remove cage").click()
    expect(status).to_contain_text("2 cells have no clue yet.")
    button(page, "Start again").click()
    button(page, "Remove").click()
    expect(page.locator("#draw .clue")).to_have_count(0)
    button(page, "Undo").click()
    button(page, "Edit as text").click()
    expect(page.locator("#paste-preview .clue")).to_have_text(["3×", "1−", "3÷", "2"])


def test_drawing_by_touch(visit):
    page = visit(phone=True)
    button(page, "Draw").tap()
    touch = page.context.new_cdp_session(page)
    for kind, number in ("touchStart", 0), ("touchMove", 2), ("touchMove", 8):
        box = cell(page, number, "#draw").bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        expect(cell(page, number, "#draw")).to_have_attribute("aria-selected", "true")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("#draw-clue").fill("12")
    button(page, "plus").tap()
    button(page, "Play").tap()
    assert puzzle_in_link(page).cages == (kenmodel.Cage("+", 12, [(1, 1), (1, 2), (1, 3), (2, 3)]),)


def test_a_link_holds_the_puzzle_and_its_text_stays_text(visit):
    title = "<img src=x onerror=alert(1)> & </h2>"
    puzzle = replace(kenmodel.load("example-killer"), title=title, credit=title)
    page = visit(puzzle)
    button(page, "Share or print").click()
    link = page.get_by_label("A link that holds the puzzle").input_value()
    page.evaluate("localStorage.clear()")
    page.goto(re.sub(r"\?\d+", "", link))
    assert puzzle_in_link(page) == puzzle
    expect(page.locator("#title")).to_have_text(title)
    button(page, "Menu").click()
    button(page, "Your games").click()
    expect(page.locator("#saved-games b")).to_have_text(title)
    expect(page.locator("main img")).to_have_count(0)
    page.goto(page.url[:-20])
    expect(page.get_by_role("alert")).to_contain_text("The link’s puzzle cannot be opened")  # noqa: RUF001


def test_the_laboratory(visit):
    page = visit("example-4x4")
    button(page, "Laboratory").click()
    status = page.locator("#trace-status")
    page.get_by_label("Algorithm").select_option("bt")
    button(page, "Step").click()
    expect(status).to_have_text(re.compile(r"Step 1 of \d+: assign r1c1 = 1"))
    expect_digits(page, "1", "The search")
    button(page, "Back").click()
    expect_digits(page, "", "The search")
    page.get_by_label("Speed").fill("9")
    button(page, "Run").click()
    expect(status).to_have_text("The search has found a solution.")
    result = kenmodel.solve(kenmodel.load("example-4x4"), "csp:bt")
    expect_digits(page, " ".join(str(x) for row in result.solution for x in row), "The search")
    counts = [f"{result.stats[name]} {name}" for name in ("assignments", "backtracks")]
    expect(page.locator("#trace-counts div")).to_contain_text(counts)

    page.get_by_label("Variables").select_option("cages")
    page.get_by_label("Algorithm").select_option(label="Min-conflicts")
    button(page, "Run").click()
    expect(status).to_have_text("The search has found a solution.")

    page.get_by_label("Seconds for each").fill("10")
    button(page, "Compare").click()
    expect(page.locator("#compare-status")).to_have_text("The backends agree.")
    expect(page.get_by_role("row", name=re.compile("^cpsat"))).to_contain_text("Exactly one")
    assert b"\np cnf " in downloaded(page, button(page, "Download CNF"))[1]
    assert b"\nENDATA" in downloaded(page, button(page, "Download MPS"))[1]


def test_a_kind_from_the_menu_is_drawn_from_its_scene(visit):
    page = visit()
    page.get_by_text("Cages, operations and variants").click()
    page.get_by_label("Largest cage").fill("99")  # It is dimmed for this kind, so it is no fault.
    page.locator("#kinds").get_by_label("Skyscrapers").check()
    button(page, "New game").click()
    puzzle = puzzle_in_link(page)
    expect(page.locator("#stage .label")).to_have_count(len(puzzle.rules))
    expect(page.locator("#rules")).to_contain_text("heights of skyscrapers")
    switch_to(page, kenmodel.Puzzle(2, 2, givens={(1, 2): 2}, title="Given"))
    expect(page.locator("#title")).to_have_text("Given")
    button(page, "Laboratory").click()
    expect_digits(page, ". 2", "The search")


def test_a_killer_is_drawn_with_its_boxes(visit):
    page = visit()
    button(page, "Draw").click()
    cell(page, 0, "#draw").click()
    press(page, "Shift+ArrowRight Shift+ArrowDown 6 +")
    page.get_by_label("Further rules").fill("boxes: 2x3\ndistinct-cages: yes")
    expect(page.locator("#draw .walls .cage")).to_be_attached()
    page.locator("#draw-play").click()
    puzzle = puzzle_in_link(page)
    assert (len(puzzle.regions), puzzle.distinct_cages, len(puzzle.cages)) == (6, True, 1)
