"""A formula in conjunctive normal form, as it is built."""

from kenmodel.compiler.encodings.booleans import number_values
from kenmodel.model import Model

Clause = tuple[int, ...]

Unless = tuple[int, ...]
"""Literals that switch a constraint off: it must hold unless one of them is true."""


class Cnf:
    """Clauses over Booleans numbered from 1. The first ones stand for the variables' values."""

    def __init__(self, model: Model) -> None:
        self.booleans = number_values(model.domains)
        self.outputs = model.outputs
        self.variable_count = sum(map(len, model.domains))
        self.clauses: list[Clause] = []

    def fresh(self, count: int) -> range:
        """New Booleans."""
        self.variable_count += count
        return range(self.variable_count - count + 1, self.variable_count + 1)

    def sizes(self) -> dict[str, int]:
        """The counts of Booleans and clauses."""
        return {"variables": self.variable_count, "clauses": len(self.clauses)}
