"""Pictures of puzzles as apps and papers draw them, and as a phone then sees them.

Everything follows from the `Random` that is passed in, and from the fonts that are installed.
"""

import colorsys
from io import BytesIO
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

import kenmodel
from kenmodel.drawing.scene import scene_of

VERA = sorted(Path(reportlab.__file__).with_name("fonts").glob("Vera*.ttf"))
SPELLINGS = ["+−×÷", "+−×÷", "+-x/", "+-×÷", "+–x÷", "+-*/", "+−×:"]
LOOKS = ["walls", "cursor", "tiles", "colours", "insets"]
KILLER_LOOKS = [
    "dashed",
    "dotted",
    "outlined",
    "coloured",
    "on lines",
    "rounded",
    "tinted",
    "rounded dashes",
]
HELD_OUT_LOOKS = ["dash-dot", "thick", "coloured and outlined"]
"""To measure with. One that the reader is tuned on belongs with the others."""
FINE = 2
"""Drawn so many times too large, and then shrunk."""


def own_picture(puzzle, random, entries=None):
    """From `render`, in other inks."""
    show = "solved" if entries else "blank"
    grey = Image.open(BytesIO(kenmodel.picture(puzzle, "png", show=show))).convert("L")
    width = puzzle.columns * random.randint(55, 120)
    grey = grey.resize((width, width * grey.height // grey.width), Image.LANCZOS)
    paper, ink = _theme(random, random.random() < 0.2)
    return Image.composite(
        Image.new("RGB", grey.size, paper), Image.new("RGB", grey.size, ink), grey
    )


def painted(
    puzzle, random, fonts=VERA, *, entries=None, marks=False, printed=False, dark=None, look="walls"
):
    """The puzzle's scene in a style of its own. `entries` maps cells to digits."""
    size, layout = puzzle.rows, scene_of(puzzle).layouts[0]
    cell = FINE * (110 if printed else random.randint(max(44, 380 // size), max(70, 1100 // size)))
    dark = not printed and random.random() < 0.3 if dark is None else dark
    paper, ink = ("#ffffff", "#111111") if printed else _theme(random, dark)
    edge = cell // 3
    image = Image.new("RGB", (size * cell + 2 * edge,) * 2, paper)
    draw = ImageDraw.Draw(image)

    def at(row, column):
        return edge + (column - 1) * cell, edge + (row - 1) * cell

    colouring = "none" if printed else random.choice(["none", "none", "cages", "chosen", "cross"])
    colouring = "cages" if look in ("tiles", "colours") else colouring
    chosen = random.choice(puzzle.cells)
    for (r, c), colour in layout.colours().items():
        lit = {"cages": True, "chosen": (r, c) == chosen, "cross": r == chosen[0] or c == chosen[1]}
        if lit.get(colouring):
            hue = colour / 8 if colouring == "cages" else chosen[0] / 7
            draw.rectangle([at(r, c), at(r + 1, c + 1)], _hue(hue, 0.22 if dark else 0.86))
    wall = max(round(cell * random.uniform(0.03, 0.075)), 2 * FINE)
    thin = max(round(wall * random.uniform(0.15, 0.38)), FINE // 2)
    faint = _mixed(paper, ink, random.uniform(0.6 if printed else 0.2, 1))
    heavy = {"walls": (wall, ink), "cursor": (wall, ink), "tiles": (wall + 4, paper)}
    area = layout.area_numbers(puzzle.cells)
    if look == "tiles":
        faint = _mixed(paper, ink, random.choice([0, 0.3]))
    _lines(draw, at, size, area, [(thin, faint), heavy.get(look, (thin, faint))])
    if look == "insets":
        wall = cell // 6
        _insets(image, area, at, cell // 15, _mixed(paper, ink, 0.8), random.random() < 0.5)
    if look == "cursor":
        (x, y), (x2, y2) = at(*chosen), at(chosen[0] + 1, chosen[1] + 1)
        box = [x - wall // 2, y - wall // 2, x2 + wall // 2, y2 + wall // 2]
        draw.rectangle(box, None, _hue(random.random(), 0.5), wall)
    face, spelling = str(random.choice(fonts)), random.choice(SPELLINGS)
    signs = str.maketrans("+−×÷", spelling, "?") | {ord("?"): None}
    gap = " " * (random.random() < 0.12)
    texts = {x.cell: x.text.translate(signs) for x in layout.clues}
    texts = {k: x if x.isdigit() else x[:-1] + gap + x[-1] for k, x in texts.items()}
    height, inset = cell * random.uniform(0.21, 0.31), wall / 2 + cell * random.uniform(0.03, 0.08)
    colour = (
        ink if printed or random.random() < 0.6 else _hue(random.random(), 0.75 if dark else 0.3)
    )
    for place, text in texts.items():
        font = ImageFont.truetype(face, height)
        font = ImageFont.truetype(face, height * min((cell - 2 * inset) / font.getlength(text), 1))
        x, y = at(*place)
        draw.text((x + inset, y + inset - font.getbbox("0")[1]), text, colour, font)
    colour = _hue(random.random(), 0.7 if dark else 0.35)
    for place, digit in (entries or {}).items():
        x, y = at(*place)
        font = ImageFont.truetype(face, cell * 0.52)
        draw.text((x + cell / 2, y + cell * 0.63), str(digit), colour, font, anchor="mm")
    for place in puzzle.cells if marks else ():
        if place not in (entries or {}) and random.random() < 0.6:
            pencil = _scribble if printed else _pencil
            top = 0.47 if place in texts or marks != "everywhere" else 0.22
            pencil(draw, at(*place), cell, size, face, _mixed(paper, ink, 0.6), random, top)
    return image.resize((image.width // FINE,) * 2, Image.LANCZOS)


def killer(puzzle, random, fonts=VERA, *, look="dashed", entries=None, marks=False, printed=False):
    """A Killer in a style of its own, with its givens. `entries` maps more cells to digits."""
    size = puzzle.rows
    cell = FINE * (110 if printed else random.randint(46, random.choice([70, 125])))
    dark, edge = not printed and random.random() < 0.3, cell // 3
    paper, ink = ("#ffffff", "#111111") if printed else _theme(random, dark)
    image = Image.new("RGB", (size * cell + 2 * edge,) * 2, paper)
    draw, face = ImageDraw.Draw(image), str(random.choice(fonts))

    def at(row, column):
        return edge + (column - 1) * cell, edge + (row - 1) * cell

    layout = layout_of_cages(puzzle)
    hues = {place: colour / 8 for place, colour in layout.colours().items()}
    box = {place: number for number, region in enumerate(puzzle.regions) for place in region}
    lighting = "cages" if "coloured" in look else random.choice(["", "", "cell", "cross", "boxes"])
    lighting = random.choice(["", "boxes"]) if printed else lighting
    chosen, (tall, wide) = random.choice(puzzle.cells), puzzle.regions[0][-1]
    for r, c in puzzle.cells:
        lit = {
            "cages": True,
            "cell": (r, c) == chosen,
            "cross": r == chosen[0] or c == chosen[1] or box[r, c] == box[chosen],
            "boxes": ((r - 1) // tall + (c - 1) // wide) % 2,
        }
        if lit.get(lighting):
            hue = hues[r, c] if lighting == "cages" else chosen[0] / 7
            draw.rectangle([at(r, c), at(r + 1, c + 1)], _hue(hue, 0.22 if dark else 0.86))
    heavy = max(round(cell * random.uniform(0.025, 0.06)), 2 * FINE)
    thin = max(round(heavy * random.uniform(0.2, 0.45)), FINE)
    faint = _mixed(paper, ink, random.uniform(0.15, 0.35 if look == "on lines" else 0.9))
    _lines(draw, at, size, box, [(thin, faint), (heavy, ink)])
    pen = max(round(cell * random.uniform(0.012, 0.028)), FINE)
    pen = cell // 22 if look == "thick" else pen
    inset = 0 if look == "on lines" else heavy // 2 + round(cell * random.uniform(0.03, 0.09))
    dash = {"dotted": pen, "outlined": 0, "rounded": 0}.get(look, cell // random.randint(8, 18))
    dash = 0 if look in ("thick", "coloured and outlined") else dash
    height = round(max(cell * random.uniform(0.16, 0.26), 10 * FINE))
    font, is_within = ImageFont.truetype(face, height), not inset or random.random() < 0.35
    start = max(inset + pen, heavy // 2) + cell // 30
    start = start if is_within else max(inset - height // random.randint(4, 12), heavy // 2 + FINE)
    bare, colour = image.copy(), _mixed(paper, ink, random.uniform(0.5, 1))
    for cage in puzzle.cages if look != "coloured" else ():
        inside, hue = _within(image, cage.cells, at), hues[cage.cells[0]]
        radius = cell // 8 * ("rounded" in look)
        if look == "tinted":
            image.paste(_hue(hue, 0.25 if dark else 0.85), mask=_mask(inside(inset)))
        if look in ("rounded", "tinted"):
            colour = _hue(hue, 0.65 if dark else 0.4)
        line = inside(inset or -pen, radius) - inside(inset + pen, radius)
        if look == "dash-dot":
            image.paste(colour, mask=_mask(line.copy(), 2 * dash))
        image.paste(colour, mask=_mask(line, pen if look == "dash-dot" else dash))
    for cage in puzzle.cages:
        (x, y), text = at(*cage.cells[0]), str(cage.target)
        if not is_within:
            gap = x, y, x + start + int(font.getlength(text)) + FINE, y + start + height * 9 // 10
            image.paste(bare.crop(gap), gap)
        draw.text((x + start, y + start - font.getbbox("0")[1]), text, ink, font)
    large, colour = ImageFont.truetype(face, cell * random.uniform(0.36, 0.62)), _hue(0.6, 0.55)
    written, middle = {**(entries or {}), **dict(puzzle.givens)}, random.uniform(0.52, 0.6)
    for place in puzzle.cells:
        x, y = at(*place)
        if place in written:
            tone = ink if place in dict(puzzle.givens) else colour
            draw.text((x + cell / 2, y + cell * middle), str(written[place]), tone, large, "mm")
        elif marks and random.random() < 0.6:
            _pencil(draw, (x, y), cell, size, face, _mixed(paper, ink, 0.6), random, 0.42, 0.76)
    return image.resize((image.width // FINE,) * 2, Image.LANCZOS)


def layout_of_cages(puzzle):
    return scene_of(kenmodel.Puzzle(puzzle.rows, puzzle.columns, puzzle.cages)).layouts[0]


def _lines(draw, at, size, area, pens):
    """The grid's lines, with the first pen within an area and the second between two."""
    for is_wall, (weight, colour) in enumerate(pens):
        for r, c in product(range(1, size + 2), repeat=2):
            for other, end in (((r - 1, c), (r, c + 1)), ((r, c - 1), (r + 1, c))):
                if max(end) <= size + 1 and is_wall == (area.get((r, c)) != area.get(other)):
                    (x, y), (x2, y2), half = at(r, c), at(*end), weight // 2
                    box = [x - half, y - half, x2 + weight - half - 1, y2 + weight - half - 1]
                    draw.rectangle(box, colour)


def _within(image, cells, at):
    """A function that gives the mask of the cells, less an inset and with rounded corners."""
    mask = np.zeros(image.size[::-1], np.uint8)
    for r, c in cells:
        cv2.rectangle(mask, at(r, c), at(r + 1, c + 1), 255, -1)

    def inside(inset, radius=0):
        change = cv2.erode if inset > 0 else cv2.dilate
        less = change(mask, np.ones((2 * abs(inset),) * 2, np.uint8))
        return cv2.medianBlur(less, radius | 1) if radius else less

    return inside


def _mask(pixels, dash=0):
    """With gaps between dashes of that length, if it is given."""
    if dash:
        y, x = np.nonzero(pixels)
        pixels[y, x] *= (x + y) % (dash + max(dash * 2 // 3, 2 * FINE)) < dash
    return Image.fromarray(pixels)


def _insets(image, area, at, inset, colour, dashed):
    """Each cage has an outline just within its cells."""
    for number in {*area.values()}:
        inside = _within(image, [place for place in area if area[place] == number], at)
        image.paste(
            colour, mask=_mask(inside(inset) - inside(inset + FINE + 1), 2 * inset * dashed)
        )


def _pencil(draw, corner, cell, size, face, colour, random, top, bottom=0.83):
    font = ImageFont.truetype(face, cell * 0.17)
    for digit in random.sample(range(min(size, 9)), random.randint(1, min(size, 5))):
        x, y = 0.25 + 0.25 * (digit % 3), top + (bottom - top) / 2 * (digit // 3)
        place = corner[0] + x * cell, corner[1] + y * cell
        draw.text(place, str(digit + 1), colour, font, anchor="mm")


def _scribble(draw, corner, cell, size, face, colour, random, top):
    """A pen's loops, which may cross a line or come near the clue."""
    turns = np.linspace(0, random.uniform(4, 9), 40)
    x = random.uniform(0.4, 0.75) + 0.17 * np.sin(turns * random.uniform(0.7, 2) + random.random())
    y = random.uniform(0.55, 0.75) + 0.28 * np.cos(turns * random.uniform(0.4, 1))
    points = [*zip(corner[0] + cell * x, corner[1] + cell * y, strict=True)]
    draw.line(points, colour, cell // 45)


def in_an_app(board, random):
    """Under a title bar, and over a keypad."""
    side = random.choice([0, 0, board.width // 30, board.width // 6])
    own = board.getpixel((1, 1))
    backdrop = random.choice([own, own, "#20242c", "#e8ecf4", "#2f4f4f"])
    trim = random.choice([0, board.width // 60])
    board = board.crop((trim, trim, board.width - trim, board.height - trim))
    width = board.width + 2 * side
    screen = Image.new("RGB", (width, 2 * width), backdrop)
    draw, font = ImageDraw.Draw(screen), ImageFont.truetype(str(VERA[0]), width / 16)
    accent = _hue(random.random(), 0.4)
    draw.rectangle([0, 0, width, width // 6], accent)
    draw.text((width / 20, width / 20), "Daily 14   02:35", "white", font)
    screen.paste(board, (side, width // 4))
    key, top = width // 6, width // 4 + board.height + width // 20
    for n in range(9):
        x, y = width // 4 + n % 3 * key, top + n // 3 * key
        draw.rounded_rectangle([x, y, x + key - 6, y + key - 6], key // 8, "white", accent, 2)
        draw.text((x + key / 2, y + key / 2), str(n + 1), accent, font, anchor="mm")
    return screen


def on_a_page(board, random):
    """Among columns of type, with a rule beside it."""
    side = board.width
    page = Image.new("RGB", (side * 3 // 2, side * 2), "white")
    draw, font = ImageDraw.Draw(page), ImageFont.truetype(str(VERA[0]), side / 34)
    for y in range(0, page.height, side // 26):
        words = (
            "".join(random.choices("etaoinshrdlu19", k=random.randint(2, 8))) for _ in range(30)
        )
        draw.text((8, y), " ".join(words), "#222222", font)
    page.paste(board, (side // 4, side // 2))
    draw.line([side // 4 - 6, 0, side // 4 - 6, page.height], "#222222", 3)
    return page


def photographed(page, random, cell, *, blur=None):
    """Bent, tilted, dim, soft and grainy. `cell` is a cell's side on the page, in pixels."""
    pixels = np.asarray(page, np.float32)
    height, width = pixels.shape[:2]
    y, x = np.mgrid[:height, :width].astype(np.float32)
    wave = np.sin(x / width * random.uniform(2, 5) + random.uniform(0, 6))
    bent = y + width * random.uniform(0, 0.035) * wave * (0.4 + y / height)
    pixels = cv2.remap(
        pixels, x, bent.astype(np.float32), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    turn = np.radians(random.uniform(-14, 14))
    spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    shaken = corners + [[random.uniform(-0.08, 0.08) * width for _ in "xy"] for _ in corners]
    seen = (shaken - (width / 2, height / 2)) @ spin + (width * 0.55, height * 0.55)
    view = cv2.getPerspectiveTransform(corners, np.float32(seen))
    frame = width * 11 // 10, height * 11 // 10
    pixels = cv2.warpPerspective(pixels, view, frame, borderValue=(90, 70, 50))
    pixels = cv2.GaussianBlur(pixels, (0, 0), cell * (blur or random.uniform(0.005, 0.02)))
    scale = min(random.uniform(70, 140) / cell, 2400 / max(frame))
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    noise = np.random.default_rng(random.randrange(2**32))
    light = cv2.resize(
        noise.uniform(0.55, 1, (3, 3)), pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC
    )
    tint = np.array([1, random.uniform(0.85, 1), random.uniform(0.65, 1)]) * random.uniform(
        0.45, 0.95
    )
    pixels = (25 + 0.9 * pixels) * light[..., None] * tint
    pixels += random.uniform(1, 4) * noise.standard_normal((*pixels.shape[:2], 1), np.float32)
    return as_jpeg(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), random.randint(70, 92))


def as_jpeg(image, quality):
    stream = BytesIO()
    image.save(stream, "JPEG", quality=quality)
    return Image.open(stream)


def _theme(random, dark):
    hue = random.random()
    if dark:
        return _hue(hue, random.uniform(0.03, 0.15), 0.2), _hue(hue, random.uniform(0.7, 1), 0.3)
    return _hue(hue, random.uniform(0.9, 1), 0.4), _hue(hue, random.uniform(0, 0.3), 0.5)


def _hue(hue, lightness, saturation=0.7):
    channels = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return "#" + "".join(f"{round(255 * each):02x}" for each in channels)


def _mixed(one, other, share):
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return tuple(round(a + share * (b - a)) for a, b in pairs)
