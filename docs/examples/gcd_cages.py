"""A new cage operation, from a plain function."""

import math

import kenmodel

kenmodel.define_operation("gcd", math.gcd)

puzzle = kenmodel.loads("""
digits: 2 4 6 9

a a b b
c d d e
c f g e
h f g i

a 3gcd
b 2gcd
c 8x
d 15+
e 1gcd
f 2-
g 10+
h 9
i 6
""")
print(kenmodel.solve(puzzle).solution)
