"""A model as a 0-1 linear program with no objective."""

from kenmodel.encodings.linear.encoder import ACCEPTS, TABLE_ROWS, encode
from kenmodel.encodings.linear.program import Program, Row

__all__ = ["ACCEPTS", "TABLE_ROWS", "Program", "Row", "encode"]
