"""Tatham's other Latin squares, and one-line Sudokus."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kenmodel import InputError, Puzzle, explain, load, loads, solve
from kenmodel.loading import entries
from kenmodel.rules import Kropki, Skyscrapers

IDS = {
    "Towers": "5:2/3/3//3/3/3////////4////2/,j3n",
    "Solo": "4jk:p,a_a__abab_bc,b______aaa_a_aaa,9b3_4_6_4d9_5c",
    "Unequal": "3:0R,0,0,0,0,0,0,0U,1,",
}
SETTINGS = {
    "towers": ["4de", "6dh", "7dx"],
    "unequal": ["4dt", "6dk", "5adk", "10de"],
    "solo": ["2x3", "3x2x", "3x3db", "3x3k", "7j", "5jk", "6jx", "2x2ka", "3x4"],
}


@pytest.mark.parametrize(("game", "setting"), [(g, s) for g in SETTINGS for s in SETTINGS[g]])
def test_the_games_own_ids_are_unique(game, setting, file_of):
    program = shutil.which(f"sgt-{game}", path=f"{os.environ['PATH']}:/usr/games")
    if program is None:
        pytest.skip("Tatham's puzzles are not installed")
    ids = subprocess.run([program, "--generate", "3", f"{setting}#1"], capture_output=True).stdout
    assert [solve(entry.puzzle, limit=2).count for entry in entries(file_of(ids))] == [1] * 3


def test_what_the_fields_mean():
    towers = load(IDS["Towers"])
    assert Skyscrapers([(r, 1) for r in range(5, 0, -1)], 3) in towers.rules
    assert towers.givens == (((3, 1), 3),)
    assert load(IDS["Unequal"]).less_than == (((1, 2), (1, 1)), ((2, 2), (3, 2)))
    dot = Kropki([(1, 1), (1, 2)], "white")
    assert load("2a:0R,0L,0,0,") == Puzzle(2, 2, rules=[dot, Kropki((), "all white")])
    killer = load(IDS["Solo"])
    assert (killer.distinct_cages, len(killer.regions), killer.cages[0].target) == (True, 4, 9)
    assert load("2x3x:a4d1_5_6g4b2g5_3_6d1a").diagonals


@pytest.mark.parametrize("game", IDS)
def test_an_address_or_a_save_file_is_the_same_puzzle(game):
    settings, _, description = IDS[game].partition(":")
    fields = {"SAVEFILE": "Puzzles", "GAME": game, "PARAMS": settings, "DESC": description}
    saved = "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())
    assert loads(saved) == load(f"https://example.org/x.html#{IDS[game]}") == load(IDS[game])
    with pytest.raises(InputError, match=r"line 4: DESC .* cut off"):
        loads(saved[:-3])
    with pytest.raises(InputError, match="line 2: this is a game of 'Mines'"):
        loads(saved.replace(f"{len(game)}:{game}", "5:Mines"))


@pytest.mark.parametrize("game", IDS)
def test_an_id_that_is_cut_off_is_refused(game):
    with pytest.raises(InputError, match="whole ID"):
        load(IDS[game][:-2])


def test_sudokus_a_line_each(file_of):
    text = "Easy ones\n.2.....34.....1.\n.2.....34.....1\n0200000340000010 rated 1.2\n"
    first, bad, last = (entry.puzzle for entry in entries(file_of(text)))
    assert (first, first.title, bad.line) == (last, "Easy ones", 3)
    assert len(load("." * 36).regions[0]) == 6


def test_the_corpus_of_skyscrapers():
    path = Path(os.environ.get("KENMODEL_CORPUS", "absent"), "skyscrapers.jsonl")
    if not path.exists():
        pytest.skip("the corpus is absent")
    for record in map(json.loads, path.read_text().splitlines()):
        sides = ("top", "bottom", "left", "right")
        lines = [f"skyscrapers: {x} {' '.join(str(n or 0) for n in record[x])}" for x in sides]
        rows = record["givens"] or [[0] * record["size"]] * record["size"]
        puzzle = loads("\n".join([*lines, *["".join(str(n or 0) for n in row) for row in rows]]))
        assert solve(puzzle, limit=2).solutions == (tuple(map(tuple, record["grid"])),)
        assert explain(puzzle).difficulty
