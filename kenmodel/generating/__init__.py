"""New puzzles: plant a grid, give it clues, and change them until they meet the request.

The same seed gives the same puzzles on every backend. So each decision here rests on a fact about
the draft, never on which solution a solver finds first, on the clock, or on the order of a set.
"""
