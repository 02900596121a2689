"""Whatever is written is recognised and read back as an equal puzzle."""

import json
import math
import random
from contextlib import suppress
from dataclasses import fields
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenmodel.errors import Unsupported
from kenmodel.formats import FORMATS, FormatWarning, dumps, from_json, to_json
from kenmodel.loading import load_all, loads
from kenmodel.puzzle import Cage, Puzzle, boxes, define_operation

pytestmark = pytest.mark.filterwarnings("ignore:Keen itself")

CLASSIC = ["add", "sub", "mul", "div"]
OTHERS = [name for name in FORMATS if name not in ("grid", "json")]
SCHEMA = json.loads((files("kenmodel.formats") / "puzzle.schema.json").read_text())
AWKWARD = [
    "#1",
    "a\nb",
    '"x"',
    " x",
    "size: 3",
    "a 3+",
    "1 SOLUTION",
    "\0\x1b",
    "\\",
    "{",
    "\u2028",
]
texts = st.text(max_size=12) | st.sampled_from(AWKWARD)


@pytest.fixture(autouse=True)
def gcd(own_rules):
    define_operation("gcd", math.gcd)


def cells_of(rows, columns):
    return [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]


def connected_puzzle(size, chance):
    """Each cell starts a cage, or joins the one above it or to its left."""
    owner, groups = {}, {}
    joining = chance.choice([0, 0.5, 0.6, 0.98, 1])
    for r, c in cells_of(size, size):
        neighbours = [owner[cell] for cell in [(r - 1, c), (r, c - 1)] if cell in owner]
        joins = neighbours and chance.random() < joining
        owner[r, c] = chance.choice(neighbours) if joins else (r, c)
        groups.setdefault(owner[r, c], []).append((r, c))
    top = chance.choice([4, 500, 10**30, 10**500])
    cages = [Cage(chance.choice(CLASSIC), chance.randrange(top), g) for g in groups.values()]
    return Puzzle(size, size, cages)


@st.composite
def layouts(draw, cells):
    chance = draw(st.randoms(use_true_random=True))
    labels = range(-draw(st.integers(0, 1)), draw(st.integers(0, len(cells))) or 1)
    groups = {}
    for cell in cells:
        groups.setdefault(chance.choice(labels), []).append(cell)
    groups.pop(-1, None)
    cages = []
    for group in groups.values():
        operations = [*CLASSIC, "hidden", "pow", "or", "gcd"] + ["mod"] * (len(group) == 2)
        target = draw(st.integers(-9, 9) | st.integers())
        cages.append(Cage(chance.choice(operations), target, group))
    return cages


@st.composite
def puzzles(draw):
    rows = draw(st.integers(1, 5))
    columns = draw(st.just(rows) | st.integers(1, 5))
    cells, count = cells_of(rows, columns), max(rows, columns)
    cell = st.sampled_from(cells)
    any_digits = st.sets(st.integers(-1000, 1000), min_size=count, max_size=count).map(sorted)
    digits = draw(st.integers(-3, 1).map(lambda low: range(low, low + count)) | any_digits)
    cages, twins = (draw(st.just([]) | layouts(cells)) for _ in range(2))
    covered = [{c for cage in layout for c in cage.cells} for layout in (cages, twins or cages)]
    tilings = [(h, w) for h, w in cells if rows % h == columns % w == 0 and h * w <= count]
    tiles = draw(st.just(()) | st.sampled_from(tilings).map(lambda b: boxes(rows, columns, *b)))
    return Puzzle(
        rows,
        columns,
        cages,
        digits=digits,
        twin_cages=twins,
        uncaged=set(cells) - (covered[0] & covered[1]),
        givens=draw(st.dictionaries(cell, st.sampled_from(digits))),
        regions=[*tiles, *draw(st.lists(st.sets(cell, min_size=1, max_size=count), max_size=3))],
        diagonals=rows == columns and draw(st.booleans()),
        distinct_cages=draw(st.booleans()),
        less_than=[(a, b) for a, b in draw(st.lists(st.tuples(cell, cell))) if a != b],
        lead=draw(st.sampled_from(["any", "largest"])),
        hidden=draw(st.sampled_from(["any", "pairs"])),
        title=draw(texts),
        credit=draw(texts),
    )


def with_names(puzzles):
    return [(puzzle, puzzle.title, puzzle.credit) for puzzle in puzzles]


@settings(max_examples=50)
@given(batch=st.lists(puzzles(), min_size=1, max_size=3))
def test_our_formats_hold_every_rule_and_many_puzzles(batch, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "batch"
    for format in ("grid", "json"):
        path.write_bytes(dumps(batch, format).encode())
        assert with_names(load_all(path)) == with_names(batch)


@settings(max_examples=50)
@given(puzzles())
def test_the_writer_keeps_to_the_schema(puzzle):
    record = to_json(puzzle)
    jsonschema.Draft202012Validator(SCHEMA).validate(record)
    assert record == json.loads(json.dumps(record))
    assert from_json(record) == puzzle


def test_the_schema_is_valid_and_lists_every_field_of_a_puzzle():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert set(SCHEMA["properties"]) == {"$schema", "version", *(x.name for x in fields(Puzzle))}


@pytest.mark.parametrize("format", FORMATS)
def test_classic_puzzles_of_every_size(format):
    chance = random.Random(format)
    for size in [*range(1, 33), *[1, 2, 2, 2, 3] * 20]:
        puzzle = connected_puzzle(size, chance)
        assert loads(dumps(puzzle, format)) == puzzle


@pytest.mark.parametrize("format", [name for name, each in FORMATS.items() if each.many])
def test_many_small_puzzles_stay_apart(format, file_of):
    chance = random.Random(format)
    batch = [connected_puzzle(chance.randint(1, 4), chance) for _ in range(200)]
    text = dumps(batch, format)
    assert list(load_all(file_of(text))) == batch
    assert list(load_all(file_of(text.replace("\n\n", "\n")))) == batch


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("title", [*AWKWARD, "Monday", 'Über "x" \\ y'])
def test_a_title_stays_text(format, title, sample):
    text = dumps(Puzzle(4, 4, sample.cages, title=title), format)
    kept = format in ("grid", "json", "letters", "regions")
    assert (loads(text), loads(text).title) == (sample, title if kept else "")
    assert text.replace("\n", "").isprintable()


def test_a_target_past_two_to_the_53_is_a_string():
    def written(target):
        return to_json(Puzzle(1, 1, [Cage("", target, [(1, 1)])]))["cages"][0]["target"]

    assert (written(2**53), written(2**53 + 1)) == (2**53, "9007199254740993")


ROWS = [Cage("add", 3, [(1, 1), (1, 2)]), Cage("add", 3, [(2, 1), (2, 2)])]
BEYOND_CLASSIC = {
    "rectangular": Puzzle(1, 2, ROWS[:1]),
    "digits other than 1 to 2": Puzzle(2, 2, ROWS, digits=[0, 3]),
    "twin cages": Puzzle(2, 2, ROWS, twin_cages=ROWS),
    "cells in no cage": Puzzle(2, 2, ROWS[:1], uncaged=ROWS[1].cells),
    "givens": Puzzle(2, 2, ROWS, givens={(1, 1): 1}),
    "regions": Puzzle(2, 2, ROWS, regions=[[(1, 1), (2, 2)]]),
    "diagonals": Puzzle(2, 2, ROWS, diagonals=True),
    "distinct cages": Puzzle(2, 2, ROWS, distinct_cages=True),
    "less-than": Puzzle(2, 2, ROWS, less_than=[((1, 1), (1, 2))]),
    "lead: largest": Puzzle(2, 2, ROWS, lead="largest"),
    "hidden: pairs": Puzzle(2, 2, ROWS, hidden="pairs"),
    "negative targets": Puzzle(2, 2, [Cage("sub", -1, ROWS[0].cells), ROWS[1]]),
    **{
        f"the {name} operation": Puzzle(2, 2, [Cage(name, 1, ROWS[0].cells), ROWS[1]])
        for name in ("mod", "pow", "or")
    },
}


@pytest.mark.parametrize("cause", BEYOND_CLASSIC)
def test_other_formats_refuse_each_variant_by_name(cause):
    for format in OTHERS:
        with pytest.raises(Unsupported, match=f"the {format} format cannot hold .*{cause}"):
            dumps(BEYOND_CLASSIC[cause], format)


def test_an_added_operation_needs_our_formats():
    puzzle = Puzzle(2, 2, [Cage("gcd", 1, cage.cells) for cage in ROWS])
    assert holders_of(puzzle) == {"grid", "json"}
    with pytest.raises(Unsupported, match="cannot hold the gcd operation"):
        dumps(puzzle, "tuples")


def holders_of(puzzle):
    holders = set()
    for format in FORMATS:
        with suppress(Unsupported):
            assert loads(dumps(puzzle, format)) == puzzle
            holders.add(format)
    return holders


def test_hidden_operations_need_puzzlekit_or_our_formats():
    puzzle = Puzzle(2, 2, [Cage("?", 3, cage.cells) for cage in ROWS])
    assert holders_of(puzzle) == {"puzzlekit", "grid", "json"}


def test_only_keen_refuses_a_disconnected_cage():
    puzzle = Puzzle(2, 2, [Cage("+", 2, [(1, 1), (2, 2)]), Cage("+", 4, [(1, 2), (2, 1)])])
    assert holders_of(puzzle) == set(FORMATS) - {"keen"}
    with pytest.raises(Unsupported, match=r"disconnected cage, such as the 2\+ cage"):
        dumps(puzzle, "keen")


def test_text_that_could_not_be_read_back_is_not_written():
    huge = Puzzle(32, 32, [Cage("", 10**1999, [cell]) for cell in cells_of(32, 32)])
    with pytest.raises(Unsupported, match="1 MiB"):
        dumps(huge)


def test_ids_that_keen_would_refuse_bring_a_warning():
    with pytest.warns(FormatWarning, match="sizes from 3 to 9"):
        dumps(Puzzle(2, 2, ROWS), "keen")
    with pytest.warns(FormatWarning, match="on two cells"):
        dumps(Puzzle(3, 3, [Cage("sub", 0, cells_of(3, 3))]), "keen")


def test_long_runs_of_open_lines_are_spelt_as_keen_reads_them():
    whole = Puzzle(6, 6, [Cage("add", 126, cells_of(6, 6))])
    assert dumps(whole, "keen") == "6:yyj,a126\n"
    assert loads("6:zyh,a126") == whole
