"""The Latin squares of Simon Tatham's Portable Puzzle Collection. Only Keen's are written."""

from kenmodel.formats.tatham.ids import read, recognises
from kenmodel.formats.tatham.keen import write

__all__ = ["read", "recognises", "write"]
