"""Sorts a puzzle's rules by what they state: houses, givens, signs, and clues that need a table.

The sorting goes by `Rule.facts`, so a user's rule is treated as ours is if it states the same.
"""

from functools import lru_cache
from typing import NamedTuple

from kenmodel.explaining.clues import CageClue, Clue
from kenmodel.explaining.geometry import Geometry, Groups
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.puzzle.revisions import revision_of
from kenmodel.rules import Rule
from kenmodel.rules.facts import Facts


class FixedDigit(NamedTuple):
    """A digit that a rule gives outright."""

    cell: int
    digit: int
    rule: Rule


class Sign(NamedTuple):
    """Two cells that a rule puts in order."""

    smaller: int
    larger: int
    rule: Rule


class Structure(NamedTuple):
    """A puzzle's rules in the forms that the techniques use."""

    geometry: Geometry
    fixed_digits: list[FixedDigit]
    signs: list[Sign]
    layouts: list[list[CageClue]]
    rules: list[Clue]
    """The rules, other than cages, that say more than their houses, givens and signs do."""


def structure_of(puzzle: Puzzle) -> Structure:
    """Ask each of the puzzle's rules what it states."""
    revision, digits = revision_of(puzzle), puzzle.digits
    others = _other_rules(puzzle, revision)
    geometry = _geometry(puzzle, others)
    number = geometry.number
    stated = [*others, *[(cage, cage.facts(digits)) for cage in puzzle.all_cages]]
    return Structure(
        geometry,
        [
            FixedDigit(number[cell], digits.index(value), rule)
            for rule, facts in stated
            for cell, value in facts.fixed
            if value in digits
        ],
        [
            Sign(number[smaller], number[larger], rule)
            for rule, facts in others
            for smaller, larger in facts.less
            if not has_deductions(rule)  # Its own words come first.
        ],
        [[CageClue(puzzle, geometry, x, revision) for x in cages] for cages in puzzle.layouts],
        [
            Clue(puzzle, geometry, rule, revision)
            for rule, facts in others
            if _needs_table(rule, facts, digits)
        ],
    )


def geometry_of(puzzle: Puzzle) -> Geometry:
    """The puzzle's cells and houses."""
    return _geometry(puzzle, _other_rules(puzzle, revision_of(puzzle)))


def has_deductions(rule: Rule) -> bool:
    """Whether the rule supplies deductions of its own."""
    return type(rule).deductions is not Rule.deductions


def _other_rules(puzzle: Puzzle, revision: str | None) -> list[tuple[Rule, Facts]]:
    """Each rule that is no line and no cage of a layout, with its facts."""
    cages, digits = {*puzzle.all_cages}, puzzle.digits
    others = [x for x in puzzle.all_rules if x not in cages] if cages else puzzle.all_rules
    return [(rule, _facts(rule, revision, digits)) for rule in others]


@lru_cache(maxsize=4096)  # A generator grades the same clues again and again.
def _facts(rule: Rule, _revision: str | None, digits: tuple[int, ...]) -> Facts:
    return rule.facts(digits)


def _needs_table(rule: Rule, facts: Facts, digits: tuple[int, ...]) -> bool:
    if not facts.is_complete or has_deductions(rule):
        return True
    for _, value in facts.fixed:
        if value not in digits:  # Its empty table shows the contradiction.
            return True
    return len(facts.less) > 1  # A table sees more than several signs do one at a time.


def _geometry(puzzle: Puzzle, rules: list[tuple[Rule, Facts]]) -> Geometry:
    cages = {*puzzle.all_cages}
    regions: list[tuple[Cell, ...]] = []
    distinct_cages: list[tuple[Cell, ...]] = []
    for rule, facts in rules:
        if facts.distinct:
            (distinct_cages if rule.origin in cages else regions).extend(facts.distinct)
    lines: Groups = tuple([line.cells for line in puzzle.lines])
    return _shared_geometry(
        lines[: puzzle.rows], lines[puzzle.rows :], tuple(regions), tuple(distinct_cages)
    )


_shared_geometry = lru_cache(maxsize=16)(Geometry)
