"""The walls of a game ID: which neighbouring cells share a cage, in runs."""

import re
from functools import cache
from itertools import compress, groupby

from kenmodel.errors import InputError
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.puzzle.validation import outline_of

Cells = tuple[Cell, ...]

_OPEN, _WALL = b"\1", b"\0"
_SYMBOLS = "_abcdefghijklmnopqrstuvwxyz"
_LONG_RUN = 25  # `y` is this many open lines with no wall after them.
_RUNS = {symbol: _OPEN * length + _WALL for length, symbol in enumerate(_SYMBOLS)}
_RUNS["y"] = _OPEN * _LONG_RUN
_REPEATED_SYMBOL = re.compile(r"[_a-z][0-9]*+|[0-9]++")
_COMMON_RUNS = _RUNS | {f"{s}{n}": _RUNS[s] * n for s in "_ab" for n in range(2, 13)}


def read_walls(walls: str, size: int, line: int) -> list[Cells]:
    """The cells of each cage that the walls enclose, all in reading order."""
    return _enclosed(_openings(walls, size, line), size)


def read_solos_walls(walls: str, size: int, line: int) -> list[Cells]:
    """The same for Solo, which has no repeat counts, and whose long run is `z`."""
    runs = _RUNS | {"y": _OPEN * _LONG_RUN + _WALL, "z": _OPEN * _LONG_RUN}
    openings = b"".join([runs.get(symbol, b"") for symbol in walls])
    if len(openings) != 2 * size * (size - 1) + 1 or not runs.keys() >= set(walls):
        raise _wrong_length(str(len(openings)), size, line)
    return _enclosed(openings, size)


def _enclosed(openings: bytes, size: int) -> list[Cells]:
    """A union-find, in which each cell points to an earlier one of its cage, or to itself."""
    singles, neighbours = _board(size)
    cages = singles.copy()
    parents = list(range(len(cages)))
    for a, b in compress(neighbours, openings):
        while parents[a] != a:
            a = parents[a]
        while parents[b] != b:
            b = parents[b]
        if a > b:
            a, b = b, a
        if a != b:
            cages[a] += cages[b]
            cages[b], parents[b] = (), a
    return [cells if len(cells) < 3 else tuple(sorted(cells)) for cells in filter(None, cages)]


def write_walls(puzzle: Puzzle) -> str:
    """The walls between the cages of a square puzzle."""
    cells, (_, neighbours) = puzzle.cells, _board(puzzle.rows)
    owner = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    openings = bytes(owner[cells[a]] == owner[cells[b]] for a, b in neighbours)
    runs = (divmod(len(run), _LONG_RUN) for run in openings.split(_WALL))
    symbols = "".join("y" * long_runs + _SYMBOLS[rest] for long_runs, rest in runs)
    repeats = ((symbol, len(list(group))) for symbol, group in groupby(symbols))
    return "".join(symbol * count if count < 3 else f"{symbol}{count}" for symbol, count in repeats)


@cache
def _board(size: int) -> tuple[list[Cells], list[tuple[int, int]]]:
    """Each cell by itself, and the two beside each inner line, in the order of the walls."""
    side, gaps = range(size), range(size - 1)
    across = [(r * size + c, r * size + c + 1) for r in side for c in gaps]
    down = [(r * size + c, (r + 1) * size + c) for c in side for r in gaps]
    return [(cell,) for cell in outline_of(size, size).cells], across + down


def _openings(walls: str, size: int, line: int) -> bytes:
    """One byte for each inner line, and one for the closing wall."""
    places = 2 * size * (size - 1) + 1
    tokens = _REPEATED_SYMBOL.findall(walls)
    if len(tokens) > places:
        raise _wrong_length(f"more than {places}", size, line)
    openings = b"".join([_COMMON_RUNS.get(token) or _run(token, size, line) for token in tokens])
    if len(openings) != places:
        raise _wrong_length(str(len(openings)), size, line)
    if not openings.endswith(_WALL):
        raise InputError("the walls lack the closing wall. They cannot end in y.", line=line)
    return openings


def _run(token: str, size: int, line: int) -> bytes:
    symbol, count = token[0], token[1:].lstrip("0")
    if symbol not in _RUNS or not count:
        cause = "a number in the walls must follow a symbol, and be 1 or more."
        raise InputError(cause, line=line)
    if len(count) > 4 or int(count) * len(_RUNS[symbol]) > 4 * size * size:
        raise _wrong_length("far too many", size, line)
    return _RUNS[symbol] * int(count)


def _wrong_length(covered: str, size: int, line: int) -> InputError:
    return InputError(
        f"the walls cover {covered} places, but a {size}×{size} grid has "
        f"{2 * size * (size - 1) + 1}. Copy the whole ID again.",
        line=line,
    )
