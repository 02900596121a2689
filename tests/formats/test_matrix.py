"""Every format, saved and spelt in every way and every pair of ways, gives the clean puzzle."""

import json
import random
import re

import pytest
from saving import misread, variations

from kenmodel.formats import FORMATS, dumps, to_json
from kenmodel.loading import load_all, loads

MANY = [name for name, each in FORMATS.items() if each.many]
SIGNS = {"mul": "xX×*", "div": "/÷:", "sub": "-−–"}
WORDS = {"mult": "mul", "mul": "mul", "div": "div", "sub": "sub"}
FIRST_CAGE_LINE = {"tuples": 1, "pipes": 1, "coords": 1, "mathdoku": 0, "neknek": 1}
CELL = {
    "tuples": r"\(\d+,\d+\)",
    "pipes": r"\d+,\d+",
    "coords": r"\d+ \d+(?=(?: \d+ \d+)*$)",
    "mathdoku": r"(?<=[ ,])\d+",
    "neknek": r"[A-Z]+\d+",
}


def with_signs(format, choice):
    sign = {name: signs[choice % len(signs)] for name, signs in SIGNS.items()}
    if format in ("tuples", "json"):
        return lambda text: re.sub("|".join(WORDS), lambda word: sign[WORDS[word[0]]], text)
    meaning = {each: name for name, signs in SIGNS.items() for each in signs}
    return lambda text: re.sub(
        r"(?<=[\d |\n])[-*/x÷](?=[\s|,])", lambda x: sign[meaning[x[0]]], text
    )


def swapped(format):
    if format == "tuples":
        return lambda text: re.sub(r"(\S+) (\d+)\n", r"\2 \1\n", text)
    if format == "json":
        return lambda text: re.sub(r'("operation": ?"\S+?")(,\s*)("target": ?\d+)', r"\3\2\1", text)
    if format == "neknek":
        return lambda text: re.sub(r"(?m)^([^#\s]) (\d+)", r"\2 \1", text)
    sign = r"(\d+)([ |]?)([-−–+*/xX×÷:#])(?=[\s|,])"
    return lambda text: re.sub(sign, r"\3\2\1", text)


def spaced(text):
    return re.sub(r"([\[\](){},|])", r" \1 ", text)


def shuffled(format):
    chance = random.Random(format)

    def mixed(items):
        return chance.sample(items, len(items))

    def cells_mixed(line):
        cells = iter(mixed(re.findall(CELL[format], line)))
        return re.sub(CELL[format], lambda _: next(cells), line)

    def shuffle(text):
        if format == "json":
            record = json.loads(text)
            cages = [cage | {"cells": mixed(cage["cells"])} for cage in mixed(record["cages"])]
            record = dict(mixed([*(record | {"cages": cages}).items()]))
            return json.dumps(record, indent=2 if text.count("\n") > 1 else None) + "\n"
        lines = text.splitlines()
        if format in CELL:
            start = FIRST_CAGE_LINE[format]
            lines[start:] = map(cells_mixed, mixed(lines[start:]))
        elif format in ("grid", "letters"):
            start = lines.index("") + 1
            lines[start:] = mixed(lines[start:])
        else:  # A picture fixes the order, but not the numbers of the cages.
            numbers = mixed(range(1, 200))
            start, label = (
                (0, r"(?<=r)\d+") if format == "regions" else (len(lines) // 2 + 1, r"\d+")
            )
            lines[start:] = [
                re.sub(label, lambda n: str(numbers[int(n[0])]), x) for x in lines[start:]
            ]
        return "\n".join(lines) + "\n"

    return shuffle


def spellings(format):
    if format == "keen":  # Its letters are its signs, and its order names its cages.
        return [{"spaces": spaced}]
    return [
        {"any order": shuffled(format)},
        {f"signs {choice}": with_signs(format, choice) for choice in range(4)},
        {"operation first": swapped(format)},
        {"spaces": spaced},
    ]


def indented(puzzles):
    return json.dumps([*map(to_json, puzzles)], indent=2) + "\n"


@pytest.mark.parametrize("format", [*FORMATS, "indented json"])
@pytest.mark.parametrize("named", [False, True])
def test_one_puzzle(format, named, sample):
    text = indented([sample])[2:-2] if " " in format else dumps(sample, format)
    format = format.split()[-1]
    ways = variations(text, spellings(format))
    assert misread(ways, lambda data: loads(data, format if named else None), sample) == {}


@pytest.mark.parametrize("format", FORMATS)
def test_each_spelling_changes_the_text(format, sample):
    text = dumps(sample, format)
    unchanged = [name for group in spellings(format) for name in group if group[name](text) == text]
    assert set(unchanged) <= {"signs 0", "signs 3", "spaces"}


@pytest.mark.parametrize("format", [*MANY, "indented json"])
def test_many_puzzles(format, sample, file_of):
    batch = [sample, loads("3:f_6,a6a6a6"), sample]
    text = indented(batch) if " " in format else dumps(batch, format)
    ways = variations(text, pairs=False)
    assert misread(ways, lambda data: list(load_all(file_of(data))), batch) == {}


@pytest.mark.parametrize("format", MANY)
@pytest.mark.parametrize("title", ["Puzzle {}", "No. {}", "Day {} (hard)", "Level {}\n-----"])
def test_a_title_above_each_of_many(format, title, sample, file_of):
    text = "\n".join(f"{title.format(n)}\n{dumps(sample, format)}" for n in range(3))
    assert list(load_all(file_of(text))) == [sample] * 3
