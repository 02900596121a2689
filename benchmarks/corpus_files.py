"""The corpus that KENMODEL_CORPUS names, for the benchmarks that cannot do without it."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from kenmodel import Puzzle, load_all


def folder() -> Path:
    """The corpus. Without one the script ends here."""
    path = Path(os.environ.get("KENMODEL_CORPUS") or "no-corpus")
    if not (path / "answers.jsonl").is_file():
        sys.exit("Set KENMODEL_CORPUS to a corpus folder.")
    return path


def solvable(size: int, within: str = "") -> list[Puzzle]:
    """The classic puzzles of one size that have a solution, from the folders that start so."""
    lines = (folder() / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    answers: list[dict[str, Any]] = [json.loads(line) for line in lines]
    return [
        _puzzles(answer["file"])[answer["index"]]
        for answer in answers
        if answer["size"] == size
        and answer["solutions"]
        and answer["file"].startswith(within)
        and answer["file"] != "variants.jsonl"
    ]


@cache
def _puzzles(file: str) -> list[Puzzle]:
    return list(load_all(folder() / file))
