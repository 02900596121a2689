"""Puzzles and exports that release 0.1.0 wrote. The files in `files/` must never be made anew."""

from pathlib import Path

import pytest

from kenmodel import Cage, Puzzle, dumps, load_all
from kenmodel.puzzle import boxes

FILES = Path(__file__).with_name("files")
CELLS = [(r, c) for r in range(1, 5) for c in range(1, 5)]


def cage(sign, target, *cells):
    return Cage(sign, target, [divmod(cell, 10) for cell in cells])


def puzzle(title, *cages, rows=4, **rules):
    caged = {cell for each in cages for cell in each.cells}
    uncaged = [cell for cell in CELLS[: rows * 4] if cell not in caged]
    return Puzzle(rows, 4, cages, uncaged=uncaged, title=title, **rules)


HIDDEN = cage("?", 12, 21, 22), cage("?", 6, 11, 12, 13)
TWINS = cage("x", 3, 11, 21), Cage("+", 36, set(CELLS) - {(1, 1), (2, 1)})
PUZZLES = [
    puzzle(
        "operations",
        *(cage("+", 3, 11, 12), cage("-", 1, 13, 14), cage("x", 12, 21, 22)),
        *(cage("/", 2, 23, 24), cage("mod", 1, 31, 32), cage("^", 2, 33, 34)),
        *(cage("|", 3, 41, 42), cage("=", 4, 43), cage("=", 3, 44)),
        credit="Zoë's “café”",
    ),
    puzzle("hidden", *HIDDEN),
    puzzle("hidden pairs", *HIDDEN, hidden="pairs"),
    puzzle("largest leads", cage("-", 1, 11, 12, 22), cage("/", 2, 31, 41, 42), lead="largest"),
    puzzle("digits", cage("+", -1, 11, 12), cage("x", 0, 21, 22), digits=[-1, 0, 2, 5]),
    puzzle("oblong", cage("+", 6, 11, 12, 13), cage("x", 12, 21, 22), rows=2),
    puzzle("twins", cage("+", 3, 11, 12), twin_cages=TWINS),
    puzzle(
        "givens and signs",
        givens={(1, 1): 1, (3, 2): 3},
        less_than=[((1, 1), (1, 2)), ((2, 3), (1, 3))],
    ),
    puzzle(
        "boxes and distinct cages",
        cage("+", 6, 12, 13, 23),
        regions=boxes(4, 4, 2, 2),
        distinct_cages=True,
    ),
    puzzle("diagonals", cage("+", 3, 11, 12), diagonals=True),
    puzzle(
        "jigsaw",
        cage("+", 4, 11, 44),
        regions=[[(1, 1), (1, 2), (1, 3), (2, 2)]],
        givens={(1, 4): 4},
    ),
]


@pytest.mark.parametrize("name", ["puzzles.txt", "puzzles.json"])
def test_every_rule_opens_whole(name):
    found = [(each, each.title, each.credit) for each in load_all(FILES / name)]
    assert found == [(each, each.title, each.credit) for each in PUZZLES]


@pytest.mark.parametrize(("name", "format"), [("puzzles.txt", "grid"), ("puzzles.json", "json")])
def test_every_rule_is_still_written_so(name, format):
    """Older releases must read our files, and browsers saved games under their `grid` text."""
    assert dumps(PUZZLES, format) == (FILES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "solution", "verdict"),
    [
        ("oblong.cnf", [[1, 2, 3, 4], [3, 4, 1, 2]], None),
        ("oblong.mzn", [[1, 3, 2, 4], [3, 4, 1, 2]], None),
        ("unique.cnf", [[1, 2], [2, 1]], "unique"),
    ],
)
def test_an_answer_to_an_export_is_decoded(run, name, solution, verdict):
    (record,) = run("decode", FILES / name, FILES / f"{name}.answer", "--json").records
    assert (record["solutions"], record.get("verdict")) == ([solution], verdict)
