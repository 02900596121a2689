from itertools import pairwise

from kenmodel.rules import Disc, Line, Rule


class Thermometer(Rule):
    """Digits rise along a thermometer, from its bulb."""

    name = "thermometer"

    def holds(self, digits):
        return all(a < b for a, b in pairwise(digits))

    def constraints(self, terms):
        return [a < b for a, b in pairwise(terms)]

    def marks(self):
        return [Line(self.cells), Disc(self.cells[0])]

    @classmethod
    def true_of(cls, grid, random):
        free = {(r, c): x for r, row in enumerate(grid, 1) for c, x in enumerate(row, 1)}
        for bulb in sorted(free, key=free.get):
            path, ahead = [], [bulb] if bulb in free else []
            while ahead:
                path.append(cell := min(ahead, key=free.get))
                (r, c), digit = cell, free.pop(cell)
                around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                ahead = [other for other in around if free.get(other, digit) > digit]
            yield from [cls(path)] if len(path) > 2 else []
