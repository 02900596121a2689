"""Arranges the boards of one puzzle: twins, or the blank and the solved board."""

from collections.abc import Sequence
from typing import NamedTuple

from kenmodel.drawing.pictures.board import board, fitted_clue
from kenmodel.drawing.pictures.items import Position
from kenmodel.drawing.pictures.measures import Measures, Minimums, cells_outside, wall_width
from kenmodel.drawing.pictures.shapes import Figure, abreast, stacked
from kenmodel.drawing.scene import Layout, Scene, abridged
from kenmodel.drawing.scene.text import signed

_BETWEEN_BOARDS = 14.0
_LARGEST_CELL = 112.0


class Boards(NamedTuple):
    """A board for each layout of the scene in each position, set in rows at one size."""

    scene: Scene
    positions: Sequence[Position]

    def largest_cell(self, width: float, height: float, minimums: Minimums) -> tuple[float, int]:
        """The largest cell that fits the room, and how many boards then stand side by side."""
        scene = self.scene
        count = len(scene.layouts) * len(self.positions)
        outside = 2 * cells_outside(scene)

        def cell_within(room: float, boards: int, cells: float) -> float:
            each = (room + _BETWEEN_BOARDS) / boards - _BETWEEN_BOARDS
            return (each - wall_width(each / cells, minimums)) / cells

        def cell_with(across: int) -> float:
            return min(
                cell_within(width, across, scene.columns + outside),
                cell_within(height, count // across, scene.rows + outside),
                _LARGEST_CELL,
            )

        return max((cell_with(across), across) for across in {len(self.positions), min(count, 2)})

    def width(self, sizes: Measures, across: int) -> float:
        return across * (sizes.extent(self.scene.columns) + _BETWEEN_BOARDS) - _BETWEEN_BOARDS

    def footnotes(self, sizes: Measures) -> dict[str, str]:
        """The clues that are too long to be read in their corners, by the names shown there."""
        return {name: signed(clue) for name, clue in self._abridged(sizes)[1].items()}

    def figure(self, sizes: Measures, across: int) -> Figure:
        boards = [
            board(self.scene, layout, sizes, position)
            for layout in self._abridged(sizes)[0]
            for position in self.positions
        ]
        rows = (boards[first : first + across] for first in range(0, len(boards), across))
        return stacked((abreast(row, _BETWEEN_BOARDS) for row in rows), _BETWEEN_BOARDS)

    def _abridged(self, sizes: Measures) -> tuple[list[Layout], dict[str, str]]:
        return abridged(
            self.scene.layouts,
            lambda clue: fitted_clue(clue, sizes).text.size >= sizes.smallest_clue,
        )
