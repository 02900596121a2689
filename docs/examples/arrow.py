from kenmodel.rules import Disc, Line, Rule


class Arrow(Rule):
    """The digits along an arrow add up to the digit in its circle."""

    name = "arrow"

    def holds(self, digits):
        return digits[0] == sum(digits[1:])

    def marks(self):
        return [Disc(self.cells[0], filled=False), Line(self.cells, thin=True, arrowhead=True)]
