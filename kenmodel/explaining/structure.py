"""Sorts a puzzle's rules by what they state: houses, givens, signs, and clues that need a table.

The sorting goes by `Rule.facts`, so a user's rule is treated as ours is if it states the same.
"""

from functools import lru_cache
from typing import NamedTuple

from kenmodel.explaining.clues import CageClue, Clue, Context
from kenmodel.explaining.geometry import Geometry, Group
from kenmodel.puzzle import Puzzle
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
    candidates: int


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
    context, others = _context_and_other_rules(puzzle)
    layouts = [[_cage_clue(context, cage) for cage in cages] for cages in puzzle.layouts]
    found = Structure(context.geometry, [], [], layouts, [])
    singles = [cage for cage in puzzle.all_cages if len(cage.cells) == 1]
    for rule in (*others, *singles):
        fixed_digits, signs, clues = _stated(context, rule)
        found.fixed_digits.extend(fixed_digits)
        found.signs.extend(signs)
        found.rules.extend(clues)
    return found


def context_of(puzzle: Puzzle) -> Context:
    """The puzzle's cells and houses, and how its rules are read."""
    return _context_and_other_rules(puzzle)[0]


def has_deductions(rule: Rule) -> bool:
    """Whether the rule supplies deductions of its own."""
    return type(rule).deductions is not Rule.deductions


def _context_and_other_rules(puzzle: Puzzle) -> tuple[Context, list[Rule]]:
    """The others are the rules that are no cage of a layout, and do more than make houses."""
    revision, digits = revision_of(puzzle), puzzle.digits
    is_classic = not puzzle.shared_rules
    cages = set() if is_classic else {*puzzle.all_cages}
    groups, others = [], []
    for rule in () if is_classic else puzzle.all_rules:
        if cages and rule in cages:
            continue
        facts = _facts(rule, revision, digits)
        if facts.distinct:
            whole = puzzle.whole_rules.get(rule) if puzzle.rules else None
            kind = "cage" if rule.origin in cages else "region"
            groups += [Group(kind, cells, whole) for cells in facts.distinct]
        if facts.fixed or facts.less or _needs_table(rule, facts, digits):
            others.append(rule)
    groups.sort(key=lambda group: group.kind == "cage")
    geometry = _geometry(puzzle.rows, puzzle.columns, tuple(groups))
    return Context(geometry, digits, puzzle.convention, revision), others


# A generator grades the same rules again and again.
_geometry = lru_cache(maxsize=16)(Geometry)
_cage_clue = lru_cache(maxsize=1024)(CageClue)


@lru_cache(maxsize=4096)
def _facts(rule: Rule, _revision: str | None, digits: tuple[int, ...]) -> Facts:
    return rule.facts(digits)


@lru_cache(maxsize=2048)
def _stated(context: Context, rule: Rule) -> tuple[list[FixedDigit], list[Sign], list[Clue]]:
    geometry, digits = context.geometry, context.values
    number, facts = geometry.number, _facts(rule, context.revision, digits)
    fixed = [FixedDigit(number[c], digits.index(x), rule) for c, x in facts.fixed if x in digits]
    # A rule's own words come first.
    pairs = [] if has_deductions(rule) else [(number[a], number[b]) for a, b in facts.less]
    signs = [Sign(*pair, rule, geometry.mask(pair) * geometry.all_digits) for pair in pairs]
    return fixed, signs, [Clue(context, rule)] if _needs_table(rule, facts, digits) else []


def _needs_table(rule: Rule, facts: Facts, digits: tuple[int, ...]) -> bool:
    if not facts.is_complete or has_deductions(rule):
        return True
    for _, value in facts.fixed:
        if value not in digits:  # Its empty table shows the contradiction.
            return True
    return len(facts.less) > 1  # A table sees more than several signs do one at a time.
