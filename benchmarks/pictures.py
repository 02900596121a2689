"""Makes labelled pictures for `scan_accuracy.py`: python benchmarks/pictures.py FOLDER SEED COUNT

Each puzzle is painted in a style of its own, in the fonts that are installed. With Simon Tatham's
Keen and Xvfb, there are screenshots of that too.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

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


def keen(puzzle, path):
    game = kenmodel.dumps(puzzle, "keen").strip()
    subprocess.run(["xvfb-run", "-a", KEEN, "--screenshot", path, game], check=True, timeout=60)
    Image.open(path).verify()


KEEN = shutil.which("sgt-keen", path="/usr/games") or shutil.which("sgt-keen")


def main(folder, seed, count):
    faces = fonts()
    for kind in ("screenshots", "photographs", *["keen"] * bool(KEEN and shutil.which("xvfb-run"))):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        for number in range(count // 5 if kind == "keen" else count):
            random = Random(f"{seed}/{kind}/{number}")
            size = random.choice([3, 4, 4, 5, 6, 6, 6, 7, 8, 9, 9, *[10, 12] * (kind != "keen")])
            hidden = kind != "keen" and size < 8 and random.random() < 0.12
            puzzle = kenmodel.generate(size, seed=random.randrange(10**9), hidden=hidden)
            path = folder / kind / f"{number}.png"
            kenmodel.save(puzzle, path.with_suffix(".txt"))
            if kind == "keen":
                keen(puzzle, path)
            elif kind == "screenshots":
                screenshot(puzzle, random, faces, path).save(path, compress_level=1)
            else:
                photograph(puzzle, random, faces).save(path.with_suffix(".jpg"), quality=95)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
