"""Scenes painted in the terminal."""

from kenmodel.drawing.terminal.board import Filling
from kenmodel.drawing.terminal.page import side_by_side, solved_boards

__all__ = ["Filling", "side_by_side", "solved_boards"]
