"""What is read or built in bulk is what would have been, one piece at a time."""

import json
import pickle
from dataclasses import FrozenInstanceError

import pytest

from kenmodel import Cage, InputError, Puzzle, dumps, loads
from kenmodel.formats.grid.lines import clues_among
from kenmodel.model import Linear, Product
from kenmodel.puzzle.lowering import lower
from kenmodel.rules.operations import BUILT_IN

CELLS = (1, 1), (1, 2), (2, 1)


def outcome(make, *arguments):
    try:
        return make(*arguments)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("operation", [*(each.name for each in BUILT_IN), "x", "unheard"])
def test_a_quick_cage_is_the_same_cage_or_the_same_refusal(operation):
    for count in range(4):
        arguments = operation, 2, CELLS[:count]
        quick, usual = outcome(Cage.of, *arguments), outcome(Cage, *arguments)
        assert (type(quick), quick) == (type(usual), usual)


def test_what_is_built_quickly_is_frozen_and_ordinary():
    total, product = Cage.of("add", 3, CELLS[:2]), Cage.of("mul", 2, ((2, 1), (2, 2)))
    made = total, *lower(Puzzle(2, 2, [total, product])).constraints[-2:]
    assert made[1:] == (Linear((0, 1), (1, 1), "=", 3, total), Product((2, 3), 2, (), product))
    assert pickle.loads(pickle.dumps(made)) == made
    for each, field in zip(made, ["target", "constant", "target"], strict=True):
        with pytest.raises(FrozenInstanceError):
            setattr(each, field, 1)


@pytest.mark.parametrize("clue", ["{} 3+", "{}: 3+", "{}\t+ 3", "{}=3+  # a note", "{}+3"])
@pytest.mark.parametrize("labels", ["ab", "xX", ("12", "7")])
def test_clues_in_any_spelling_keep_their_lines(clue, labels):
    a, b = labels
    text = f"{a} {a}\n{b} {b}\n\n{clue.format(b)}\n\n# between\n{clue.format(a)}\n"
    assert loads(text) == loads("2:b__,a3a3")
    with pytest.raises(InputError, match="unknown operation") as caught:
        loads(text.replace(clue.format(a), f"{a} 3&"))
    assert caught.value.line == 7


def test_a_clue_does_not_run_on_into_the_next_line():
    assert clues_among(["a", "3+", "b 3", "+", "c: 2/"]) == {"b": " 3", "c": ": 2/"}


def test_boxes_of_a_sudoku_that_look_like_a_clue_are_a_row():
    assert loads("12 3x\nx4 x2\n\n21 x3\nx3 21\n") == loads("123..4.221.3.321")


@pytest.mark.parametrize(
    ("key", "value", "place"),
    [
        ("target", True, r"cages\[2\]\.target"),
        ("target", 10**2000, "limit"),
        ("operation", "unheard", r"cages\[2\]: unknown operation"),
        ("cells", [], r"cages\[2\]"),
        ("cells", [[2, 2], [3, True]], r"cages\[2\]\.cells\[1\]"),
        ("cells", [[2, 2], [3, 2, 1]], r"cages\[2\]\.cells\[1\]"),
        ("colour", "red", r"cages\[2\] has the unknown key"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_one_bad_cage_in_json_is_named(sample, key, value, place):
    record = json.loads(dumps(sample, "json"))
    record["cages"][2][key] = value
    with pytest.raises(InputError, match=place):
        loads(json.dumps(record))
