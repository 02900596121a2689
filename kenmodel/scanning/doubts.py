"""Doubts, in words."""

from collections.abc import Sequence

from kenmodel._support.wording import counted
from kenmodel.puzzle import Cage, Cell, cell_name
from kenmodel.scanning.clues import Clues
from kenmodel.scanning.result import Doubt
from kenmodel.scanning.walls import Edge


def of_clue(clues: Clues, cage: Cage, rivals: Sequence[Cage]) -> Doubt | None:
    where, seen = f"the clue at {cell_name(cage.cells[0])}", clues.cage(clues.likeliest)
    if clues.is_illegible:
        text = f"{where} could not be read; {cage.clue} is a guess."
    elif cage != seen:
        text = f"{where} looks like {seen.clue}, but the solver chose {cage.clue}."
    elif rivals:
        others = " or ".join(rival.clue for rival in rivals[:2])
        text = f"{where} was read as {cage.clue}, but may be {others}."
    elif not clues.is_plain:
        text = f"{where} was read as {cage.clue}, but is unclear."
    else:
        return None
    return Doubt("clue", cage.cells, text, cage != seen or clues.is_illegible)


def of_wall(edge: Edge, is_wall: bool, weight: float) -> Doubt:
    where = f"the line between {cell_name(edge[0])} and {cell_name(edge[1])}"
    looks, taken = ("heavy" if weight > 0 else "light"), ("a wall" if is_wall else "no wall")
    if changed := is_wall != (weight > 0):
        return Doubt("wall", edge, f"{where} looks {looks}, but was taken for {taken}.", changed)
    return Doubt("wall", edge, f"{where} was taken for {taken}, but is unclear.")


def of_writing(cells: Sequence[Cell]) -> Doubt:
    more = f" and in {counted(len(cells) - 1, 'other cell')}" if cells[1:] else ""
    text = f"what is written at {cell_name(cells[0])}{more} could not be read, and is left out."
    return Doubt("entry", tuple(cells), text)
