"""A model as clauses."""

from kenmodel.compiler.encodings.cnf.encoder import CnfEncoding, Encoder
from kenmodel.compiler.encodings.cnf.formula import Clause, Cnf

__all__ = ["Clause", "Cnf", "CnfEncoding", "Encoder"]
