"""One bad puzzle in a file of many is reported with its line, and the rest are read."""

import json

import pytest

from kenmodel.errors import InputError
from kenmodel.formats import dumps, to_json
from kenmodel.loading import entries, loads


@pytest.mark.parametrize(
    ("format", "good", "bad"),
    [
        ("keen", "m6", "q6"),
        ("json", '"cages":[', '"cages":'),
        ("json", "]}]}", "]}"),
        ("json", '{"version"', '"version"'),
        ("json", '"mul"', '"mull"'),
        ("grid", "a a b b", "colour: red\n\na a b b"),
        ("grid", "a a b b", "a a b"),
        ("grid", "a a b b", "a a b b b"),
        ("grid", "a c d d\n", ""),
        ("grid", "a c d d", "a c ? d"),
        ("grid", "b 1-", "b what"),
        ("grid", "b 1-", "!!!"),
        ("grid", "g 12x\n", ""),
        ("grid", "g 12x", "g 12x\nz 4"),
        ("letters", "b: 1-", "b: 1-\nb: 2-"),
    ],
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_puzzle_spoils_no_other(format, good, bad, position, sample, file_of):
    texts = [dumps(sample, format)] * 3
    texts[position] = texts[position].replace(good, bad, 1)
    found = [entry.puzzle for entry in entries(file_of("\n".join(texts)))]
    error = found.pop(position)
    assert found == [sample, sample]
    above = sum(text.count("\n") + 1 for text in texts[:position])
    assert above < error.line <= above + texts[position].count("\n")


def test_a_cut_off_json_array_gives_its_whole_puzzles_and_an_error(sample, file_of):
    first, error = (entry.puzzle for entry in entries(file_of("[\n" + dumps(sample, "json"))))
    assert first == sample
    assert "no closing ]" in error.cause


@pytest.mark.parametrize("layout", [{"indent": 2}, {"indent": 0}, {"sort_keys": True}], ids=str)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_any_mark_missing_from_a_puzzle_in_a_json_array(layout, position, sample, file_of):
    text = json.dumps(to_json(loads("2:_b_,a4a2")), **layout)
    for gap in (index for index, character in enumerate(text) if character in '{}[]":,'):
        texts = [json.dumps(to_json(sample), **layout)] * 3
        texts[position] = text[:gap] + text[gap + 1 :]
        found = [entry.puzzle for entry in entries(file_of("[" + ",".join(texts) + "]"))]
        above = "".join(texts[:position]).count("\n")
        errors = [each for each in found if isinstance(each, InputError)]
        assert errors and all(above < each.line <= above + text.count("\n") + 1 for each in errors)
        assert found.count(sample) == 2, texts[position]


def test_an_unclosed_puzzle_does_not_swallow_a_long_file(sample, file_of):
    text = dumps(sample, "json")
    padded = text.rstrip() + "," + " " * 20_000 + "\n"
    error, *rest = (entry.puzzle for entry in entries(file_of(text[:-3] + ",\n" + padded * 99)))
    assert (error.line, rest) == (1, [sample] * 99)


@pytest.mark.parametrize("format", ["grid", "letters"])
@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize("title", ["", "Puzzle 7\n"])
def test_any_line_spoilt_in_a_picture_or_its_clues(format, position, title, sample, file_of):
    lines = dumps(sample, format).splitlines()
    for n in (n for n, line in enumerate(lines) if line):
        before, line, after = lines[:n], lines[n], lines[n + 1 :]
        for spoilt in (before + after, [*before, line[:3]], [*before, "a b", *after]):
            texts = [dumps(sample, format)] * 3
            texts[position] = "\n".join(spoilt) + "\n"
            name = file_of("\n".join(title + text for text in texts))
            found = [entry.puzzle for entry in entries(name)]
            assert found.count(sample) == 2 < len(found), texts[position]


@pytest.mark.parametrize("format", ["keen", "json"])
def test_prose_between_puzzles_is_a_fault(format, sample, file_of):
    text = dumps(sample, format)
    found = [entry.puzzle for entry in entries(file_of(f"Monday\n{text}no puzzle\n{text}"))]
    assert (found[0], found[1].line, found[2]) == (sample, 3, sample)


def test_a_grid_file_that_opens_like_another_format(sample, file_of):
    first = "1 2\n1 1\n1 4+\n2 2\n\n"
    found = [entry.puzzle for entry in entries(file_of(first + "a a\nb b\n\n" + dumps(sample)))]
    assert (found[0], found[1].line, found[2]) == (loads(first), 6, sample)


def test_the_rest_are_solved(run, file_of):
    good = "2:_b_,a4a2\n"
    outcome = run("solve", file_of(f"2:_b_,a4\n{good}{good}", "many.txt"), "--json")
    assert outcome.code == 2 and "many.txt:1: the walls make 2 cages" in outcome.err
    assert [record.get("status") for record in outcome.records][-2:] == ["solved"] * 2
