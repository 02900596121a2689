"""Runs backends on puzzles and models, and trusts none of their answers."""
