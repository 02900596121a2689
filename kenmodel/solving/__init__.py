"""Runs backends on puzzles and models, and verifies every answer. Start at `solve.py`."""
