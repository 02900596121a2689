"""How soon the game answers, timed inside Chromium from the event to the next frame."""

import re
import shutil
import subprocess
import sys
from statistics import median

from playwright.sync_api import Page, sync_playwright

ROUNDS = 10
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


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not installed.")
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
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
