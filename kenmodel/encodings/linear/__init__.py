"""A model as a 0-1 linear program with no objective."""

from kenmodel.encodings.linear.encoder import LinearEncoding
from kenmodel.encodings.linear.program import Program, Row

__all__ = ["LinearEncoding", "Program", "Row"]
