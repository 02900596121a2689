"""A short game, a drag in Draw, and a file that keeps its game, in Firefox and in WebKit."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

import kenmodel

webdriver = pytest.importorskip("selenium.webdriver")
Wait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
Keys = webdriver.Keys
PUZZLE = kenmodel.load("3x3-easy-1")
SOLUTION = sum(kenmodel.solve(PUZZLE).solution, ())


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed.")


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    driver, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    screen = stack.enter_context(
        subprocess.Popen([*command, "-screen", "0", "1280x900x24"], **pipes)
    )
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=environment))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_game_a_drag_and_the_file(server, tmp_path, start):
    with ExitStack() as stack:
        browser = stack.enter_context(start(stack))
        browser.set_window_size(1200, 850)

        def shown(selector, text=""):
            script = "return [...document.querySelectorAll(arguments[0])].find(x => x.checkVisibility() && x.textContent.includes(arguments[1]))"  # noqa: E501
            return Wait(browser, 30, 0.05).until(
                lambda _: browser.execute_script(script, selector, text)
            )

        def enter(cells):
            for number in cells:
                shown(f'#stage [data-cell="{number}"]').click()
                shown("#keypad button", str(SOLUTION[number])).click()

        def ask_and_win(first):
            shown("#explain").click()
            shown("#message", "Look at")
            enter([first])
            keys = webdriver.ActionChains(browser)
            for number in range(first + 1, 9):
                move = [Keys.RIGHT] if number % 3 else [Keys.DOWN, Keys.HOME]
                keys.send_keys(*move, str(SOLUTION[number]))
            keys.perform()
            shown("#finish button", "See the board").click()

        browser.get(f"{server.address}#{urlencode({'puzzle': kenmodel.dumps(PUZZLE)})}")
        frame, sheet = (shown(f"#stage .{part}").size["width"] for part in ("frame", "sheet"))
        assert 0.8 * frame < sheet < frame
        ask_and_win(0)
        shown("#views button", "Menu").click()
        shown("#panes button", "Draw").click()
        first, last = (shown(f'#draw [data-cell="{number}"]') for number in (0, 2))
        drag = webdriver.ActionChains(browser).click_and_hold(first).move_to_element(last)
        drag.release().send_keys("6").perform()
        shown("#draw-signs button", "+").click()
        assert "33 cells have no clue" in shown("#draw-status", "no contradiction").text

        kenmodel.render(PUZZLE, tmp_path / "daily.html")
        browser.get((tmp_path / "daily.html").as_uri())
        enter([0, 1])
        browser.get("about:blank")
        browser.get((tmp_path / "daily.html").as_uri())
        shown('#stage [data-cell="1"] .digit', str(SOLUTION[1]))
        ask_and_win(2)
