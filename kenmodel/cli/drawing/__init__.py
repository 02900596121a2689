"""Puzzles drawn in the terminal."""

from kenmodel.cli.drawing.page import Board, side_by_side, solved_boards

__all__ = ["Board", "side_by_side", "solved_boards"]
