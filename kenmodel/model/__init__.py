"""Integer variables and constraints on them. Nothing here knows of grids."""

from kenmodel.model.constraints import (
    AllDifferent,
    AllOf,
    AnyOf,
    Constraint,
    Fold,
    Linear,
    Predicate,
    Product,
    Relation,
    Table,
    Var,
    WeightedSum,
)
from kenmodel.model.expressions import Expression
from kenmodel.model.functions import (
    all_different,
    circuit,
    count,
    cumulative,
    element,
    lex_less,
    maximum,
    minimum,
    table,
)
from kenmodel.model.model import Assignment, Domain, Model

__all__ = [
    "AllDifferent",
    "AllOf",
    "AnyOf",
    "Assignment",
    "Constraint",
    "Domain",
    "Expression",
    "Fold",
    "Linear",
    "Model",
    "Predicate",
    "Product",
    "Relation",
    "Table",
    "Var",
    "WeightedSum",
    "all_different",
    "circuit",
    "count",
    "cumulative",
    "element",
    "lex_less",
    "maximum",
    "minimum",
    "table",
]
