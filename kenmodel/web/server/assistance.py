"""The jobs that help a player: mistakes, a cage's combinations, checks and hints."""

import kenmodel
from kenmodel import Cell, Grid, InputError, Puzzle
from kenmodel._support.deadline import Deadline
from kenmodel.drawing.scene.split_cages import split_advice
from kenmodel.puzzle.verification import digits_by_cell
from kenmodel.web.page.hints import step_record
from kenmodel.web.server.cages import cage_solver
from kenmodel.web.server.fields import MAX_SECONDS, PuzzleText, Rows, Seconds

_QUICK_SECONDS = 1.0


def judge(*, puzzle: PuzzleText, grid: Rows) -> dict[str, object]:
    """The mistakes that can be seen without solving, and whether the game is won."""
    entries = _entries(puzzle, grid)
    mistakes = [broken._asdict() for broken in kenmodel.verify(puzzle, grid)]
    mistakes += [
        {"text": f"{cage} can no longer make its target", "cells": cage.cells}
        for cage in cage_solver(puzzle).out_of_reach(entries, Deadline(_QUICK_SECONDS))
    ]
    return {"won": len(entries) == len(puzzle.cells) and not mistakes, "mistakes": mistakes}


def combinations(*, puzzle: PuzzleText, grid: Rows, cell: Cell) -> dict[str, object]:
    """For each cage on the cell, its combinations, and those that the entries have ruled out."""
    cages, entries, found = cage_solver(puzzle), _entries(puzzle, grid), []
    for cage in (cage for cage in puzzle.all_cages if cell in cage.cells):
        every, complete = cages.all_combinations(cage, Deadline(_QUICK_SECONDS))
        left, all_left = cages.combinations(cage, entries, Deadline(_QUICK_SECONDS))
        found.append(
            {
                "clue": cage.clue,
                "possible": left if all_left else sorted({*every, *left}),
                "ruled_out": sorted({*every} - {*left}) if all_left and complete else [],
                "complete": all_left or complete,
            }
        )
    return {"cages": found}


def check(
    *, puzzle: PuzzleText, grid: Rows | None = None, timeout: Seconds = MAX_SECONDS
) -> dict[str, object]:
    """The verdict, the wrong entries, and a solution that keeps the right ones."""
    deadline = Deadline(timeout)
    entries = _entries(puzzle, grid) if grid else {}
    report = kenmodel.check(puzzle, grid, timeout=timeout)
    solution = report.solutions[0] if report.solutions else None
    if solution and entries and report.verdict != "unique":
        right = {cell: digit for cell, digit in entries.items() if cell not in report.wrong}
        solution = _completed(puzzle, right, deadline) or solution
    return {
        "verdict": report.verdict,
        "reason": report.reason,
        "solution": solution,
        "wrong": report.wrong,
        "conflict": [cage.cells for cage in report.conflict],
        "conflict_rules": [rule.cells for rule in report.conflict_rules],
        "repairs": [{"cells": x.cells, "old": x.old, "new": x.new} for x in report.repairs],
        "advice": split_advice(puzzle) if report.verdict == "unsatisfiable" else [],
    }


def _completed(puzzle: Puzzle, entries: dict[Cell, int], deadline: Deadline) -> Grid | None:
    return kenmodel.solve(puzzle.with_givens(entries), timeout=deadline.remaining()).solution


def hint(*, puzzle: PuzzleText, grid: Rows, cell: Cell | None = None) -> dict[str, object]:
    """The explanation's steps to the next digit, or to that of the cell."""
    explanation = kenmodel.explain(puzzle, grid, next_only=True, cell=cell, timeout=MAX_SECONDS)
    return {
        "steps": [step_record(step, puzzle) for step in explanation.steps],
        "wrong": explanation.wrong,
        "summary": explanation.summary,
    }


def _entries(puzzle: Puzzle, grid: Rows) -> dict[Cell, int]:
    entries = digits_by_cell(puzzle, grid)
    if unknown := {*entries.values()}.difference(puzzle.digits):
        raise InputError(f"{min(unknown)} is not one of this puzzle's digits.")
    return entries
