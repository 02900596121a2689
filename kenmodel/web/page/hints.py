"""An explanation's steps as the page shows them, each with a nudge that gives no digit away."""

from kenmodel.explaining import Step
from kenmodel.explaining.geometry import geometry_of
from kenmodel.puzzle import Puzzle
from kenmodel.rules.cells import short_name

_QUESTIONS = {
    "given": "Its clue is its digit.",
    "naked single": "Which digit is left for it?",
    "hidden single": "Which digit has only one place left there?",
    "inequality": "What does the sign rule out?",
    "rule": "What does the clue rule out at a glance?",
    "cage combinations": "Which digits are in none of its combinations?",
    "cage arrangements": "In which orders can its digits stand?",
    "cage bounds": "Which digits would put the target out of reach?",
    "locked digit": "Which digit must be there, and so cannot be nearby?",
    "two signs": "What do two signs rule out together?",
    "cage into line": "Which digits must it put into a row or column?",
    "line into cage": "Which digit of a row or column has no place outside it?",
    "long arrangements": "In which orders can its digits stand?",
    "naked subset": "Which cells share just as many digits as there are of them?",
    "hidden subset": "Which digits fit just as many cells as there are of them?",
    "used-up digit": "Which digit do the cages use up between them?",
    "line sum": "What must whole rows or columns add up to?",
    "line product": "What must whole rows or columns multiply to?",
    "line parity": "Must the total of whole rows or columns be odd or even?",
    "fish": "Which digit keeps to the same few places in several lines?",
    "chain": "Where does either choice in a cell with two candidates lead?",
    "two cages": "Which ways to fill one leave no way to fill the other?",
    "case split": "Suppose a digit, and follow it until something breaks.",
}
_MOST_NAMED = 2


def step_record(step: Step, puzzle: Puzzle) -> dict[str, object]:
    """`digit` is set if the step rests on that digit's candidates alone."""
    question = _QUESTIONS.get(step.technique, "")
    return {
        "technique": step.technique,
        "text": step.text,
        "nudge": f"Look at {_where(step, puzzle)}. Technique: {step.technique}. {question}".strip(),
        "placed": step.placed,
        "removed": step.removed,
        "cells": sorted({*step.cells, *[cell for cage in step.cages for cell in cage.cells]}),
        "digit": step.placed[0][2] if step.technique == "hidden single" else None,
        "case": [step_record(each, puzzle) | {"nudge": ""} for each in step.case],
    }


def _where(step: Step, puzzle: Puzzle) -> str:
    if step.case:
        return short_name(step.removed[0][:2])
    if len(step.cells) == 1:
        return short_name(step.cells[0])
    if 0 < len(clues := [*step.cages, *step.rules]) <= _MOST_NAMED:
        return " and ".join(map(str, clues))
    geometry = geometry_of(puzzle)
    spots = geometry.spots(geometry.number[cell] for cell in step.cells)
    return next((x.name for x in geometry.houses if x.spots == spots), "the marked cells")
