"""One function a rung. Each takes a board and returns the first deduction of its kind, or None.

Sentences begin in lower case and have no full stop, so that they can be quoted in others.
"""
