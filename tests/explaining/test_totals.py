"""A reader can redo a line sum from its sentence and their own candidates."""

import re
from itertools import combinations, product

import pytest

import kenmodel
from kenmodel import explain, generate

SENTENCE = re.compile(
    r"(?P<lines>.+?) adds? up to (?P<total>\d+); (?:take away (?P<taken>.+); )?"
    r"that leaves (?P<left>\d+) for (?P<sharers>.+); so .+"
)
CAGE = r"the \S+ (?P<twin>twin )?cage at (?P<first>r\dc\d)"
GIVEN = r"the given \d at (?P<given>r\dc\d)"
PART = rf"(?=r\d|the)(?P<cells>(?:r\dc\d\+?)+)?(?: in )?(?:{CAGE}|{GIVEN})?"
TERM = re.compile(rf"(?P<values>\d+) for {PART}")
SHARER = re.compile(rf"{PART}(?: \((?P<values>[^)]+)\))?")


def cells_in(text):
    return [(int(row), int(column)) for row, column in re.findall(r"r(\d)c(\d)", text or "")]


def numbers_in(text):
    runs = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {n for first, last in runs for n in range(int(first), int(last or first) + 1)}


def cells_of_lines(puzzle, text):
    if corner := cells_in(text):
        return next(sorted(region) for region in puzzle.regions if min(region) == corner[0])
    axis = text.lower().startswith("column")
    return [cell for cell in puzzle.cells if cell[axis] in numbers_in(text)]


def fillings(puzzle, candidates, cells, cage):
    """Every way to fill the cells, by trying them all."""
    groups = [*puzzle.regions, *[cells] * bool(cage and puzzle.distinct_cages)]
    differing = [
        (a, b)
        for a, b in combinations(cells, 2)
        if a[0] == b[0] or a[1] == b[1] or any(a in x and b in x for x in groups)
    ]
    for digits in product(*[candidates[cell] for cell in cells]):
        filling = dict(zip(cells, digits, strict=True))
        if (not cage or cage.holds(digits)) and all(filling[a] != filling[b] for a, b in differing):
            yield filling


def read_part(puzzle, candidates, match):
    """The cage that a part names, the cells that it adds, and its fillings by their sum."""
    first = cells_in(match["first"] or match["given"])
    layouts = puzzle.layouts[bool(match["twin"]) :] if first else ()
    named = (x for layout in layouts for x in layout if [x.cells[0]] == first)
    cage = next((x for x in named if match["first"] or len(x.cells) == 1), None)
    cells, by_sum = cells_in(match["cells"]) or cage.cells, {}
    for filling in fillings(puzzle, candidates, cage.cells if cage else cells, cage):
        by_sum.setdefault(sum(filling[cell] for cell in cells), []).append(filling)
    return cage, cells, by_sum


def redo(puzzle, candidates, step):
    said = SENTENCE.fullmatch(step.text)
    terms, sharers = [*TERM.finditer(said["taken"] or "")], [*SHARER.finditer(said["sharers"])]
    parts = [read_part(puzzle, candidates, match) for match in terms + sharers]
    lines, left = cells_of_lines(puzzle, said["lines"]), int(said["left"])
    assert sorted(cell for _, cells, _ in parts for cell in cells) == lines
    assert {cage for cage, _, _ in parts if cage} == set(step.cages)
    assert int(said["total"]) == sum(puzzle.digits) * len(lines) // len(puzzle.digits)
    assert left == int(said["total"]) - sum(int(term["values"]) for term in terms)
    for match, (_, _, by_sum) in zip(terms + sharers, parts, strict=True):
        assert not match["values"] or numbers_in(match["values"]) == set(by_sum)
    shared = [by_sum for _, _, by_sum in parts[len(terms) :]]
    kept = [
        filling
        for sums in product(*shared)
        if sum(sums) == left
        for by_sum, own in zip(shared, sums, strict=True)
        for filling in by_sum[own]
    ]
    for row, column, digit in step.removed:
        assert digit not in (held := {x[row, column] for x in kept if (row, column) in x}) and held


def redo_all(puzzle):
    candidates, count = {cell: set(puzzle.digits) for cell in puzzle.cells}, 0
    for step in explain(puzzle).steps:
        if step.technique in ("line sum", "shared house sum"):
            redo(puzzle, candidates, step)
            count += 1
        for row, column, digit in step.removed:
            candidates[row, column].remove(digit)
    return count


def test_a_sum_whose_parts_are_in_three_cages():
    assert (
        redo_all(kenmodel.load("6:_aa_7ba_a_4cab_bb_aa_4b_3a3,a13a7a9s1m72a6a17d2s3d2a15m10a12"))
        > 3
    )


@pytest.mark.parametrize(("kind", "count"), [("kenken", 16), ("killer", 2), ("twins", 2)])
def test_generated_puzzles(kind, count):
    puzzles = [generate(6, "expert", kind=kind, seed=seed) for seed in range(count)]
    assert sum(map(redo_all, puzzles)) >= count // 2
