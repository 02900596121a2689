"""The Latin squares of Simon Tatham's Portable Puzzle Collection."""
