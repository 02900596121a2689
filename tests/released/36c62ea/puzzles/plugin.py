"""The user's rules and operation that the stored puzzles name."""

import math
from itertools import pairwise

import kenmodel

kenmodel.define_operation("gcd", math.gcd)


class Thermometer(kenmodel.Rule):
    name = "thermometer"

    def holds(self, digits):
        return all(a < b for a, b in pairwise(digits))


class Among(kenmodel.Rule):
    name = "one_of-these"

    def holds(self, digits):
        return not isinstance(self.value, tuple) or digits[0] in self.value
