"""How soon the game answers, timed inside Chromium from the event to the next frame."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from urllib.request import Request, urlopen

from playwright.sync_api import Page, sync_playwright

import kenmodel

ROUNDS = 10
PUPILS, COMPARISONS = 30, 6
# Does something, waits until the board has changed, and then until that has been painted.
TIMED = """([selector, key]) => new Promise((resolve) => {
  const started = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  });
  watcher.observe(document.getElementById("stage"), { childList: true, subtree: true });
  const target = document.querySelector(selector);
  if (key) target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  else target.click();
})"""


def new_game(page: Page, difficulty: str) -> float:
    page.get_by_role("button", name="Menu").click()
    page.check("[name=size][value='9']")
    page.check(f"[name=difficulty][value={difficulty}]")
    return page.evaluate(TIMED, ["#random .primary", None])


def report(name: str, times: list[float]) -> None:
    print(f"| {name} | {median(times):.0f} ms | {max(times):.0f} ms |")


def asked(address: str, job: str, **fields: object) -> float:
    """The milliseconds that the server takes."""
    body, started = json.dumps(fields).encode(), time.perf_counter()
    with urlopen(Request(f"{address}api/{job}", body, {"Content-Type": "application/json"})) as got:
        got.read()
    return 1000 * (time.perf_counter() - started)


def classroom(address: str) -> None:
    puzzle = kenmodel.dumps(kenmodel.load("9x9-extreme-1"))
    with ThreadPoolExecutor(PUPILS) as pupils:
        menus = pupils.map(lambda _: asked(address, "catalogue"), range(PUPILS))
        report(f"the server, to {PUPILS} menus at once", list(menus))
        for _ in range(COMPARISONS):
            pupils.submit(asked, address, "compare", puzzle=puzzle, timeout=1)
        hints = [
            asked(address, "hint", puzzle=puzzle, grid=[[None] * 9] * 9) for _ in range(ROUNDS)
        ]
        report(f"the server, to a hint during {COMPARISONS} comparisons", hints)


def main() -> None:
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = found or sys.exit("Chromium is not installed.")
    command = [sys.executable, "-P", "-m", "kenmodel", "play", "--no-browser", "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        with sync_playwright() as playwright:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.goto(address)
            print("| On a 9×9 | Median | Slowest |\n|---|--:|--:|")
            for difficulty in "easy", "medium", "hard", "expert", "extreme":
                report(
                    f"a new game, {difficulty}", [new_game(page, difficulty) for _ in range(ROUNDS)]
                )
            page.keyboard.press("f")
            keys = [str(1 + i % 9) for i in range(5 * ROUNDS)]
            report(
                "a key press, among full marks", [page.evaluate(TIMED, ["body", k]) for k in keys]
            )
            classroom(address)
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
