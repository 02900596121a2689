"""Our format for typing by hand: settings, a picture of cage labels, and a clue for each label."""

from kenmodel.formats.grid.reader import read, recognises
from kenmodel.formats.grid.writer import write

__all__ = ["read", "recognises", "write"]
