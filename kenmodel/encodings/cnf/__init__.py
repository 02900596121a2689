"""A model as clauses."""

from kenmodel.encodings.cnf.encoder import ACCEPTS, TABLE_ROWS, encode
from kenmodel.encodings.cnf.formula import Clause, Cnf

__all__ = ["ACCEPTS", "TABLE_ROWS", "Clause", "Cnf", "encode"]
