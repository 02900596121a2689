"""A table has exactly the rows that its rule allows, however it was found."""

from itertools import combinations, product
from random import Random

import pytest

from kenmodel import Cage, Puzzle, Rule
from kenmodel.explaining.clues import CageClue, Clue
from kenmodel.explaining.geometry import digits_in
from kenmodel.explaining.structure import context_of
from kenmodel.rules import Distinct, Given, Skyscrapers

DIGITS = (-2, 0, 1, 3, 4)
CONTEXT = context_of(Puzzle(5, 5, digits=DIGITS))
ROW = [(2, column) for column in range(1, 6)]
HOOK = [(1, 1), (1, 2), (1, 3), (2, 1)]


class Backwards(Skyscrapers):
    """It inherits an automaton that its `holds` contradicts."""

    def holds(self, digits):
        return super().holds(digits[::-1])


def rows_by_trial(rule, domains):
    pairs = combinations(enumerate(rule.cells), 2)
    in_line = [(i, j) for (i, a), (j, b) in pairs if a[0] == b[0] or a[1] == b[1]]
    return [
        row
        for row in product(*map(digits_in, domains))
        if all(row[i] != row[j] for i, j in in_line) and rule.holds([DIGITS[x] for x in row])
    ]


@pytest.mark.parametrize(
    "rule",
    [
        *[Skyscrapers(ROW, seen) for seen in range(1, 6)],
        Skyscrapers(ROW[:3], 2),
        Backwards(ROW, 2),
        *[Cage(sign, target, HOOK) for sign, target in zip("+xx-?", (4, 0, 9, 1, 3), strict=True)],
    ],
    ids=repr,
)
def test_tables_over_one_set_of_domains_after_another(rule):
    clue, random = (CageClue if isinstance(rule, Cage) else Clue)(CONTEXT, rule), Random(1)
    for _ in range(30):
        domains = tuple(random.choice([1, 4, 16, 7, 22, 27, 30, 31, 31]) for _ in rule.cells)
        table = clue._narrowed_table(clue.spread(domains))
        assert (table.domains, table.listed(table.rows)) == (domains, rows_by_trial(rule, domains))
    whole = clue.table(clue.candidates)
    assert whole.listed(whole.rows) == rows_by_trial(rule, [31] * len(rule.cells))


def test_facts_that_are_stated_outright_are_those_of_the_constraints():
    regions = [Distinct(ROW[::-1][:count]) for count in range(1, 6)]
    for rule in *regions, *[Given([(1, 2)], digit) for digit in (*DIGITS, 9)]:
        assert rule.facts(DIGITS) == Rule.facts(rule, DIGITS)
