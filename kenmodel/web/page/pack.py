"""A puzzle's pack: its solution and a table of each rule, by which the page judges moves."""

from typing import Any

from kenmodel._support.deadline import NEVER, Deadline
from kenmodel.drawing.scene.placing import board_mark
from kenmodel.drawing.scene.record import record_of
from kenmodel.drawing.scene.text import signed
from kenmodel.explaining.clues import CageClue, Clue
from kenmodel.explaining.structure import context_of
from kenmodel.formats import dumps, to_json
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.rules import Cage, Rule
from kenmodel.rules.marks import Digit
from kenmodel.solving.checking.check import Verdict

Table = tuple[tuple[int, ...], ...]

MOST_WAYS = 2_000
_MOST_DIGITS_IN_ALL = 100_000  # A browser keeps the pack with the game, in a few megabytes.


def packed(
    puzzle: Puzzle, verdict: Verdict, solution: Grid | None, deadline: Deadline = NEVER
) -> dict[str, Any]:
    """All that the page gets of a puzzle: what `stated` gives, and the pack."""
    tables = _Tables(puzzle, deadline)
    judged = [x for x in (*puzzle.lines, *puzzle.all_rules) if not isinstance(board_mark(x), Digit)]
    rules = [_rule_record(rule, puzzle.digits, tables) for rule in judged]
    pack = {"verdict": verdict, "solution": solution, "rules": rules, "tables": [*tables.all]}
    return stated(puzzle) | {"pack": pack}


def stated(puzzle: Puzzle) -> dict[str, Any]:
    """The text that the page keeps and sends back, the json record, and the scene."""
    return {"text": dumps(puzzle), "record": to_json(puzzle), "scene": record_of(puzzle)}


def _rule_record(rule: Rule, digits: tuple[int, ...], tables: "_Tables") -> dict[str, object]:
    record: dict[str, object] = {"cells": rule.cells, "name": str(rule)}
    if rule.facts(digits).is_one_group(rule.cells):
        return record | {"kind": "distinct"}
    record |= {"table": tables.number_of(rule), "ordered": _is_ordered(rule)}
    if isinstance(rule, Cage):
        return record | {"kind": "cage", "clue": signed(rule.clue), "target": str(rule.target)}
    return record | {"kind": "other", "sentence": rule.sentence()}


def _is_ordered(rule: Rule) -> bool:
    return not isinstance(rule, Cage) or rule.operation_spec.ordered


class _Tables:
    """The ways to meet each rule with no repeat in a line. If order is free, each is sorted."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.all: dict[Table, int] = {}
        self._puzzle, self._deadline = puzzle, deadline
        self._context = context_of(puzzle)
        self._room = _MOST_DIGITS_IN_ALL

    def number_of(self, rule: Rule) -> int | None:
        """The place of the rule's table, which others may share, or None if it is too large."""
        table = None if self._deadline.remaining() == 0 else self._listed(rule)
        if table is not None and table not in self.all:
            if len(table) * len(rule.cells) > self._room:
                return None
            self._room -= len(table) * len(rule.cells)
            self.all[table] = len(self.all)
        return None if table is None else self.all[table]

    def _listed(self, rule: Rule) -> Table | None:
        values = self._puzzle.digits
        clue = (CageClue if isinstance(rule, Cage) else Clue)(self._context, rule)
        table = clue.table(clue.candidates)
        if table is None or (_is_ordered(rule) and table.rows.bit_count() > MOST_WAYS):
            return None
        rows = table.listed(table.rows, ordered=_is_ordered(rule))
        if len(rows) > MOST_WAYS:
            return None
        return tuple([tuple([values[digit] for digit in row]) for row in rows])
