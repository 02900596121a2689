import os
import shutil
from urllib.parse import urlencode

import pytest
from serving import serving

import kenmodel

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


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


@pytest.fixture
def visit(browser, server):
    """Open the page in a fresh browser, on a bundled puzzle or a Puzzle if one is given, or a file.

    The test fails if the page throws, breaks its content policy or asks another host.
    """
    contexts, faults = [], []

    def open_page(puzzle=None, *, phone=False, at=server, file=None, **options):
        contexts.append(browser.new_context(**(PHONE if phone else {}), **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Failed to load" in line.text or faults.append(line.text))
        address = file.as_uri() if file else at.address
        page.on("request", lambda asked: address in asked.url or faults.append(asked.url))
        if isinstance(puzzle, str):
            puzzle = kenmodel.load(puzzle)
        link = f"#{urlencode({'puzzle': kenmodel.dumps(puzzle)})}" if puzzle else ""
        page.goto(address + link)
        page.locator("main > section:not([hidden])").wait_for()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
