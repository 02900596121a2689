"""What the eye takes from walls and marks, in words for a screen reader."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from kenmodel._support.wording import counted
from kenmodel.drawing.scene.text import plain, signed
from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name

_OPERATIONS = {
    "given": "",
    "add": "plus",
    "sub": "minus",
    "mul": "times",
    "div": "divide",
    "hidden": "hidden operation",
    "mod": "modulo",
    "pow": "power",
    "or": "bitwise or",
}
_MOST_CELLS_NAMED = 5


def spoken(puzzle: Puzzle, cages: Sequence[Cage]) -> list[str]:
    """For each cell in reading order, the rules that bear on it in one layout."""
    phrases: dict[Cell, list[str]] = defaultdict(list)
    for cell, phrase in _phrases(puzzle, cages):
        phrases[cell].append(phrase)
    return ["; ".join(phrases[cell]) for cell in puzzle.cells]


def _phrases(puzzle: Puzzle, cages: Sequence[Cage]) -> Iterator[tuple[Cell, str]]:
    for cage in cages:
        yield from ((cell, _in_cage(cell, cage)) for cell in cage.cells)
    for number, region in enumerate(puzzle.regions):
        name = ascii_lowercase[number] if number < len(ascii_lowercase) else f"({number + 1})"
        yield from ((cell, f"region {name}") for cell in region)
    yield from ((a, f"less than {cell_name(b)}") for a, b in puzzle.less_than)
    yield from ((b, f"more than {cell_name(a)}") for a, b in puzzle.less_than)
    for rule in puzzle.rules:
        sentence = plain(rule.sentence())
        yield from ((cell, sentence) for cell in dict.fromkeys(rule.cells))


def _in_cage(cell: Cell, cage: Cage) -> str:
    clue = f"cage {signed(cage.target)} {_OPERATIONS.get(cage.operation, cage.operation)}".strip()
    if len(cage.cells) > _MOST_CELLS_NAMED + 1:
        return f"{clue}, with {counted(len(cage.cells) - 1, 'other cell')}"
    company = " and ".join(cell_name(other) for other in cage.cells if other != cell)
    return f"{clue}, with {company}" if company else clue
