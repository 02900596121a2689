"""Pictures: a grid drawn as rows of labels, where cells with the same label belong together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, product

from kenmodel._support.wording import counted
from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.fields import SignedTarget
from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name
from kenmodel.puzzle.validation import outline_of

Picture = list[tuple[int, list[str]]]
"""Each row's line number and fields."""

EMPTY = "."

SUDOKU_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""The sides at which bare digits are a Sudoku, each with the height and width of its boxes."""


def usual_width(picture: Picture) -> int:
    """The width that most rows have, so that a fault in the first is not blamed on the others."""
    widths = [len(fields) for _, fields in picture]
    return max(dict.fromkeys(widths), key=lambda each: (widths.count(each), each == len(widths)))


def check_shape(picture: Picture, rows: int, columns: int, advice: str = "") -> None:
    """Refuse a picture of another shape. `advice` is for one with the wrong number of rows."""
    for row, (line, fields) in enumerate(picture[:rows], 1):
        if len(fields) != columns:
            raise InputError(
                f"row {row} has {counted(len(fields), 'cell')}, but the grid is {columns} wide.",
                line=line,
            )
    if len(picture) != rows:
        raise InputError(
            f"there {'is' if len(picture) == 1 else 'are'} {counted(len(picture), 'row')}, but a "
            f"{rows}×{columns} grid has {rows}."
            + (" Is the text cut off?" if len(picture) < rows else "")
            + advice,
            line=picture[min(rows, len(picture) - 1)][0],
        )


def labels_in(rows: Iterable[tuple[int, list[str]]]) -> set[str]:
    return set[str]().union(*[labels for _, labels in rows])


def cells_by_label(picture: Picture) -> dict[str, list[Cell]]:
    """The cells of each label, in reading order, in a picture whose shape has been checked."""
    groups = defaultdict(list)
    cells = outline_of(len(picture), len(picture[0][1])).cells
    labels = chain.from_iterable([row for _, row in picture])
    for label, cell in zip(labels, cells, strict=True):
        groups[label].append(cell)
    return groups


def cages_with_clues_inside(
    builder: Builder, labels: Picture, clues: Mapping[Cell, tuple[SignedTarget, int]]
) -> list[Cage]:
    """The cages of a picture in which one cell of each holds its clue, given with its line."""
    cages = []
    for label, cells in cells_by_label(labels).items():
        holders = [cell for cell in cells if cell in clues]
        if not holders:
            raise InputError(
                f"cage {label}, at {cell_name(cells[0])}, has no clue.",
                line=labels[cells[0][0] - 1][0],
            )
        clue, line = clues[holders[-1]]
        if len(holders) > 1:
            raise InputError(
                f"cage {label} has two clues, at {cell_name(holders[0])} and at "
                f"{cell_name(holders[-1])}. Remove one of them.",
                line=line,
            )
        cages.append(builder.cage(clue, cells, line))
    return cages


def letter_labels() -> Iterator[str]:
    """a to z, then aa, ab and so on."""
    for length in count(1):
        yield from map("".join, product("abcdefghijklmnopqrstuvwxyz", repeat=length))


def label_cells(groups: Iterable[Iterable[Cell]], labels: Iterable[object]) -> dict[Cell, str]:
    """The label of each cell, where the groups take the labels in order."""
    return {
        cell: str(label) for group, label in zip(groups, labels, strict=False) for cell in group
    }


def rows_of(puzzle: Puzzle, fields: Mapping[Cell, str]) -> list[Sequence[str]]:
    """The fields row by row, with `.` for a cell that has none."""
    flat = [fields.get(cell, EMPTY) for cell in puzzle.cells]
    return [flat[start : start + puzzle.columns] for start in range(0, len(flat), puzzle.columns)]


def draw(puzzle: Puzzle, fields: Mapping[Cell, str]) -> list[str]:
    """The lines of a picture, with its columns aligned."""
    width = max(map(len, fields.values()), default=1)
    rows = rows_of(puzzle, fields)
    return [" ".join([field.ljust(width) for field in row]).rstrip() for row in rows]
