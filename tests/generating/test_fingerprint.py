from dataclasses import replace
from itertools import chain

from kenmodel import Cage, Puzzle, generate
from kenmodel.generating.fingerprint import fingerprint


def test_a_fingerprint_ignores_turns_and_reflections_and_nothing_else():
    def moved(puzzle, move):
        cages = [Cage(c.operation, c.target, [move(*at) for at in c.cells]) for c in puzzle.cages]
        return Puzzle(*max(chain(*[cage.cells for cage in cages])), cages)

    puzzle = original = generate((4, 5), seed=1)
    for _ in range(4):
        puzzle = moved(puzzle, lambda r, c: (c, r))
        assert fingerprint(puzzle) == fingerprint(original)
        puzzle = moved(puzzle, lambda r, c, last=puzzle.rows: (last + 1 - r, c))
        assert fingerprint(puzzle) == fingerprint(original)
    first, *rest = puzzle.cages
    other = replace(puzzle, cages=[replace(first, target=first.target + 1), *rest])
    assert fingerprint(other) != fingerprint(original)
