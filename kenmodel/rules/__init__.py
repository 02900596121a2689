"""Rules: frozen values that state their own test, constraints, marks and wording.

Importing a rule's file registers it, so this is the one list of the built-in rules.
"""

from kenmodel.rules.cage import Cage
from kenmodel.rules.cells import knights_moves
from kenmodel.rules.distinct import Distinct
from kenmodel.rules.given import Given
from kenmodel.rules.kropki import Kropki
from kenmodel.rules.less_than import LessThan
from kenmodel.rules.marks import Corner, Disc, Label, Line, Pointer, Shade
from kenmodel.rules.rule import Elimination, Rule
from kenmodel.rules.skyscrapers import Skyscrapers

__all__ = [
    "Cage",
    "Corner",
    "Disc",
    "Distinct",
    "Elimination",
    "Given",
    "Kropki",
    "Label",
    "LessThan",
    "Line",
    "Pointer",
    "Rule",
    "Shade",
    "Skyscrapers",
    "knights_moves",
]
