"""The text within a board's cells: clues, digits, tags and the dashed outlines of cages."""

from collections.abc import Iterator, Sequence, Set

from kenmodel.drawing.scene import Layout, Scene
from kenmodel.drawing.terminal.marks import DOWN, LEFT, RIGHT, UP, Glyphs, Step, padded, width_of
from kenmodel.puzzle import Cell

BLACK, _DARK_RED = 16, 124
END_OF_INK = "\x1b[22;39;49m"
_ROOM_FOR_LINES = 5
_FLAT, _UPRIGHT = "╌╎"
RUNNING_RIGHT = "╌╭╰"
_CORNERS = {(-1, -1): "╭", (-1, 1): "╮", (1, -1): "╰", (1, 1): "╯"}


class CellTexts:
    """A cell is two lines high: its clue, and then its digit and tag.

    If the layout has dashed cages, a third line and a column at each side hold their outlines.
    Lines are given a row of cells at a time.
    """

    def __init__(self, scene: Scene, layout: Layout, glyphs: Glyphs, colour: bool) -> None:
        self._glyphs, self._in_colour = glyphs, colour
        self._columns = range(1, scene.columns + 1)
        self._clues = {clue.cell: str(clue) if clue.letter else clue.text for clue in layout.clues}
        self._cage = {cell: n for n, cells in enumerate(layout.dashed) for cell in cells}
        self._decorated = {*glyphs.tags, *glyphs.shaded, *glyphs.discs, *glyphs.arms}
        self._digit_width = max(len(str(scene.digits[0])), len(str(scene.digits[-1])))
        self._side = 1 if layout.dashed else 0
        self.tag_width = max(map(width_of, glyphs.tags.values()), default=0)
        on_flat_lines = (x for (_, c), x in glyphs.at.items() if c in self._columns)
        self._inner = max(
            self._digit_width + 2 + self.tag_width,
            _ROOM_FOR_LINES if glyphs.arms else 0,
            max(map(width_of, set(self._clues.values())), default=0) - self._side,
            max(map(width_of, on_flat_lines), default=0) + 2 - 2 * self._side,
        )
        self.width = self._inner + 2 * self._side
        self.middle = self._side + len("|".center(self._inner - self.tag_width).rstrip()) - 1
        """How many columns come before a cell's digit."""
        self._bare: dict[int | None, str] = {}

    def above_digits(self, r: int) -> list[str]:
        """The clues."""
        blank, clues = " " * self.width, self._clues
        if self._decorated or self._side:
            return [self._edge((r, c), UP, clues.get((r, c), "")) for c in self._columns]
        return [padded(x, self.width) if (x := clues.get((r, c))) else blank for c in self._columns]

    def below_digits(self, r: int) -> list[str]:
        """The lower sides of dashed outlines. Empty if the layout has none."""
        return [self._edge((r, c), DOWN, "") for c in self._columns] if self._side else []

    def digits(self, r: int, digits: Sequence[int | None], marked: Set[Cell]) -> list[str]:
        """The row's digits, with brackets round those that are marked."""
        texts = [self._bare.get(digit) or self._bare_entry(digit) for digit in digits]
        if special := self._decorated | marked:
            for c in self._columns:
                if (r, c) in special:
                    texts[c - 1] = self._entry((r, c), digits[c - 1], (r, c) in marked)
        if self._side:
            return [
                self._beside((r, c), LEFT) + text + self._beside((r, c), RIGHT)
                for c, text in enumerate(texts, 1)
            ]
        return texts

    def outlined_sides(self) -> Iterator[tuple[Cell, Step]]:
        """Each cell of a dashed cage, with each step that leads out of the cage."""
        steps = UP, DOWN, LEFT, RIGHT
        return ((x, step) for x in self._cage for step in steps if self._is_outlined(x, step))

    def crossed_by_outlines(self, r: int, lines: Sequence[str]) -> Iterator[str]:
        """The lines above the row's cells. An outline runs on over a light one."""
        for c, line in enumerate(lines, 1):
            if line[0] == "─" and (r, c) in self._cage:
                left, right = (self._corner((r, c), -1, side) in "╎╰╯" for side in (-1, 1))
                line = (_UPRIGHT if left else "─") + line[1:-1] + (_UPRIGHT if right else "─")
            yield line

    def _bare_entry(self, digit: int | None) -> str:
        return self._bare.setdefault(digit, self._entry((0, 0), digit, marked=False))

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
        before, _, after = text.center(self._inner - self.tag_width, "\0").partition(text)
        text = left * len(before) + text + right * len(after)
        if self._in_colour:
            text = f"\x1b[1;38;5;{_DARK_RED if marked else BLACK}m{text}{END_OF_INK}"
        tag = glyphs.tags.get(cell, "")
        return text + right * (self.tag_width - width_of(tag)) + tag

    def _edge(self, cell: Cell, step: Step, clue: str) -> str:
        """The top or bottom line of a cell. A clue takes the place of an outline's corner."""
        line = (_FLAT if self._is_outlined(cell, step) else self._background(cell)) * self._inner
        if self._side:
            line = self._corner(cell, step[0], -1) + line + self._corner(cell, step[0], 1)
        if arm := self._glyphs.arms.get(cell, {}).get(step):
            line = line[: self.middle] + arm + line[self.middle + 1 :]
        return clue + line[width_of(clue) :]

    def _beside(self, cell: Cell, step: Step) -> str:
        if arm := self._glyphs.arms.get(cell, {}).get(step):
            return arm
        return _UPRIGHT if self._is_outlined(cell, step) else self._background(cell)

    def _corner(self, cell: Cell, down: int, right: int) -> str:
        flat, upright = self._is_outlined(cell, (down, 0)), self._is_outlined(cell, (0, right))
        if flat or upright:
            return _CORNERS[down, right] if flat and upright else _FLAT if flat else _UPRIGHT
        is_concave = self._is_outlined(cell, (down, right))
        return _CORNERS[-down, -right] if is_concave else self._background(cell)

    def _is_outlined(self, cell: Cell, step: Step) -> bool:
        """Whether the step leads out of a dashed cage."""
        own = self._cage.get(cell)
        return own is not None and own != self._cage.get((cell[0] + step[0], cell[1] + step[1]))

    def _background(self, cell: Cell) -> str:
        return "░" if cell in self._glyphs.shaded else " "
