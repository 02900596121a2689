"""One function a technique. Each takes a board and returns its first deduction, or None.

Sentences begin in lower case and have no full stop, so that they can be quoted in others.
"""
