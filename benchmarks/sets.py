"""The sets of puzzles. Those from the corpus are empty unless KENMODEL_CORPUS names it."""

import os
from collections.abc import Iterable
from pathlib import Path

import kenmodel
from kenmodel import Puzzle
from kenmodel.benchmarking import random_boards


def from_corpus(pattern: str) -> list[Puzzle]:
    folder = os.environ.get("KENMODEL_CORPUS")
    if not folder:
        print(f"KENMODEL_CORPUS is not set, so {pattern} is left out.")
        return []
    files = sorted(path for path in Path(folder).glob(pattern) if path.is_file())
    return [puzzle for file in files for puzzle in kenmodel.load_all(file)]


def keen_9x9() -> list[Puzzle]:
    return [puzzle for puzzle in from_corpus("keen/*/*") if puzzle.rows == 9]


def large() -> list[Puzzle]:
    return from_corpus("large/*/*")


def seeded(
    sizes: Iterable[int], count: int, min_cage: int = 2, max_cage: int = 4, seed: int = 0
) -> list[Puzzle]:
    boards = random_boards(sizes, count, seed, min_cage=min_cage, max_cage=max_cage)
    return [puzzle for _, puzzle in boards]


def texts(puzzles: list[Puzzle], format: str) -> list[str]:
    return [kenmodel.dumps(puzzle, format) for puzzle in puzzles]
