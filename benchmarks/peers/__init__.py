"""Other solvers, each with the model that its own user would write for classic KenKen.

Each has `solve(puzzle, timeout)`, which looks for two solutions on one core. It returns the
grids found, or None if time ran out, and the seconds to charge, or None to charge the whole call.
"""
