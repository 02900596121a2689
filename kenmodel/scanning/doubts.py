"""Puts into words each part of a reading that may be wrong."""

from collections.abc import Iterator, Sequence

from kenmodel._support.deadline import Deadline
from kenmodel._support.wording import counted
from kenmodel.puzzle import Cage, Cell, Puzzle, cell_name
from kenmodel.scanning.clue_costs import ClueCosts
from kenmodel.scanning.correction import alternatives_to
from kenmodel.scanning.entries import Writing
from kenmodel.scanning.marks import Sighting
from kenmodel.scanning.result import Doubt
from kenmodel.scanning.walls import Walls


def of_clues(
    ranked: Sequence[ClueCosts], chosen: Sequence[Cage], puzzle: Puzzle, deadline: Deadline
) -> Iterator[Doubt]:
    for clues, cage in zip(ranked, chosen, strict=True):
        where, seen = f"the clue at {cell_name(cage.cells[0])}", clues.cage(clues.likeliest)
        if clues.is_illegible:
            text = f"{where} could not be read; {cage.clue} is a guess."
        elif cage != seen:
            text = f"{where} looks like {seen.clue}, but the solver chose {cage.clue}."
        elif alternatives := [*alternatives_to(clues, puzzle, deadline)]:
            others = " or ".join(alternative.clue for alternative in alternatives[:2])
            text = f"{where} was read as {cage.clue}, but may be {others}."
        elif not clues.is_clear:
            text = f"{where} was read as {cage.clue}, but is unclear."
        else:
            continue
        yield Doubt("clue", cage.cells, text, cage != seen or clues.is_illegible)


def of_walls(walls: Walls, puzzle: Puzzle) -> Iterator[Doubt]:
    for edge, is_wall in walls.doubtful([cage.cells for cage in puzzle.cages]).items():
        where = f"the line between {cell_name(edge[0])} and {cell_name(edge[1])}"
        taken, looks_a_wall = "a wall" if is_wall else "no wall", walls.weights[edge] > 0
        if is_wall == looks_a_wall:
            yield Doubt("wall", edge, f"{where} was taken for {taken}, but is unclear.")
        else:
            looks = (("light", "heavy"), ("open", "outlined"))[bool(walls.inset)][looks_a_wall]
            yield Doubt("wall", edge, f"{where} looks {looks}, but was taken for {taken}.", True)


def of_rules(assumption: str, marks: Sequence[Sighting]) -> Iterator[Doubt]:
    if assumption:
        yield Doubt("rule", (), assumption)
    if marks:
        cells = tuple(sorted({cell for mark in marks for cell in mark.cells}))
        text = f"there is {described(marks)}. If that stands for a rule, the rule is left out."
        yield Doubt("rule", cells, text)


def of_writing(writing: Writing) -> Iterator[Doubt]:
    if cells := writing.unread:
        text = f"what is written at {_named(cells)} could not be read, and is left out."
        yield Doubt("entry", tuple(cells), text)


def of_givens(cells: Sequence[Cell]) -> Iterator[Doubt]:
    if cells:
        text = f"the cages leave several solutions, so what is printed at {_named(cells)} is given."
        yield Doubt("rule", tuple(cells), text)


def described(marks: Sequence[Sighting]) -> str:
    more = f", and {counted(len(marks) - 1, 'other mark')}" if marks[1:] else ""
    return marks[0].text + more


def _named(cells: Sequence[Cell]) -> str:
    more = f" and in {counted(len(cells) - 1, 'other cell')}" if cells[1:] else ""
    return cell_name(cells[0]) + more
