"""Constraints of your own, added to a lowered puzzle."""

import kenmodel
from kenmodel.model import Linear, Predicate

puzzle = kenmodel.loads("""
a a a
b b b
c c c

a 6+
b 6+
c 6+
""")
model = kenmodel.lower(puzzle)
corners = model.variables("r1c1", "r1c3", "r3c1", "r3c3")
model = model.with_constraints(
    Linear(corners, (1, 1, 1, 1), "=", 7, origin="the corners' total"),
    Predicate(model.variables("r1c1", "r1c2"), lambda left, right: right == left + 2),
)
for values in kenmodel.solve(model, "sat", limit=None).solutions:
    print(puzzle.grid(values))
