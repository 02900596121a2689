"""Puzzles and links that 36c62ea wrote. The files in `36c62ea/` must never be made anew."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from kenmodel import Cage, Puzzle, boxes, dumps, load_all, load_plugin, loads
from kenmodel.rules import Kropki, Skyscrapers

FILES = Path(__file__).with_name("36c62ea") / "puzzles"


def cells(*numbers):
    return [divmod(number, 10) for number in numbers]


def stored():
    own = load_plugin(FILES / "plugin.py")
    sides = [cells(11, 21, 31, 41), cells(42, 32, 22, 12), cells(21, 22, 23, 24)]
    sides += [cells(34, 33, 32, 31)]
    dots = [Kropki(cells(11, 12), "white"), Kropki(cells(21, 31), "black")]
    absent = [Kropki(cells(43, 44), "none"), Kropki(cells(33, 34), "no white")]
    values = [None, -7, True, "even", "a #1 // b", (1, 2), (1, ("x", 3))]
    gcd = [Cage("gcd", 2, cells(11, 12)), Cage("+", 6, cells(21, 22))]
    scattered = {(n, n): n for n in range(1, 10)}
    return [
        Puzzle(4, 4, rules=[Skyscrapers(x, n) for n, x in enumerate(sides, 1)], title="towers"),
        *(
            Puzzle(4, 4, rules=[*dots, Kropki([], shown)], title=f"dots: {shown}")
            for shown in ("all", "all white", "all black")
        ),
        Puzzle(4, 4, rules=absent, title="No. #7\n", credit="Zoë"),
        Puzzle(4, 4, rules=[own.Thermometer(cells(22, 12, 11))], givens={(4, 4): 1}),
        Puzzle(3, 4, rules=[own.Among(cells(11, 23), x) for x in values], title="kropki black"),
        Puzzle(2, 2, gcd, digits=[2, 4], title="an operation"),
        Puzzle(9, 9, givens=scattered, regions=boxes(9, 9, 3, 3), title="Sudoku"),
        Puzzle(9, 9, givens=scattered, title="Latin square"),
        Puzzle(6, 6, givens={(1, 1): 1}),
        Puzzle(4, 4, [Cage("=", 2, cells(11))], uncaged=Puzzle(4, 4).cells[1:]),
        *(Puzzle(side, side) for side in (4, 5, 6, 9)),
        Puzzle(4, 4, title="empty", credit="Ann"),
    ]


def whole(puzzles):
    return [(each, each.title, each.credit) for each in puzzles]


@pytest.mark.parametrize("name", ["puzzles.txt", "puzzles.json"])
def test_every_rule_opens_whole(name):
    assert whole(stored()) == whole(load_all(FILES / name))


@pytest.mark.parametrize(("name", "format"), [("puzzles.txt", "grid"), ("puzzles.json", "json")])
def test_every_rule_is_still_written_so(name, format):
    """Browsers keep each game under its puzzle's `grid` text."""
    assert dumps(stored(), format) == (FILES / name).read_text(encoding="utf-8")


def test_every_link_opens_whole():
    puzzles, links = stored(), (FILES / "links.txt").read_text(encoding="utf-8").split()
    texts = [parse_qs(urlsplit(link).fragment)["puzzle"][0] for link in links]
    assert whole(map(loads, texts)) == whole(puzzles)
