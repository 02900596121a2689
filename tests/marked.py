"""Rules and puzzles with every kind of mark, for the tests of painters."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import kenmodel
from kenmodel.rules import Corner, Disc, Kropki, Label, Line, Pointer, Rule, Shade, Skyscrapers


def unregistered(name):
    """Name a rule only afterwards, so that tests of the registered rules do not meet it."""

    def named(kind):
        kind.name = name
        return kind

    return named


@unregistered("thermometer")
class Thermometer(Rule):
    """Digits rise from the bulb."""

    def holds(self, digits):
        return all(a < b for a, b in pairwise(digits))

    def marks(self):
        return [Disc(self.cells[0]), Line(self.cells)]


@unregistered("even")
class Even(Rule):
    def holds(self, digits):
        return sum(digits) % 2 == 0


def drawing(*marks):
    """A rule that is only its marks."""

    @unregistered("drawing")
    class Drawing(Even):
        def marks(self):
            return marks

    return Drawing([(1, 1)])


CAGED = replace(kenmodel.load("example-6x6"), title="", credit="")
SOLUTION = kenmodel.solve(CAGED).solution
MIXTURE = replace(
    CAGED,
    diagonals=True,
    less_than=[((3, 1), (3, 2))],
    rules=[
        *Skyscrapers.true_of(SOLUTION, Random(1)),
        *Kropki.true_of(SOLUTION, Random(1)),
        Thermometer([(1, 1), (1, 2), (2, 2), (3, 3)]),
        Even([(1, 2), (4, 4)]),
        drawing(
            *(Label(place, "12") for place in [(0, 0), (6, 1.5), (1.5, 3), (2.5, 4.5), (6.5, 6)]),
            *(Corner((1, 2), "p"), Label((5, 5), "wide words"), Shade([(6, 6)])),
            Line([(5, 1), (4, 1), (3, 2)], thin=True, arrowhead=True),
            *(Pointer((7, 0), (6, 1)), Pointer((4.5, 1.5), (5, 2))),
            *(Disc((4, 5), filled=False), Disc((3.5, 3.5)), Disc((7, 7))),
        ),
    ],
)
