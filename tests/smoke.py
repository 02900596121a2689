"""Uses the installed command, in the current folder.

The arguments are the backend that `auto` should be, and then the extras to use.
"""

import json
import subprocess
import sys
from pathlib import Path

import dratify
from serving import serving

KENMODEL = Path(sys.executable).with_name("kenmodel")


def output(*arguments):
    return subprocess.run([KENMODEL, *arguments], stdout=subprocess.PIPE, check=True).stdout


def main(automatic):
    solved = json.loads(output("solve", "example-9x9", "--json"))
    assert (solved["status"], solved["backend"]) == ("solved", automatic), solved
    assert (b"it was not built" in output("list")) == (automatic != "native")

    compared = json.loads(output("compare", "example-4x4", "--all", "--timeout", "60", "--json"))
    finished = {result["backend"] for result in compared["results"] if result["exhausted"]}
    or_tools = {"cpsat", "mip"} if sys.version_info < (3, 15) else set()
    assert finished == {automatic, "sat", "constraint", "csp", *or_tools}, compared

    output("check", "example-9x9", "--certificate", "proof")
    formula = dratify.parse_dimacs(Path("proof/puzzle.cnf").read_text())
    assert dratify.check_proof(formula, Path("proof/proof.drat").read_text()).ok

    Path("typed.txt").write_text("a a\nb c\na 2×\nb 2\nc 1\n", "cp1252")
    assert json.loads(output("solve", "typed.txt", "--json"))["solutions"] == [[[1, 2], [2, 1]]]

    output("export", "example-6x6", "-o", "puzzle.cnf")
    assert b"\np cnf " in Path("puzzle.cnf").read_bytes()
    output("render", "example-6x6", "-o", "puzzle.png")
    assert Path("puzzle.png").read_bytes().startswith(b"\x89PNG")

    with serving() as server:
        for path in "/", "/icons.svg", "/styles/board.css", "/scripts/game/view.js":
            assert server.request("GET", path).status == 200, path
        puzzle = server.ask("generate", size=6, difficulty="medium").data["text"]
        assert server.ask("check", puzzle=puzzle).data["verdict"] == "unique"


def plot():
    backends, plots = ("-b", "sat", "-b", "csp"), ("--plot", "a.png", "--scatter", "b.pdf")
    output("bench", "--sizes", "3,4", "--count", "2", "--journal", "a.jsonl", *backends, *plots)
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert Path("b.pdf").read_bytes().startswith(b"%PDF")


def scan():
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    output("render", "example-6x6", "-o", "sheet.pdf")
    output("render", "example-6x6", "-o", "sheet.png")
    image = Image.open("sheet.png").convert("RGB")
    (mirrored := Image.Exif())[274] = 5
    photographs = "phone.heic", "phone.jpg", "phone.webp"
    for name in photographs:
        image.transpose(Image.TRANSPOSE).save(name, exif=mirrored.tobytes())
    read = output("scan", "sheet.pdf", "sheet.png", *photographs, "--to", "keen", "--show", "c.pdf")
    assert read.split() == output("convert", "example-6x6", "--to", "keen").split() * 5, read


def cluster():
    from distributed import LocalCluster

    puzzles = "example-4x4", "example-6x6"
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        lines = output("solve", *puzzles, "--json", "--cluster", local.scheduler_address)
    assert [json.loads(line)["status"] for line in lines.splitlines()] == ["solved"] * 2


EXTRAS = {"plot": plot, "scan": scan, "cluster": cluster}

if __name__ == "__main__":
    main(sys.argv[1])
    for extra in sys.argv[2:]:
        EXTRAS[extra]()
