"""A model as an integer linear program."""

from kenmodel.compiler.encodings.linear.encoder import LinearEncoding
from kenmodel.compiler.encodings.linear.program import Program, Row

__all__ = ["LinearEncoding", "Program", "Row"]
