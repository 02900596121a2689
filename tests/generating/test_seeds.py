"""Within one version, a seed gives the same puzzles however and wherever they are made."""

import os
import subprocess
import sys

import pytest

from kenmodel import dumps, generate, generate_all, load_all

REQUESTS = [
    (3, None, {}),
    (4, "easy", {}),
    (5, "hard", {}),
    (6, "expert", {}),
    (7, "extreme", {}),
    (9, "medium", {}),
    (16, None, {}),
    ((4, 6), "medium", {}),
    (7, "easy", {"symmetric": True}),
    (6, "hard", {"hidden": True}),
    (6, None, {"boxes": (2, 3)}),
    (6, None, {"operations": "+xmod^|"}),
    (6, None, {"min_cage": 3, "max_cage": 6}),
    (5, None, {"beyond_pairs": True, "digits": (-2, -1, 0, 1, 2)}),
    *[(4, None, {"kind": kind}) for kind in ("killer", "twins", "sudoku", "futoshiki")],
    *[(4, None, {"kind": kind}) for kind in ("skyscrapers", "kropki")],
]


@pytest.mark.parametrize("hash_seed", "12")
def test_a_fresh_process_with_any_hash_seed_makes_the_same_puzzles(hash_seed):
    # It makes them in the opposite order, so no puzzle may depend on what was made before.
    program = f"""
from kenmodel import dumps, generate
for size, difficulty, options in {REQUESTS[::-1]!a}:
    print(ascii(dumps(generate(size, difficulty, seed=3, **options))))
"""
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    there = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    here = [generate(size, grade, seed=3, **options) for size, grade, options in REQUESTS]
    assert there.splitlines()[::-1] == [ascii(dumps(puzzle)) for puzzle in here]


@pytest.mark.parametrize(
    "options", [{}, {"operations": "+", "min_cage": 4}, {"hidden": True}, {"difficulty": "hard"}]
)
@pytest.mark.slow
def test_every_backend_gives_the_same_puzzles(options):
    for seed in range(4):
        made = {generate(5, seed=seed, backend=b, **options) for b in ("auto", "sat", "cpsat")}
        assert len(made) == 1


def test_two_jobs_make_what_one_does(tmp_path):
    command = [sys.executable, "-m", "kenmodel", "generate", "--size", "5", "--seed", "3"]
    command += ["--difficulty", "hard", "--count", "6", "--jobs", "2", "-o", tmp_path / "made.txt"]
    subprocess.run(command, check=True)
    assert [*load_all(tmp_path / "made.txt")] == [*generate_all(5, "hard", count=6, seed=3)]


def test_a_higher_count_only_adds_puzzles_and_another_seed_gives_others():
    batch = [*generate_all(5, count=4, seed=3)]
    assert batch[0] == generate(5, seed=3)
    assert batch[:2] == [*generate_all(5, count=2, seed=3)]
    assert {*batch}.isdisjoint(generate_all(5, count=4, seed=4))


def test_an_unseeded_puzzle_records_its_seed():
    puzzle = generate(6)
    assert generate(6, seed=int(puzzle.credit.split()[-1])) == puzzle != generate(6)
