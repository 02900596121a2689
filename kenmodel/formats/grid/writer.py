"""Writing the grid format."""

from collections.abc import Iterator
from itertools import count, groupby

from kenmodel.errors import Unsupported
from kenmodel.formats.capacity import has_usual_digits
from kenmodel.formats.grid.blocks import MOST_LINES
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import ASCII_SIGNS, write_clue
from kenmodel.formats.reading.pictures import draw, label_cells, letter_labels
from kenmodel.formats.reading.titles import is_plain, quote
from kenmodel.puzzle import Cage, Cell, Puzzle, boxes
from kenmodel.rules import Rule
from kenmodel.rules.cells import short_name

_SIGNS = ASCII_SIGNS | {"mul": "x"}
_ITEMS_A_LINE = 8


def write(puzzle: Puzzle) -> str:
    labelled = list(zip(letter_labels(), puzzle.cages, strict=False))
    twins = list(zip(map(str.upper, letter_labels()), puzzle.twin_cages, strict=False))
    settings = list(_write_settings(puzzle))
    if twins:
        cells = label_cells((cage.cells for _, cage in twins), (label for label, _ in twins))
        settings += _picture_setting("twin", puzzle, cells)
    picture = draw(puzzle, label_cells((cage.cells for cage in puzzle.cages), letter_labels()))
    clues = [f"{label} {_write_clue(cage)}" for label, cage in labelled + twins]
    if len(settings) + len(picture) + len(clues) >= MOST_LINES:
        raise Unsupported(f"the puzzle would be past the limit of {MOST_LINES - 1:,} lines.")
    return "\n\n".join("\n".join(part) for part in (settings, picture, clues) if part) + "\n"


def _write_clue(cage: Cage) -> str:
    if cage.operation == "given" and cage.target < 0:
        return f"= {cage.target}"
    return write_clue(cage, _SIGNS)


def _write_settings(puzzle: Puzzle) -> Iterator[str]:
    """The lines for everything but the cages. Whatever has its default value is left out."""
    values = {
        "title": puzzle.title if is_plain(puzzle.title) else quote(puzzle.title),
        "credit": puzzle.credit if is_plain(puzzle.credit) else quote(puzzle.credit),
        "size": puzzle.rows != puzzle.columns and f"{puzzle.rows}x{puzzle.columns}",
        "digits": not has_usual_digits(puzzle) and _write_digits(puzzle.digits),
        "diagonals": puzzle.diagonals and "yes",
        "distinct-cages": puzzle.distinct_cages and "yes",
        "lead": puzzle.lead != "any" and puzzle.lead,
        "hidden": puzzle.hidden != "any" and puzzle.hidden,
    }
    yield from (f"{key}: {value}" for key, value in values.items() if value)
    signs = [f"{short_name(a)}<{short_name(b)}" for a, b in puzzle.less_than]
    yield from _list_setting("less-than", signs)
    yield from _write_givens(puzzle)
    yield from _write_regions(puzzle)
    for kind, rules in groupby(puzzle.rules, type):
        yield from _write_rules(kind, list(rules), puzzle)


def _write_rules(kind: type[Rule], rules: list[Rule], puzzle: Puzzle) -> list[str]:
    """The rule's own spelling, which is tried out so that no file can lose a clue."""
    shape = puzzle.rows, puzzle.columns
    lines = list(kind.spell(rules, *shape))
    if not all(line.isprintable() for line in lines) or set(rules) != {
        rule for line in lines for rule in kind.read(uncommented(line), *shape)
    }:
        raise Unsupported(
            f"the rule {kind.name!r} does not read back from its spelling in grid. Use json."
        )
    return [f"{kind.name}: {line}".rstrip() for line in lines]


def _list_setting(key: str, items: list[str]) -> list[str]:
    starts = range(0, len(items), _ITEMS_A_LINE)
    return [f"{key}: {' '.join(items[start : start + _ITEMS_A_LINE])}" for start in starts]


def _picture_setting(key: str, puzzle: Puzzle, fields: dict[Cell, str]) -> list[str]:
    """The lines of a setting whose value is a picture."""
    return [f"{key}:", *(f"  {row}" for row in draw(puzzle, fields))]


def _write_digits(digits: tuple[int, ...]) -> str:
    if len(digits) > 2 and digits[-1] - digits[0] == len(digits) - 1:
        return f"{digits[0]}..{digits[-1]}"
    return " ".join(map(str, digits))


def _write_givens(puzzle: Puzzle) -> list[str]:
    if len(puzzle.givens) > _ITEMS_A_LINE:
        return _picture_setting("givens", puzzle, {cell: str(d) for cell, d in puzzle.givens})
    return _list_setting("givens", [f"{short_name(cell)}={n}" for cell, n in puzzle.givens])


def _write_regions(puzzle: Puzzle) -> Iterator[str]:
    regions = puzzle.regions
    if not regions:
        return
    height, width = regions[0][-1]  # The first box would end at this row and column.
    if puzzle.rows % height == 0 and puzzle.columns % width == 0:
        tiles = set(boxes(puzzle.rows, puzzle.columns, height, width))
        if tiles.issubset(regions):
            yield f"boxes: {height}x{width}"
            regions = tuple(region for region in regions if region not in tiles)
    for layer in _layers(regions):
        yield from _picture_setting("regions", puzzle, label_cells(layer, count(1)))


def _layers(regions: tuple[tuple[Cell, ...], ...]) -> Iterator[list[tuple[Cell, ...]]]:
    """The regions in groups that each fit into one picture."""
    waiting = list(regions)
    while waiting:
        layer, overlapping = [], []
        covered: set[Cell] = set()
        for region in waiting:
            if covered.isdisjoint(region):
                covered.update(region)
                layer.append(region)
            else:
                overlapping.append(region)
        yield layer
        waiting = overlapping
