"""Running many backends over many puzzles, and reporting what they cost. See `docs/bench.md`."""

from kenmodel.benchmarking.boards import random_board, random_boards

__all__ = ["random_board", "random_boards"]
