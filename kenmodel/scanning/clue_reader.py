"""Reads the clue of any cage of one grid, as that grid prints its clues."""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from kenmodel.scanning.boards import Board
from kenmodel.scanning.clue_costs import ClueCosts, clue_costs, possible_sums
from kenmodel.scanning.images import Array
from kenmodel.scanning.lattice import CELL
from kenmodel.scanning.ocr import RecognisedText, recognised_clue, sign_position
from kenmodel.scanning.segmentation import TextLocator
from kenmodel.scanning.walls import Area, Walls

_MOST_ARE_SUMS = 0.7
_FEWEST_SIGNED = 0.25
_TOTAL_SLACK = 0.1
_MOST_ARE_PLAIN = 0.92


class ClueReader:
    """Ranks the clues of cages, and keeps the results, since layouts share most of their cages."""

    def __init__(self, size: int, locator: TextLocator, walls: Walls) -> None:
        self.size, self.locator, self._walls = size, locator, walls
        self._only_sums = self._is_bare = False
        self._texts: dict[bytes, RecognisedText] = {}
        self._clues: dict[Area, ClueCosts] = {}
        self.sign_at = sign_position({area: self._recognised(area) for area in walls.areas()})

    def clues(self, areas: Sequence[Area]) -> list[ClueCosts]:
        for area in {*areas}.difference(self._clues):
            self._clues[area] = self._clues_of(area)
        return [self._clues[area] for area in areas]

    def of_sums(self) -> "ClueReader":
        """A reader that takes every clue for a sum."""
        sums = copy(self)
        larger = (area for area in self._walls.areas() if len(area) > 1)
        texts = [each.text for each in map(self._recognised, larger) if each]
        signed = sum(bool(re.search("[+x÷/?]", text)) for text in texts)  # A dash passes for −.
        sums._only_sums, sums._clues = True, {}
        if signed < _FEWEST_SIGNED * len(texts):
            sums._is_bare, sums.sign_at = True, "nowhere"
        return sums

    def sees_sums(self) -> bool:
        """Whether the clues look like sums, and come near to what their cells hold on average."""
        areas, size = self._walls.areas(), self.size
        cells = total = count = 0
        for area in areas:
            text = recognised.text if (recognised := self._recognised(area)) else ""
            if not self._is_bare and re.search("[-x÷/?]", text):
                return False
            number = re.fullmatch(r"\+?(\d+)\+?", text)
            if number and int(number[1]) in possible_sums(area, size):
                cells, total, count = cells + len(area), total + int(number[1]), count + 1
        is_near = abs(total - cells * (size + 1) / 2) <= _TOTAL_SLACK * total
        return is_near and count >= _MOST_ARE_SUMS * len(areas)

    def share_of_plain_sums(self) -> float:
        """The share of cages whose clue is plainly a bare number that they could add up to."""
        adder, areas = self.of_sums(), self._walls.areas()
        plain = sum(
            text.is_sure and text.text in map(str, possible_sums(area, self.size))
            for area in areas
            if (text := adder._recognised(area))
        )
        return plain / len(areas)

    def _clues_of(self, area: Area) -> ClueCosts:
        recognised = self._recognised(area)
        # Some print a single cell's digit in its middle, but it may be the player's.
        may_be_large = not (recognised or self._is_bare) and len(area) == 1
        large = self.locator.entry(area[0]) if may_be_large else None
        recognised = self._text_of(large.crop) if large else recognised
        costs = clue_costs(area, recognised, self.size, self.sign_at, only_sums=self._only_sums)
        return costs.as_unclear() if large else costs

    def _recognised(self, area: Area) -> RecognisedText | None:
        row, column = corner = self._walls.corner_of(area)
        if corner not in self._walls.inked and not self._walls.inset:
            return None
        if not self._is_bare:
            crops = self.locator.clue(corner, span=1 + ((row, column + 1) in area))
            return recognised_clue(map(self._text_of, crops))
        # Hardly any cage has two possible sums of which one starts the other.
        sums, first = {*map(str, possible_sums(area, self.size))}, None
        for each in map(self._text_of, self.locator.number(corner)):
            if each.text in sums and (each.is_sure or not first):
                return each
            first = first or each
        return first

    def _text_of(self, crop: Array) -> RecognisedText:
        if (key := crop.tobytes()) not in self._texts:
            self._texts[key] = RecognisedText(crop)
        return self._texts[key]


def readers_of(board: Board) -> Iterator[ClueReader]:
    """Yield a reader for each way to crop the clues. Of bare sums, the plainest comes first."""
    readers = (ClueReader(len(board.darkness) // CELL, x, board.walls) for x in board.locators())
    for first in readers:
        are_bare = board.walls.inset and first.of_sums().sign_at == "nowhere"
        if are_bare and first.share_of_plain_sums() < _MOST_ARE_PLAIN:
            yield from sorted([first, *readers], key=lambda each: -each.share_of_plain_sums())
        else:
            yield first
