"""Uses the installed command, in the current folder. The argument is what `auto` should be."""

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

    output("export", "example-6x6", "-o", "puzzle.cnf")
    assert b"\np cnf " in Path("puzzle.cnf").read_bytes()
    output("render", "example-6x6", "-o", "puzzle.png")
    assert Path("puzzle.png").read_bytes().startswith(b"\x89PNG")

    with serving() as server:
        for path in "/", "/icons.svg", "/styles/board.css", "/scripts/game/view.js":
            assert server.request("GET", path).status == 200, path
        puzzle = server.ask("generate", size=6, difficulty="medium").data["text"]
        assert server.ask("check", puzzle=puzzle).data["verdict"] == "unique"


if __name__ == "__main__":
    main(sys.argv[1])
