"""What the browser tests see and do on the page."""

import pytest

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


def fill_grid(page, grid):
    """Much quicker than pressing each key."""
    send = "key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    page.evaluate(f"keys => keys.forEach({send})", keys_for(grid).split())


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
