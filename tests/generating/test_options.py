from collections import Counter

import pytest

import kenmodel
from kenmodel import InputError, generate
from kenmodel.generating.recipe import recipe_for


def made(size, count=6, **options):
    """Puzzles that a second backend finds unique, and whose cages are connected."""
    for seed in range(count):
        puzzle = generate(size, seed=seed, **options)
        assert kenmodel.solve(puzzle, "sat", limit=2).count == 1
        assert all(is_connected(cage.cells) for cage in puzzle.cages)
        yield puzzle


def cages_of(size, count=6, **options):
    return [cage for puzzle in made(size, count, **options) for cage in puzzle.cages]


def is_connected(cells):
    reached = [cells[0]]
    for r, c in reached:
        reached += [x for x in cells if abs(x[0] - r) + abs(x[1] - c) == 1 and x not in reached]
    return len(reached) == len(cells)


@pytest.mark.parametrize("size", range(2, 17))
def test_every_size(size):
    [puzzle] = made(size, 1)
    assert (puzzle.rows, puzzle.columns, puzzle.uncaged) == (size, size, ())


@pytest.mark.parametrize("shape", [(2, 3), (3, 6), (6, 4)])
def test_rectangles(shape):
    assert {(puzzle.rows, puzzle.columns) for puzzle in made(shape)} == {shape}


@pytest.mark.parametrize(("least", "most"), [(1, 2), (2, 2), (3, 3), (2, 6), (4, 5)])
def test_cage_sizes(least, most):
    sizes = {len(cage.cells) for cage in cages_of(6, min_cage=least, max_cage=most)}
    assert (min(sizes), max(sizes)) == (least, most)


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        ("+", {"add"}),
        ("×÷", {"mul", "div"}),
        ("-", {"sub"}),
        ("add, sub", {"add", "sub"}),
        (["mul", "-"], {"mul", "sub"}),
        ("+xmod^|", {"add", "mul", "mod", "pow", "or"}),
    ],
)
def test_operations(asked, names):
    assert {cage.operation for cage in cages_of(6, operations=asked)} - {"given"} == names


@pytest.mark.parametrize("beyond_pairs", [False, True])
def test_subtraction_and_division_go_beyond_pairs_only_on_request(beyond_pairs):
    cages = cages_of(7, beyond_pairs=beyond_pairs)
    long = {cage.operation for cage in cages if len(cage.cells) > 2} - {"add", "mul"}
    assert long == ({"sub", "div"} if beyond_pairs else set())


def test_hidden_operations():
    assert {cage.operation for cage in cages_of(6, hidden=True)} - {"given"} == {"hidden"}


@pytest.mark.parametrize(("share", "counts"), [(0, {0}), (0.1, {3, 4}), (0.4, {14, 15})])
def test_share_of_single_cells(share, counts):
    for puzzle in made(6, singles=share):
        assert sum(len(cage.cells) == 1 for cage in puzzle.cages) in counts


@pytest.mark.parametrize("shape", [(3, 3), (6, 6), (7, 7), (4, 5)])
def test_symmetric_layouts(shape):
    for puzzle in made(shape, symmetric=True):
        turned = dict(zip(puzzle.cells, reversed(puzzle.cells), strict=True))
        layout = {frozenset(cage.cells) for cage in puzzle.cages}
        assert {frozenset(map(turned.get, cells)) for cells in layout} == layout


@pytest.mark.parametrize(
    "digits", [range(5), range(-2, 3), (1, 2, 3, 5, 8), (-999, -7, 0, 4, 1000)]
)
@pytest.mark.parametrize("options", [{"hidden": True}, {"operations": "+-x/%^|"}])
def test_digit_sets(digits, options):
    for puzzle in made(5, digits=digits, beyond_pairs=True, **options):
        assert puzzle.digits == tuple(digits)


@pytest.mark.parametrize("shape", [(6, 6), (4, 6)])
def test_boxes(shape):
    assert {puzzle.regions for puzzle in made(shape, boxes=(2, 3))} == {
        kenmodel.boxes(*shape, 2, 3)
    }


@pytest.mark.parametrize("size", [4, 6, 9])
def test_operations_are_mixed_and_single_cells_rare(size):
    for seed in range(25):
        uses = Counter(cage.operation for cage in generate(size, seed=seed).cages)
        assert uses.pop("given", 0) <= max(1, size**2 // 25)
        assert max(uses.values()) <= 0.6 * uses.total()


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        (1, {}, "from 2 to 16, not 1"),
        ((4, 17), {}, "from 2 to 16, not 17"),
        ("6", {}, "from 2 to 16, not '6'"),
        (6.0, {}, "from 2 to 16, not 6.0"),
        (6, {"difficulty": "fiendish"}, "Choose from easy, medium"),
        (6, {"seed": "one"}, "whole number"),
        (6, {"min_cage": 0}, "smallest cage"),
        (6, {"min_cage": 4, "max_cage": 3}, "largest cage must have from 4"),
        (5, {"min_cage": 2, "max_cage": 2}, "cannot fill a 5×5"),
        (6, {"operations": ""}, "at least one"),
        (6, {"operations": "+&"}, "operation '&'"),
        (6, {"operations": "-/", "min_cage": 3}, "take two cells"),
        (6, {"operations": "+^", "hidden": True}, "can be hidden"),
        (6, {"singles": 10}, "from 0 to 0.5"),
        (6, {"singles": 0.1, "min_cage": 2}, "no single cells"),
        (6, {"digits": range(5)}, "takes 6 digits"),
        (6, {"boxes": (2, 2)}, "each of the 6 digits"),
        (6, {"boxes": 3}, "a height and a width"),
        (9, {"operations": "/"}, "cages would not fit"),
        (2, {"singles": 0}, "said too little"),
        (4, {"operations": "-", "singles": 0}, "said too little"),
    ],
)
def test_refusals(size, options, cause):
    with pytest.raises(InputError, match=cause):
        generate(size, **{"seed": 1} | options)


def test_a_grade_that_prefers_large_cages_makes_do_with_the_pairs_that_the_operations_allow():
    recipe = recipe_for(6, kind="twins", difficulty="hard", operations="-/")
    assert max(recipe.cage_sizes) == 2
