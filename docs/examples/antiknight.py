from kenmodel.rules import Distinct, Rule, knights_moves


class Antiknight(Rule):
    """Equal digits are never a knight's move apart."""

    name = "antiknight"
    everywhere = True

    def parts(self, stated, rows, columns):
        return [Distinct(pair) for pair in knights_moves(rows, columns)]
