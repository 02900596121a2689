"""The text within a board's cells: clues, digits, tags and the dashed outlines of cages."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import repeat

from kenmodel.drawing.scene import Layout, Scene
from kenmodel.drawing.terminal.colours import bold, red
from kenmodel.drawing.terminal.marks import DOWN, LEFT, RIGHT, UP, Glyphs, Step, padded, width_of
from kenmodel.drawing.terminal.outlines import RUNNING_UP, UPRIGHT, Border, borders
from kenmodel.puzzle import Cell

_ROOM_FOR_LINES = 5
_NO_BORDER = Border()


class CellTexts:
    """A cell is two lines high: its clue, and then its digit and tag.

    If the layout has dashed cages, a third line and a column at each side hold their outlines.
    Lines are given a row of cells at a time.
    """

    def __init__(self, scene: Scene, layout: Layout, glyphs: Glyphs, colour: bool) -> None:
        self._glyphs, self._in_colour = glyphs, colour
        self._columns = range(1, scene.columns + 1)
        self._clues = [[""] * scene.columns for _ in range(scene.rows)]
        for clue in layout.clues:
            r, c = clue.cell
            self._clues[r - 1][c - 1] = str(clue) if clue.letter else clue.text
        self.borders = dict(pair for cells in layout.dashed for pair in borders(tuple(cells)))
        self._decorated = {*glyphs.tags, *glyphs.shaded, *glyphs.discs, *glyphs.arms}
        self._digit_width = max(len(str(scene.digits[0])), len(str(scene.digits[-1])))
        self._side = 1 if layout.dashed else 0
        self.tag_width = max(map(width_of, glyphs.tags.values()), default=0)
        on_flat_lines = (x for (_, c), x in glyphs.at.items() if c in self._columns)
        self._inner = max(
            self._digit_width + 2 + self.tag_width,
            _ROOM_FOR_LINES if glyphs.arms else 0,
            max(map(width_of, set[str]().union(*self._clues))) - self._side,
            max(map(width_of, on_flat_lines), default=0) + 2 - 2 * self._side,
        )
        self.width = self._inner + 2 * self._side
        self.middle = self._side + len("|".center(self._inner - self.tag_width).rstrip()) - 1
        """How many columns come before a cell's digit."""
        self._bare = _bare_entries(self._digit_width, self._inner, self.tag_width, colour)

    def above_digits(self, r: int) -> list[str]:
        """The clues."""
        clues = self._clues[r - 1]
        if self._decorated or self._side:
            return [self._edge((r, c), UP, clue) for c, clue in enumerate(clues, 1)]
        return [*map(padded, clues, repeat(self.width))]

    def below_digits(self, r: int) -> list[str]:
        """The lower sides of dashed outlines. Empty if the layout has none."""
        return [self._edge((r, c), DOWN, "") for c in self._columns] if self._side else []

    def digits(self, r: int, digits: Sequence[int | None], marked: Set[Cell]) -> list[str]:
        """The row's digits, with brackets round those that are marked."""
        texts = [*map(self._bare, digits)]
        if special := self._decorated | marked:
            for c in self._columns:
                if (r, c) in special:
                    texts[c - 1] = self._entry((r, c), digits[c - 1], (r, c) in marked)
        if self._side:
            return [self._between_sides((r, c), text) for c, text in enumerate(texts, 1)]
        return texts

    def crossed_by_outlines(self, r: int, lines: Sequence[str]) -> Iterator[str]:
        """The lines above the row's cells. An outline runs on over a light one."""
        for c, line in enumerate(lines, 1):
            if line[0] == "─":
                corners = self.borders.get((r, c), _NO_BORDER).top[::2]
                left, right = (UPRIGHT if each in RUNNING_UP else "─" for each in corners)
                line = left + line[1:-1] + right
            yield line

    def _entry(self, cell: Cell, digit: int | None, marked: bool) -> str:
        glyphs = self._glyphs
        text = glyphs.middle(cell) if digit is None else str(digit)
        background, arms = self._background(cell), glyphs.arms.get(cell, {})
        left, right = arms.get(LEFT, background), arms.get(RIGHT, background)
        if marked or cell in glyphs.discs:
            text = f"[{text or ' '}]" if marked else f"({text})"
        else:
            text = left + (text or background) + right
        if digit is not None:
            text = text.rjust(self._digit_width + 2, left)
        text = _centred(text, self._inner - self.tag_width, left, right)
        if self._in_colour:
            text = red(text) if marked else bold(text)
        tag = glyphs.tags.get(cell, "")
        return text + right * (self.tag_width - width_of(tag)) + tag

    def _edge(self, cell: Cell, step: Step, clue: str) -> str:
        """The top or bottom line of a cell. A clue takes the place of an outline's corner."""
        border = self.borders.get(cell, _NO_BORDER)
        left, side, right = border.top if step == UP else border.bottom
        line = left + side * self._inner + right if self._side else side * self._inner
        if cell in self._decorated:
            line = line.replace(" ", self._background(cell))
            if arm := self._glyphs.arms.get(cell, {}).get(step):
                line = line[: self.middle] + arm + line[self.middle + 1 :]
        return clue + line[width_of(clue) :] if clue else line

    def _between_sides(self, cell: Cell, text: str) -> str:
        left, right = self.borders.get(cell, _NO_BORDER).sides
        if cell in self._decorated:
            left, right = (x.replace(" ", self._background(cell)) for x in (left, right))
            arms = self._glyphs.arms.get(cell, {})
            left, right = arms.get(LEFT, left), arms.get(RIGHT, right)
        return left + text + right

    def _background(self, cell: Cell) -> str:
        return "░" if cell in self._glyphs.shaded else " "


@lru_cache(maxsize=32)
def _bare_entries(
    digit_width: int, width: int, tag_width: int, colour: bool
) -> Callable[[int | None], str]:
    """The text for a digit in a cell with no marks, which most are. Boards of one size share it."""

    @lru_cache(maxsize=64)
    def entry(digit: int | None) -> str:
        text = f" {'' if digit is None else digit} ".rjust(digit_width + 2)
        text = text.center(width - tag_width)
        return (bold(text) if colour and digit is not None else text) + " " * tag_width

    return entry


def _centred(text: str, width: int, left: str, right: str) -> str:
    """The text between two fillers."""
    before, _, after = text.center(width, "\0").partition(text)
    return left * len(before) + text + right * len(after)
