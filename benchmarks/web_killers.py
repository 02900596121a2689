"""Killers as web pages and apps draw them, in screenshots by Chromium, for `pictures.py`.

One page has every part that a style may show: the cages as paths, as borders of their cells or
as colours. A style is a few lines of CSS, and the inset and radius of the paths, in hundredths
of a cell.
"""

import shutil
from contextlib import contextmanager

import cv2
import numpy as np

CHROMIUM = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium"])), None)

PAGE = """
body { margin: 0; padding: 14px 22px; width: max-content; font-family: face; background: #fff }
h1 { font-size: 20px; margin: 6px 0 14px } nav { margin-top: 16px; display: flex; gap: 6px }
nav b { flex: 1; text-align: center; padding: 10px 0; background: #8883; border-radius: 6px }
main { position: relative; display: grid; width: max-content; font-size: var(--cell);
  grid-template-columns: repeat(var(--size), 1em); grid-auto-rows: 1em }
main div { position: relative; box-sizing: border-box }
svg { position: absolute; inset: 0; width: 100%; height: 100%; overflow: visible; fill: none }
i { position: absolute; border-style: none } u, s, q { text-decoration: none; position: absolute }
u { font-size: .22em; line-height: 1; left: .2em; top: .2em; z-index: 2 }
s { inset: 0; display: grid; place-items: center; font-size: .6em; line-height: 1; z-index: 2 }
s.entry { color: #2a63c7 }
q { inset: 30% 14% 10%; font-size: .19em; line-height: 1; display: grid; opacity: .65;
  grid-template: repeat(3, 1fr) / repeat(3, 1fr); place-items: center; quotes: none }
"""
BORDERS = """
i { inset: -1px; border-width: 0 } .t i { top: var(--in); border-top: var(--pen) }
.b i { bottom: var(--in); border-bottom: var(--pen) }
.l i { left: var(--in); border-left: var(--pen) }
.r i { right: var(--in); border-right: var(--pen) }
"""
TABLE = """
main { border: var(--heavy) } main div { border-right: var(--thin); border-bottom: var(--thin) }
main .box-r { border-right: var(--heavy) } main .box-b { border-bottom: var(--heavy) }
"""

# fmt: off
STYLES = {
    "pad": (8, 0, """
        .thin { stroke: #000; stroke-width: 1.5 } .box { stroke: #000; stroke-width: 4.7 }
        .cage { stroke: #000; stroke-width: 2.2; stroke-dasharray: 8 5 }
        u { background: #fffe; font-size: .2em; padding: 1px } s { font-size: .72em; top: 8% }
        .chosen { box-shadow: inset 0 0 0 .11em #007fffb0 }
    """),
    "navy": (7, 0, """
        .thin { stroke: #bec6d4; stroke-width: 2 } .box { stroke: #344861; stroke-width: 4 }
        .cage { stroke: #344861; stroke-width: 1.8; stroke-dasharray: 6 4 } body { color: #344861 }
        .peer { background: #e2ebf3 } .chosen { background: #bbdefb }
        u { background: inherit; font-size: .21em; padding: 1px } div { background: #fff }
    """),
    "pastel": (0, 0, """
        .thin { stroke: #000; stroke-width: 1.6 } .box { stroke: #000; stroke-width: 6 }
        .k0 { background: #fffd98 } .k1 { background: #cfe799 } .k4 { background: #fff }
        .k5 { background: #a9e2d2 } .k2 { background: #cbe8fa } .k3 { background: #f8cfdf }
        .k6 { background: #fdd9a5 } .k7 { background: #d9cdf0 }
        u { font-size: .27em; left: .3em; top: .25em }
    """),
    "newspaper": (11, 0, """
        .thin { stroke: #222; stroke-width: 1.5 } .box { stroke: #111; stroke-width: 5 }
        .cage { stroke: #111; stroke-width: 2.5; stroke-dasharray: 0 6; stroke-linecap: round }
        div { background: #fff } .odd { background: #e2e2e2 }
        u { font-size: .25em; left: .3em; top: .25em; background: inherit; padding-right: 2px }
    """),
    "table": (0, 0, BORDERS + TABLE + """
        :root { --in: 3px; --pen: 1px dashed #444; --thin: 1px solid #aaa; --heavy: 2px solid #000 }
        u { left: 5px; top: 5px }
    """),
    "neon": (8, 12, """
        body { background: #14161c; color: #e8e8ee } s.entry { color: #7db4ff }
        .thin { stroke: #30343f; stroke-width: 2 } .box { stroke: #8890a0; stroke-width: 4 }
        .cage { stroke: hsl(var(--hue) 70% 62%); stroke-width: 2.6 }
        .chosen { background: #2b3b60 }
        u { background: #14161c; color: hsl(var(--hue) 70% 72%); padding: 1px 2px }
    """),
    "walled": (0, 0, """
        .thin { stroke: #999; stroke-width: 1.5 } .cage { stroke: #000; stroke-width: 6 }
        .odd { background: #d8e4f0 } u { font-size: .27em; left: .3em; top: .25em }
    """),
    "grey dashes": (10, 8, """
        .thin { stroke: #000; stroke-width: 1 } .box { stroke: #000; stroke-width: 6 }
        .cage { stroke: #999; stroke-width: 3.5; stroke-dasharray: 12 7 }
        u { left: .7em; top: .65em; font-size: .21em }
    """),
    "badges": (7, 6, """
        .thin { stroke: #ddd; stroke-width: 2 } .box { stroke: #555; stroke-width: 4 }
        .cage { stroke: #3d6db5; stroke-width: 2; stroke-dasharray: 5 5 }
        .peer { background: #f0f3f8 }
        u { background: #3d6db5; color: #fff; padding: 1px 2px; border-radius: 3px }
    """),
    "tiles": (0, 0, """
        main div { background: hsl(var(--hue) 55% 84%); border: 1px solid #fff; border-radius: 4px }
        .box { stroke: #fff; stroke-width: 12 } body { color: #333 } u { left: .4em; top: .35em }
        main .chosen { background: #ffd54a }
    """),
    "red": (0, 0, BORDERS + TABLE + """
        :root { --in: 2px; --pen: 2px dotted #c22; --thin: 1px solid #555; --heavy: 3px solid #000 }
        body { background: #fffbe8 }
        u { color: #c22; background: #fffbe8; left: 1px; top: 1px; font-size: .26em }
    """),
    "panels": (6, 9, """
        .thin { stroke: #0002; stroke-width: 1.5 } .box { stroke: #223; stroke-width: 4 }
        .cage { fill: hsl(var(--hue) 70% 55% / .25) } u { left: .55em; top: .5em }
    """),
    "dusk": (0, 0, """
        body { background: #101018; color: #f2f2f2 } s.entry { color: #9fd0ff }
        div { background: hsl(var(--hue) 35% 28%) } .thin { stroke: #0006; stroke-width: 2 }
        .box { stroke: #ddd; stroke-width: 4 } u { left: .35em; top: .3em; font-size: .24em }
    """),
    "mint": (6, 14, """
        body { background: #eef7f2; color: #1e4034 } div { background: #fff }
        .thin { stroke: #d3e5dc; stroke-width: 2 } .box { stroke: #5d9b82; stroke-width: 4 }
        .cage { stroke: #3b7a62; stroke-width: 2; stroke-dasharray: 5 4; stroke-linecap: round }
        .peer { background: #e6f4ec } .chosen { background: #b5e3cb }
        u { left: .6em; top: .5em; font-size: .2em }
    """),
}
HELD_OUT = {
    "slate": (9, 0, """
        body { background: #23272e; color: #d7dae0 } s.entry { color: #e5c07b }
        .thin { stroke: #4b5160; stroke-width: 1.6 } .box { stroke: #0b0c0f; stroke-width: 7 }
        div { background: #31363f } .peer { background: #3b4250 } .chosen { background: #50628a }
        .cage { stroke: #aab; stroke-width: 1.8; stroke-dasharray: 7 5 }
        u { background: inherit; padding: 1px 2px 1px 1px }
    """),
    "sepia": (0, 0, BORDERS + TABLE + """
        :root { --in: 4px; --pen: 1px dotted #402a10; --thin: 1px solid #c9b48f; --heavy: 3px solid
          #6b4a22 }
        body { background: #f6ecd6; color: #402a10 }
        u { background: #f6ecd6; font-size: .24em; left: 2px; top: 2px }
    """),
    "blue lines": (9, 0, """
        .thin { stroke: #bbb; stroke-width: 1.6 } .box { stroke: #222; stroke-width: 5 }
        .cage { stroke: #1560d0; stroke-width: 2 } .chosen { background: #fff3a8 }
        u { left: .6em; top: .55em; color: #1560d0 } s { font-size: .5em; top: 12% }
    """),
    "magazine": (7, 0, """
        .thin { stroke: #777; stroke-width: 1.2 } .box { stroke: #000; stroke-width: 4 }
        div { background: hsl(var(--hue) 60% 90%) } u { background: inherit; font-size: .28em }
        .cage { stroke: #333; stroke-width: 1.6; stroke-dasharray: 4 4 }
    """),
    "long dashes": (13, 0, """
        .thin { stroke: #888; stroke-width: 2 } .box { stroke: #000; stroke-width: 7 }
        .cage { stroke: #000; stroke-width: 2; stroke-dasharray: 15 8 }
        u { background: #fff; font-size: .26em; left: .3em; top: .25em; padding-right: 2px }
    """),
    "borders": (0, 0, BORDERS + TABLE + """
        :root { --in: 2px; --pen: 2px dashed #777; --thin: 1px solid #ccc; --heavy: 3px solid #333 }
        .odd { background: #f3f3f3 } u { left: 6px; top: 5px; font-size: .23em }
        .chosen { background: #cde }
    """),
}
"""Styles to measure with. One that the reader is tuned on belongs with the others."""
# fmt: on


@contextmanager
def camera():
    """A function that saves a screenshot of a page, at so many pixels to each of CSS."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        tabs = {}

        def shoot(html, scale, path):
            if scale not in tabs:
                tabs[scale] = browser.new_page(device_scale_factor=scale)
            tabs[scale].set_content(html)
            tabs[scale].evaluate("document.fonts.ready.then(() => 0)")
            tabs[scale].locator("body").screenshot(path=path)

        yield shoot


def page(puzzle, style, random, face, entries, colours):
    """`face` is a font's data URL, and `colours` numbers the cells so that cages stand apart."""
    (inset, radius, css), size = style, puzzle.rows
    cage = {cell: each for each in puzzle.cages for cell in each.cells}
    (tall, wide), givens = puzzle.regions[0][-1], dict(puzzle.givens)
    chosen = random.choice(puzzle.cells) if random.random() < 0.6 else (0, 0)
    share_marked, cells = random.choice([0, 0, 0.5]), []
    for r, c in puzzle.cells:
        sides = {"t": (r - 1, c), "b": (r + 1, c), "l": (r, c - 1), "r": (r, c + 1)}
        flags = {side: cage.get(other) != cage[r, c] for side, other in sides.items()} | {
            "box-r": c % wide == 0 and c < size,
            "box-b": r % tall == 0 and r < size,
            "odd": ((r - 1) // tall + (c - 1) // wide) % 2,
            "peer": r == chosen[0] or c == chosen[1],
            "chosen": (r, c) == chosen,
            f"k{colours[r, c]}": True,
        }
        parts = "<i></i>" + f"<u>{cage[r, c].target}</u>" * (cage[r, c].cells[0] == (r, c))
        if digit := givens.get((r, c)) or entries.get((r, c)):
            parts += f"<s class={'given' if (r, c) in givens else 'entry'}>{digit}</s>"
        elif random.random() < share_marked:
            marks = (x if random.random() < 0.35 else "" for x in puzzle.digits)
            parts += f"<q>{''.join(f'<span>{x}</span>' for x in marks)}</q>"
        names = " ".join(name for name, is_set in flags.items() if is_set)
        cells.append(f"<div class='{names}' style='--hue: {45 * colours[r, c]}'>{parts}</div>")
    side = 100 * size
    lines = "".join(f"M0 {x}H{side}M{x} 0V{side}" for x in range(0, side, 100))
    paths = [
        f"<path class=thin d='{lines}'/>",
        *(f"<path class=box d='{_outline(box, size, 0, 0)}'/>" for box in puzzle.regions),
        *(
            f"<path class=cage style='--hue: {45 * colours[x.cells[0]]}'"
            f" d='{_outline(x.cells, size, inset, radius)}'/>"
            for x in puzzle.cages
        ),
    ]
    return f"""<style>@font-face {{ font-family: face; src: url({face}) }} {PAGE} {css}</style>
        <h1>Killer Sudoku no. {random.randrange(9999)}</h1>
        <main style='--size: {size}; --cell: {random.randint(46, 66)}px'>{"".join(cells)}
        <svg viewBox='0 0 {side} {side}'>{"".join(paths)}</svg></main>
        <nav>{"".join(f"<b>{digit}</b>" for digit in puzzle.digits)}</nav>"""


def _outline(cells, size, inset, radius):
    """An SVG path round the cells."""
    mask = np.zeros((100 * size + 1,) * 2, np.uint8)
    for r, c in cells:
        mask[100 * r - 100 : 100 * r + 1, 100 * c - 100 : 100 * c + 1] = 1
    mask = cv2.erode(mask, np.ones((2 * inset + 1,) * 2), borderValue=0)
    path = ""
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        points = contour[:, 0]
        near = np.where(points % 100 < 50, inset, -inset) + (points + 50) // 100 * 100
        corners = near[(near != np.roll(near, 1, 0)).any(1)]
        before, after = (
            corners + radius * np.sign(np.roll(corners, x, 0) - corners) for x in (1, -1)
        )
        turns = ("{} {}Q{} {} {} {}".format(*x) for x in np.hstack([before, corners, after]))
        path += f"M{'L'.join(turns)}Z"
    return path
