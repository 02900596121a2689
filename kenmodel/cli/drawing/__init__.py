"""Scenes painted in the terminal."""

from kenmodel.cli.drawing.board import Filling
from kenmodel.cli.drawing.page import side_by_side, solved_boards

__all__ = ["Filling", "side_by_side", "solved_boards"]
