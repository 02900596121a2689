"""A model as clauses."""

from kenmodel.encodings.cnf.encoder import CnfEncoding, Encoder
from kenmodel.encodings.cnf.formula import Clause, Cnf

__all__ = ["Clause", "Cnf", "CnfEncoding", "Encoder"]
