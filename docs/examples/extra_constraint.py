"""Constraints of your own, added to a lowered puzzle."""

import kenmodel

puzzle = kenmodel.loads("""
a a a
b b b
c c c

a 6+
b 6+
c 6+
""")
model = kenmodel.lower(puzzle)
corners = model.terms("r1c1", "r1c3", "r3c1", "r3c3")
model = model.with_constraints(sum(corners) == 7, model.cell(1, 2) == model.cell(1, 1) + 2)
for values in kenmodel.solve(model, "sat", limit=None).solutions:
    print(puzzle.grid(values))
