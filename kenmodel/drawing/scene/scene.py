"""A puzzle as a scene."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kenmodel.drawing.scene import notes
from kenmodel.drawing.scene.layouts import Layout, layout_of, pieces
from kenmodel.drawing.scene.placing import cell_at, placed
from kenmodel.drawing.scene.regions import region_marks
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.rules.marks import Corner, Disc, Label, Line, Mark, Place, Pointer, Shade

_BACK_TO_FRONT = (Shade, Line, Disc, Pointer, Label)


class Margins(NamedTuple):
    """Which sides of a board have marks outside the grid."""

    top: bool
    right: bool
    bottom: bool
    left: bool


class Scene(NamedTuple):
    """All that a painter needs. Only the layouts differ between the boards of twins."""

    rows: int
    columns: int
    digits: Sequence[int]
    givens: Mapping[Cell, int]
    layouts: Sequence[Layout]
    marks: Sequence[Mark]
    """From the back to the front. Text within a cell has become a clue or a tag."""
    tags: Mapping[Cell, str]
    """Small text in a cell's lower corner."""
    notes: Sequence[str]
    """A sentence for each way in which the puzzle is not a classic one."""
    particulars: Sequence[str]
    """Those of the notes that speak of single clues, and so of this puzzle alone."""

    @property
    def cells(self) -> list[Cell]:
        """In reading order."""
        return [(r, c) for r in range(1, self.rows + 1) for c in range(1, self.columns + 1)]

    @property
    def spots(self) -> list[Label | Disc | Pointer]:
        """The marks that have one place, on the grid's lines or in its margin."""
        single = (mark for mark in self.marks if isinstance(mark, Label | Disc | Pointer))
        return [mark for mark in single if not self.cell_at(mark.place)]

    @property
    def margins(self) -> Margins:
        places = [mark.place for mark in self.spots]
        rows, columns = {r for r, _ in places}, {c for _, c in places}
        return Margins(0 in rows, self.columns + 1 in columns, self.rows + 1 in rows, 0 in columns)

    def cell_at(self, place: Place) -> Cell | None:
        """The cell whose centre this is, if any."""
        return cell_at(place, self.rows, self.columns)

    def in_margin(self, place: Place) -> bool:
        return place[0] in (0, self.rows + 1) or place[1] in (0, self.columns + 1)


def scene_of(puzzle: Puzzle) -> Scene:
    """Decide what is shown, where, and in which words."""
    own = placed(puzzle)
    shading = any(isinstance(mark, Shade) for mark in own.marks)
    regions = region_marks(
        puzzle, own.regions, may_shade=not shading, may_capitalise=not own.letters
    )
    marks = [*own.marks]
    if regions.shaded:
        marks.append(Shade(tuple(regions.shaded)))
    corners, words, marks = _text_set_apart(puzzle, marks)
    tags = {**regions.letters}
    tags |= {cell: tags.get(cell, "") + letters for cell, letters in own.letters.items()}
    tags |= {cell: " ".join([*texts, tags.get(cell, "")]).strip() for cell, texts in words.items()}
    bare = bool(regions.walled and notes.on_bare_clues(puzzle))
    layouts = [layout_of(cages, regions.walled, corners, bare=bare) for cages in puzzle.layouts]
    return Scene(
        puzzle.rows,
        puzzle.columns,
        puzzle.digits,
        own.givens,
        layouts,
        sorted(marks, key=lambda mark: _BACK_TO_FRONT.index(type(mark))),
        {cell: text for cell, text in sorted(tags.items()) if text},
        [
            *notes.on_digits_and_cages(puzzle, layouts),
            *regions.notes,
            *own.legends,
            *notes.on_settings(puzzle),
            *own.sentences,
        ],
        own.sentences,
    )


def _text_set_apart(
    puzzle: Puzzle, marks: Sequence[Mark]
) -> tuple[dict[Cell, str], dict[Cell, list[str]], list[Mark]]:
    """Text for the top corners that no cage needs, text for the lower ones, and the other marks.

    The middle of a cell is left to its digit.
    """
    corners: dict[Cell, str] = {}
    words: dict[Cell, list[str]] = defaultdict(list)
    others: list[Mark] = []
    cages = puzzle.all_cages if marks else ()
    taken = {cell for cage in cages for cell, _ in pieces(cage.cells)}
    for mark in marks:
        if isinstance(mark, Corner) and mark.cell not in taken:
            corners[mark.cell] = mark.text
            taken.add(mark.cell)
        elif isinstance(mark, Corner):
            words[mark.cell].append(mark.text)
        elif isinstance(mark, Label) and (cell := cell_at(mark.place, puzzle.rows, puzzle.columns)):
            words[cell].append(mark.text)
        else:
            others.append(mark)
    return corners, words, others
