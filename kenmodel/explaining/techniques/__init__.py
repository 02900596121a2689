"""One function a technique. Each takes a board and yields `Finding`s, the most natural first.

A technique never changes the board. Sentences begin in lower case and have no full stop, so that
they can be quoted in others.
"""
