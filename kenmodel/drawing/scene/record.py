"""A scene as JSON can hold it, for the game's page."""

from collections.abc import Sequence
from typing import Any

from kenmodel.drawing.scene.layouts import CornerClue, Layout, abridged
from kenmodel.drawing.scene.notes import instructions
from kenmodel.drawing.scene.outlines import outline
from kenmodel.drawing.scene.scene import scene_of
from kenmodel.drawing.scene.speech import spoken
from kenmodel.drawing.scene.text import signed
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules import Cage
from kenmodel.rules.marks import Line, Mark

_CHARACTERS_A_CELL = 7
_INSET = 3 / 32  # Exact in binary, so that the places are short in JSON.


def record_of(puzzle: Puzzle) -> dict[str, Any]:
    """The scene, with the basic rules and what a screen reader says of each cell."""
    scene = scene_of(puzzle)
    layouts, footnotes = abridged(scene.layouts, _fits)
    rules = (*puzzle.lines, *puzzle.all_rules)
    return {
        "rows": scene.rows,
        "columns": scene.columns,
        "digits": scene.digits,
        "givens": [{"cell": cell, "digit": digit} for cell, digit in scene.givens.items()],
        "groups": [group for rule in rules for group in rule.facts(puzzle.digits).distinct],
        "margins": scene.margins._asdict(),
        "layouts": [
            _layout_record(layout, cages) | {"spoken": spoken(puzzle, cages)}
            for layout, cages in zip(layouts, puzzle.layouts, strict=True)
        ],
        "tags": [{"cell": cell, "text": text} for cell, text in scene.tags.items()],
        "marks": [*map(_mark_record, scene.marks)],
        "instructions": " ".join(instructions([puzzle])),
        "notes": [*scene.notes, *(f"{name} is {signed(clue)}" for name, clue in footnotes.items())],
    }


def _fits(clue: CornerClue) -> bool:
    return len(str(clue)) <= _CHARACTERS_A_CELL * clue.span


def _layout_record(layout: Layout, cages: Sequence[Cage]) -> dict[str, Any]:
    colours = layout.colours()

    def coloured(area: Sequence[Cell]) -> dict[str, Any]:
        return {"cells": area, "colour": colours[area[0]]}

    return {
        "cages": [{"cells": cage.cells, "clue": signed(cage.clue)} for cage in cages],
        "areas": [{"cells": x} if layout.dashed else coloured(x) for x in layout.areas],
        "dashed": [coloured(x) | {"outline": [*outline(x, _INSET)]} for x in layout.dashed],
        "clues": [
            {"cell": clue.cell, "text": signed(str(clue)), "span": clue.span}
            for clue in layout.clues
        ],
    }


def _mark_record(mark: Mark) -> dict[str, Any]:
    fields = vars(mark)
    if isinstance(mark, Line):
        fields = {name: getattr(mark, name) for name in ("places", "dashed", "thin", "head")}
    return {"kind": type(mark).__name__.lower(), **fields}
