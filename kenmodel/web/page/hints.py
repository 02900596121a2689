"""An explanation's steps as the page shows them, each with a nudge that gives no digit away."""

from kenmodel.explaining import QUESTIONS, Step
from kenmodel.explaining.structure import context_of
from kenmodel.puzzle import Puzzle
from kenmodel.rules.cells import short_name

_MOST_NAMED = 2
_ON_ONE_HOUSE = ("house sum", "shared house sum")


def step_record(step: Step, puzzle: Puzzle) -> dict[str, object]:
    """`digit` is set if the step rests on that digit's candidates alone."""
    question = QUESTIONS.get(step.technique, "")
    return {
        "technique": step.label,
        "text": step.text,
        "nudge": f"Look at {_where(step, puzzle)}. Technique: {step.label}. {question}".strip(),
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
    clues = [rule for rule in (*step.cages, *step.rules) if rule.cells]
    if 0 < len(clues) <= _MOST_NAMED and step.technique not in _ON_ONE_HOUSE:
        return " and ".join(map(str, clues))
    geometry = context_of(puzzle).geometry
    mask = geometry.mask(geometry.number[cell] for cell in step.cells)
    houses = [x for x in geometry.full_houses if x.mask & mask == x.mask]
    if len(houses) == 1 and (houses[0].mask == mask or step.technique in _ON_ONE_HOUSE):
        return houses[0].name
    return "the marked cells"
