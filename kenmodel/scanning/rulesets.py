"""Decides what kind of puzzle a grid is, from its clues, its boxes and its notes."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kenmodel._support.deadline import Deadline
from kenmodel.puzzle import Puzzle
from kenmodel.scanning.clue_reader import ClueReader
from kenmodel.scanning.correction import quick_solve
from kenmodel.scanning.images import Array
from kenmodel.scanning.notes import Notes
from kenmodel.scanning.regions import Regions, lined_regions, shaded_boxes, usual_boxes
from kenmodel.scanning.walls import Walls

_SMALLEST_WITH_UNSEEN_BOXES = 6  # A smaller Latin square often has boxes by chance.
_MAY_REPEAT = "the sums have a solution only if a digit repeats in a cage."
_NO_SUMS = "the clues do not fit as sums, so their operations were taken to be hidden."
_NO_BOXES = "no boxes were seen, so this was taken for a Killer without."
_UNSEEN_BOXES = "no boxes were seen, but the sums fit a Killer's, so it was taken for one."


class Ruleset(NamedTuple):
    """How to read a grid's clues, what else holds, and any doubt about the two."""

    reader: ClueReader
    boxes: Regions
    notes: Notes
    is_killer: bool = False
    doubt: str = ""

    @property
    def blank(self) -> Puzzle:
        """The puzzle without its cages."""
        settings: dict[str, Any] = {"distinct_cages": self.is_killer} | self.notes.settings
        return Puzzle(self.reader.size, self.reader.size, regions=self.boxes, **settings)


def rulesets(board: Array, walls: Walls, reader: ClueReader, notes: Notes) -> Iterator[Ruleset]:
    """Yield the rules that the picture shows, and then others that it may mean."""
    adder, boxes = reader.of_sums(), shaded_boxes(board)
    are_sums, is_bare = notes.mean_sums or adder.sees_sums(), adder.sign_at == "nowhere"
    if are_sums or walls.inset:
        boxes = boxes or lined_regions(board, walls.areas())
    plain, killer = Ruleset(reader, boxes, notes), Ruleset(adder, boxes, notes, is_killer=True)
    if notes.are_ours:
        is_added = notes.mean_sums or (are_sums and not is_bare)
        yield plain._replace(reader=adder if is_added else reader)
    elif boxes and (are_sums or is_bare):
        yield killer
        yield killer._replace(is_killer=False, doubt=_MAY_REPEAT)
        if not are_sums:
            yield plain._replace(doubt=_NO_SUMS)
    else:
        if are_sums and is_bare and walls.inset:
            yield killer._replace(doubt=_NO_BOXES)
        yield plain
        if are_sums and is_bare and reader.size >= _SMALLEST_WITH_UNSEEN_BOXES:
            for unseen in usual_boxes(reader.size):
                yield killer._replace(boxes=unseen, doubt=_UNSEEN_BOXES)


def likeliest(possible: Sequence[Ruleset], walls: Walls, deadline: Deadline) -> Ruleset:
    """The first rules under which the clues, as they look, have a solution; or else the first.

    Rules with boxes go first, since clues seldom fit boxes by chance.
    """
    if len(possible) > 1:
        for rules in sorted(possible, key=lambda each: not each.boxes):
            cages = [each.cage(each.likeliest) for each in rules.reader.clues(walls.areas())]
            result = quick_solve(rules.blank, cages, deadline)
            if result.count or (result.reason and rules is possible[0]):
                return rules
    return possible[0]
