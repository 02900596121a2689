"""What the browser tests see and do on the page."""

from urllib.parse import urlencode

import pytest

import kenmodel

expect = pytest.importorskip("playwright.sync_api").expect


def cell(page, number, board="#stage"):
    """Cells count from 0 in reading order."""
    return page.locator(f'{board} [data-cell="{number}"]').first


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_digits(page, text, label="Your board"):
    """The board's first digits, with `.` for an empty cell."""
    wanted = ["" if word == "." else word for word in text.split()]
    digits = page.locator(f'[aria-label="{label}"] .digit')
    # Counting does not wait, so the right board must be there first.
    expect(digits.first).to_be_attached()
    expect(page.locator(f'[aria-label="{label}"] .digit:not(:empty)')).to_have_text(
        [word for word in wanted if word]
    )
    expect(digits).to_have_text(wanted + [""] * (digits.count() - len(wanted)))


def expect_marks(page, number, text):
    expect(cell(page, number).locator(".marks span")).to_have_text(text.split())


def expect_flagged(page, flag, numbers, board="#stage"):
    flagged = page.locator(f"{board} .cell.{flag}")
    expect(flagged).to_have_count(len(numbers))
    assert flagged.evaluate_all("cells => cells.map(x => +x.dataset.cell)") == list(numbers)


def press(page, keys):
    """Keys by name, with the arrows as > < ^ and _."""
    arrows = {">": "ArrowRight", "<": "ArrowLeft", "^": "ArrowUp", "_": "ArrowDown"}
    for key in keys.split():
        page.keyboard.press(arrows.get(key, key))


def keys_for(grid):
    """The keys that fill the board, from its first cell."""
    rows = (" ArrowRight ".join(" ".join(str(digit)) for digit in row) for row in grid)
    return " ArrowDown Home ".join(rows)


def send(page, keys):
    """Much quicker than pressing each key."""
    script = (
        "key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    )
    page.evaluate(f"keys => keys.forEach({script})", keys.split())


def fill_grid(page, grid):
    """With the board out of sight, or it would be laid out after every key."""
    page.evaluate("document.getElementById('stage').style.display = 'none'")
    send(page, keys_for(grid))
    page.evaluate("document.getElementById('stage').style.display = ''")


def switch_to(page, puzzle):
    """Follow a link to a puzzle, without loading the page again."""
    page.evaluate("x => location.hash = x", urlencode({"puzzle": kenmodel.dumps(puzzle)}))


def puzzle_in_link(page):
    expect(page.locator("#game")).to_be_visible()
    return kenmodel.loads(
        page.evaluate("new URLSearchParams(location.hash.slice(1)).get('puzzle')")
    )


def font_size(page, selector):
    return page.locator(selector).first.evaluate("x => parseFloat(getComputedStyle(x).fontSize)")


def downloaded(page, control):
    with page.expect_download() as waiting:
        control.click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def stop_clock(page):
    """From here on, the page's time passes only when the test says so."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def intercept(page, job, handler):
    """Hand the job's requests to the handler. Chromium starts to do so a moment after it says."""
    page.route("**/probe", lambda route: route.fulfill(body=""))
    page.evaluate("async () => { while (!(await fetch('probe')).ok); }")
    page.route(f"**/api/{job}", handler)
