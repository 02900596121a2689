import os
import shutil
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import count
from urllib.parse import urlencode

import pytest
from serving import serving

import kenmodel

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

# As if another tab had deleted every game and restored the settings.
RESET = """async () => {
  const choices = (window.firstSettings ??= { ...(await import("/scripts/settings.js")).settings });
  document.querySelector("dialog[open]")?.close();
  document.querySelector("#pencil[aria-pressed=true]")?.click();
  dispatchEvent(new Event("pointerdown"));
  const keys = Object.keys(localStorage);
  localStorage.clear();
  localStorage["kenmodel.settings"] = JSON.stringify({ version: 1, choices });
  for (const key of [...keys, "kenmodel.settings"])
    dispatchEvent(new StorageEvent("storage", { key }));
}"""
# The page is left running, but can neither save nor paint.
FORGET = """() => {
  localStorage.clear();
  Storage.prototype.setItem = () => {};
  document.body.style.display = "none";
}"""
VISITS = count()  # In the address, so that each visit loads the page anew.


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


@contextmanager
def watched(page, address):
    """Fails if the page throws, breaks its content policy or asks another host."""
    faults, home = [], address.rpartition("/")[0]
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda line: "Failed to load" in line.text or faults.append(line.text),
        "request": lambda asked: home in asked.url or faults.append(asked.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


def new_page(browser, phone, **options):
    """Without animations, which cost more to paint than a short test does."""
    usual = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"}
    return browser.new_context(**usual | options).new_page()


@pytest.fixture(scope="package")
def shared_page(browser):
    """One page for each use and screen, since a new one starts a process with empty caches."""
    return cache(lambda use, phone: new_page(browser, phone))


@pytest.fixture
def visit(browser, server, shared_page):
    """Load the page with an empty storage, on a Puzzle or a bundled one if given, or load a file.

    A test that sets the clock, adds a script or opens more pages asks for a `fresh` browser.
    """

    def open_page(puzzle=None, *, phone=False, at=server, file=None, fresh=False, **options):
        address = file.as_uri() if file else at.address
        if fresh or options or at is not server:
            page = new_page(browser, phone, **options)
            stack.callback(page.context.close)
        else:
            page = shared_page("file" if file else "visit", phone)
            page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])
            stack.callback(page.unroute_all)
            stack.callback(page.evaluate, FORGET)
        stack.enter_context(watched(page, address))
        page.goto(f"{address}?{next(VISITS)}{link_to(puzzle)}")
        page.locator("main > section:not([hidden])").wait_for()
        return page

    with ExitStack() as stack:
        yield open_page


@pytest.fixture
def play(server, shared_page):
    """Start a game without loading the page again, at a fraction of the cost of `visit`.

    Games, settings, routes and the screen's size are reset. The menu, the laboratory, the
    history and the clock are not, so a test that touches those needs `visit`.
    """

    def start(puzzle, *, phone=False):
        page = shared_page("play", phone)
        stack.enter_context(watched(page, server.address))
        if page.url == "about:blank":
            page.goto(server.address)
            page.locator("#menu").wait_for()
        stack.callback(page.unroute_all)
        stack.callback(page.evaluate, RESET)
        page.evaluate(RESET)
        page.locator("#game").wait_for(state="hidden")
        page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])
        page.evaluate("link => location.hash = link", link_to(puzzle))
        page.locator("#game").wait_for()
        return page

    with ExitStack() as stack:
        yield start
