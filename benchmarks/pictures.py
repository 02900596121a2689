"""Makes labelled pictures for `scan_accuracy.py`: python benchmarks/pictures.py FOLDER SEED COUNT

Each puzzle is painted in a style of its own, in the fonts that are installed. With Simon Tatham's
Keen and Solo, Xvfb and Ghostscript, there are their screenshots and prints too, and with Chromium
those of `web_killers.py`. A Killer style has a tenth of COUNT. The reader must not be tuned on
folders whose names start `held-out`.
"""

import shutil
import subprocess
import sys
from base64 import b64encode
from itertools import product
from pathlib import Path
from random import Random

import web_killers
from PIL import Image, ImageFont

import kenmodel

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import painting

NOT_FOR_CLUES = ("symbol", "d050000l", "z003", "math", "hair", "thin", "light", "emoji", "dingbat")


def fonts():
    found = (path for path in Path("/usr/share/fonts").rglob("*.[ot]tf"))
    usable = [path for path in found if not any(x in path.name.lower() for x in NOT_FOR_CLUES)]
    return sorted(filter(has_signs, usable)) or painting.VERA


def has_signs(path):
    font = ImageFont.truetype(str(path), 20)
    return all(bytes(font.getmask(x)) != bytes(font.getmask("\uffff")) for x in "−×÷–")


def screenshot(puzzle, random, faces, path):
    solution = kenmodel.solve(puzzle).solution
    is_ours = random.random() < 0.2
    share = random.choice([0, 0, 1] if is_ours else [0, 0, 0.3, 0.8])
    entries = {(r, c): solution[r - 1][c - 1] for r, c in puzzle.cells if random.random() < share}
    path.with_suffix(".grid").write_text(" ".join(str(entries.get(x, ".")) for x in puzzle.cells))
    if is_ours:
        return painting.own_picture(puzzle, random, entries)
    marks = random.choice([False, False, False, True, "everywhere"])
    look = random.choice(["walls"] * 3 + painting.LOOKS)
    board = painting.painted(puzzle, random, faces, entries=entries, marks=marks, look=look)
    picture = painting.in_an_app(board, random) if random.random() < 0.6 else board
    return painting.as_jpeg(picture, 80) if random.random() < 0.3 else picture


def photograph(puzzle, random, faces):
    board = painting.painted(puzzle, random, faces, marks=random.random() < 0.3, printed=True)
    picture = painting.photographed(painting.on_a_page(board, random), random, 110)
    return picture.rotate(random.choice([0, 0, 0, 90, 180, 270]), expand=True)


def tatham(program, game, path):
    command = ["xvfb-run", "-a", program, "--screenshot", path, game]
    subprocess.run(command, check=True, timeout=60)
    Image.open(path).verify()


def solo_print(game, random, path):
    script = subprocess.check_output([SOLO, "--print", "1x1"], input=game.encode())
    options = ["-q", "-sDEVICE=pnggray", "-dTextAlphaBits=4", "-dGraphicsAlphaBits=4"]
    command = ["gs", *options, f"-r{random.choice([150, 200, 300])}", "-o", path, "-"]
    subprocess.run(command, input=script, check=True)


KEEN, SOLO = (
    shutil.which("xvfb-run") and (shutil.which(name, path="/usr/games") or shutil.which(name))
    for name in ("sgt-keen", "sgt-solo")
)


def labelled_killers(folder, styles, seed, count, *, is_played=True):
    """Yield `count` Killers for each style, with their entries, and save their labels."""
    folder.mkdir(parents=True, exist_ok=True)
    for style, number in product(styles, range(count)):
        random = Random(f"{seed}/{style}/{number}")
        size, largest = random.choice([6, 9, 9]), random.choice([3, 4, 5])
        puzzle = kenmodel.generate(
            size, kind="killer", max_cage=largest, seed=random.randrange(10**9)
        )
        solution, share = (
            kenmodel.solve(puzzle).solution,
            random.choice([0, 0, 0.3, 0.8]) * is_played,
        )
        entries = {
            (r, c): solution[r - 1][c - 1] for r, c in puzzle.cells if random.random() < share
        }
        path = folder / f"{style.replace(' ', '-')}-{number}.png"
        kenmodel.save(puzzle, path.with_suffix(".txt"))
        path.with_suffix(".grid").write_text(
            " ".join(str(entries.get(x, ".")) for x in puzzle.cells)
        )
        yield style, puzzle, entries, random, path


def painted_killers(killers, faces):
    for look, puzzle, entries, random, path in killers:
        marks = random.random() < 0.3
        board = painting.killer(puzzle, random, faces, look=look, entries=entries, marks=marks)
        picture = painting.in_an_app(board, random) if random.random() < 0.6 else board
        picture = painting.as_jpeg(picture, 80) if random.random() < 0.3 else picture
        picture.save(path, compress_level=1)


def photographed_killers(killers, faces):
    for look, puzzle, _, random, path in killers:
        board = painting.killer(puzzle, random, faces, look=look, printed=True)
        picture = painting.photographed(painting.on_a_page(board, random), random, 110)
        picture.save(path.with_suffix(".jpg"), quality=95)


def browser_killers(killers, faces):
    with web_killers.camera() as shoot:
        for name, puzzle, entries, random, path in killers:
            face = f"data:font/ttf;base64,{b64encode(random.choice(faces).read_bytes()).decode()}"
            style = (web_killers.STYLES | web_killers.HELD_OUT)[name]
            colours = painting.layout_of_cages(puzzle).colours()
            html = web_killers.page(puzzle, style, random, face, entries, colours)
            shoot(html, random.choice([1, 1.5, 2]), path)


def solo_killers(folder, seed, count):
    """Solo's own Killers, on its screen and as it prints them."""
    folder.mkdir(parents=True, exist_ok=True)
    for way, number in product(["screen", *["print"] * bool(shutil.which("gs"))], range(count)):
        random, path = Random(f"{seed}/{way}/{number}"), folder / f"{way}-{number}.png"
        wanted = f"{random.choice(['2x3', '3x3', '3x3'])}k#{random.randrange(10**9)}"
        game = subprocess.check_output([SOLO, "--generate", "1", wanted], text=True).strip()
        kenmodel.save(kenmodel.loads(game), path.with_suffix(".txt"))
        if way == "screen":
            tatham(SOLO, game, path)
        else:
            solo_print(game, random, path)


def tuned_killers(folder, seed, count, faces):
    painted_killers(labelled_killers(folder / "killers", painting.KILLER_LOOKS, seed, count), faces)
    looks, photographs = ["dashed", "dotted", "outlined"], folder / "killer-photographs"
    photographed_killers(labelled_killers(photographs, looks, seed, count, is_played=False), faces)
    if web_killers.CHROMIUM:
        browser_killers(labelled_killers(folder / "web", web_killers.STYLES, seed, count), faces)


def held_out_killers(folder, seed, count, faces):
    looks, styles = painting.HELD_OUT_LOOKS, web_killers.HELD_OUT
    painted_killers(labelled_killers(folder / "held-out-killers", looks, seed, count), faces)
    if web_killers.CHROMIUM:
        browser_killers(labelled_killers(folder / "held-out-web", styles, seed, count), faces)
    if SOLO:
        solo_killers(folder / "held-out-solo", seed, count)


def kenkens(folder, seed, count, faces):
    for kind in ("screenshots", "photographs", *["keen"] * bool(KEEN)):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        for number in range(count // 5 if kind == "keen" else count):
            random = Random(f"{seed}/{kind}/{number}")
            size = random.choice([3, 4, 4, 5, 6, 6, 6, 7, 8, 9, 9, *[10, 12] * (kind != "keen")])
            hidden = kind != "keen" and size < 8 and random.random() < 0.12
            puzzle = kenmodel.generate(size, seed=random.randrange(10**9), hidden=hidden)
            path = folder / kind / f"{number}.png"
            kenmodel.save(puzzle, path.with_suffix(".txt"))
            if kind == "keen":
                tatham(KEEN, kenmodel.dumps(puzzle, "keen").strip(), path)
            elif kind == "screenshots":
                screenshot(puzzle, random, faces, path).save(path, compress_level=1)
            else:
                photograph(puzzle, random, faces).save(path.with_suffix(".jpg"), quality=95)


def main(folder, seed, count):
    faces = fonts()
    kenkens(folder, seed, count, faces)
    tuned_killers(folder, seed, count // 10, faces)
    held_out_killers(folder, seed, count // 10, faces)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
