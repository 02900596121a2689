"""A model as an integer linear program."""

from kenmodel.encodings.linear.encoder import LinearEncoding
from kenmodel.encodings.linear.program import Program, Row

__all__ = ["LinearEncoding", "Program", "Row"]
