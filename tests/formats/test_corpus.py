"""Real files from other people."""

from contextlib import suppress
from functools import cache
from itertools import groupby

import pytest
from corpus import FOLDER, answers, needs_corpus, variants

from kenmodel.errors import InputError, Unsupported
from kenmodel.formats import FORMATS, dumps
from kenmodel.loading import entries, load, load_all, loads
from kenmodel.puzzle.verification import verify

pytestmark = [needs_corpus, pytest.mark.filterwarnings("ignore:Keen itself")]


@cache
def puzzles_by_file():
    files = {answer["file"] for answer in answers()} - {"variants.jsonl"}
    return {file: list(load_all(FOLDER / file)) for file in sorted(files)}


def test_every_answer_solves_the_puzzle_that_was_read():
    ordered = sorted(answers(), key=lambda answer: (answer["file"], answer["index"]))
    for file, group in groupby(ordered, key=lambda answer: answer["file"]):
        puzzles = variants() if file == "variants.jsonl" else puzzles_by_file()[file]
        for puzzle, answer in zip(puzzles, group, strict=True):
            assert puzzle.rows == answer["size"], file
            assert answer["grid"] is None or verify(puzzle, answer["grid"]) == [], file


def test_a_named_format_reads_what_recognition_reads():
    for file, puzzles in puzzles_by_file().items():
        if (folder := file.split("/")[0]) in FORMATS:
            assert list(load_all(FOLDER / file, folder)) == puzzles, file


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.slow
def test_every_puzzle_survives_each_format_that_holds_it(format, request):
    every, written = 1 if request.config.getoption("--whole-corpus") else 5, 0
    for file, puzzles in puzzles_by_file().items():
        for puzzle in puzzles[::every]:
            with suppress(Unsupported):
                assert loads(dumps(puzzle, format)) == puzzle, file
                written += 1
    assert written > 900 // every


@pytest.mark.parametrize("format", ["grid", "json"])
def test_every_variant_survives_our_formats(format, tmp_path):
    path = tmp_path / "variants"
    path.write_text(dumps(variants(), format), encoding="utf-8")
    assert [(p, p.title) for p in load_all(path)] == [(p, p.title) for p in variants()]


def test_keen_ids_are_written_as_keen_writes_them():
    for path in (FOLDER / "keen/sgt-keen").iterdir():
        assert dumps(load_all(path), "keen").split() == path.read_text().split()


def test_broken_files_are_refused_with_their_line():
    causes = {}
    for name, error in entries(FOLDER / "broken"):
        assert isinstance(error, InputError)
        causes[error.line] = error.cause
        assert error.source == name
    assert "cell 37 is off the 6×6 grid" in causes[15]
    assert "cover 24 places, but a 4×4 grid has 25" in causes[1]


def test_the_open_puzzle_is_read():
    assert load(FOLDER / "open/20x20_level5.txt").rows == 20
