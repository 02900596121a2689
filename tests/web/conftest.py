import os
import shutil
from functools import cache
from urllib.parse import urlencode

import pytest
from serving import serving

import kenmodel

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

# As if another tab had deleted every game and restored the settings.
RESET = """(choices) => {
  document.querySelector("dialog[open]")?.close();
  document.querySelector("#pencil[aria-pressed=true]")?.click();
  dispatchEvent(new Event("pointerdown"));
  const keys = Object.keys(localStorage);
  localStorage.clear();
  localStorage["kenmodel.settings"] = JSON.stringify({ version: 1, choices });
  for (const key of [...keys, "kenmodel.settings"])
    dispatchEvent(new StorageEvent("storage", { key }));
}"""
SETTINGS = "async () => (await import('/scripts/settings.js')).settings"


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running
        running.process.terminate()
        assert running.process.stderr.read() == "Terminated.\n"


@pytest.fixture(scope="package")
def browser():
    # The first is Chromium without its own windows and menus, which opens a page much sooner.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = os.environ.get("KENMODEL_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed. Put it on PATH, or name it in KENMODEL_CHROMIUM.")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


def link_to(puzzle):
    puzzle = kenmodel.load(puzzle) if isinstance(puzzle, str) else puzzle
    return f"#{urlencode({'puzzle': kenmodel.dumps(puzzle)})}" if puzzle else ""


def opened(context, address, faults, link=""):
    """A page that adds to `faults` if it throws, breaks its content policy or asks another host."""
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
    home = address.rpartition("/")[0]
    page.on("request", lambda asked: home in asked.url or faults.append(asked.url))
    page.goto(address + link)
    page.locator("main > section:not([hidden])").wait_for()
    return page


@pytest.fixture
def visit(browser, server):
    """Open the page in a fresh browser, on a Puzzle or a bundled one if given, or open a file."""
    contexts, faults = [], []

    def open_page(puzzle=None, *, phone=False, at=server, file=None, **options):
        contexts.append(browser.new_context(**(PHONE if phone else DESKTOP) | options))
        return opened(contexts[-1], file.as_uri() if file else at.address, faults, link_to(puzzle))

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="package")
def loaded(browser, server):
    """A desktop's page or a phone's, each loaded once, with its first settings and its faults."""

    @cache
    def load(phone):
        faults, context = [], browser.new_context(**(PHONE if phone else DESKTOP))
        page = opened(context, server.address, faults)
        return page, page.evaluate(SETTINGS), faults

    return load


@pytest.fixture
def play(loaded):
    """Start a game in a page that tests share, at a tenth of the cost of `visit`.

    Games, settings, routes and the screen's size are reset. The menu, the laboratory, the
    history and the clock are not, so a test that touches those needs `visit`.
    """
    used = []

    def start(puzzle, *, phone=False):
        page, settings, faults = loaded(phone)
        used.append(faults)
        page.unroute_all()
        page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])
        page.evaluate(RESET, settings)
        page.locator("#game").wait_for(state="hidden")
        page.evaluate("link => location.hash = link", link_to(puzzle))
        page.locator("#game").wait_for()
        return page

    yield start
    found = [faults.pop() for faults in used for _ in range(len(faults))]
    assert found == []
