"""Backends against the corpus's answers: a sample, or with `--whole-corpus` every puzzle."""

from functools import cache

import corpus
import pytest

import kenmodel

pytestmark = corpus.needs_corpus

LARGEST = {"auto": 32, "sat": 32, "cpsat": 32, "mip": 6, "constraint": 6, "csp": 6}


def pytest_generate_tests(metafunc):
    answers = corpus.answers()
    if not metafunc.config.getoption("--whole-corpus"):
        answers = [answer for answer in answers if answer["size"] <= 9][::23]
    cases = [
        pytest.param(backend, answer, id=f"{backend}-{answer['file']}#{answer['index'] + 1}")
        for backend, largest in LARGEST.items()
        for answer in answers
        if answer["size"] <= largest
    ]
    metafunc.parametrize(("backend", "answer"), cases)


@cache
def puzzles_in(file):
    if file == "variants.jsonl":
        return corpus.variants()
    return list(kenmodel.load_all(corpus.FOLDER / file))


def test_the_answer_matches(backend, answer):
    puzzle = puzzles_in(answer["file"])[answer["index"]]
    result = kenmodel.solve(puzzle, backend, limit=2, timeout=60)
    assert result.reason is None
    assert [0, 1, "many"][result.count] == answer["solutions"]
    if result.count == 1:
        assert [list(row) for row in result.solution] == answer["grid"]
