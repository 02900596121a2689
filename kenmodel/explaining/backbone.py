"""Asks a solver for the backbone: the cells that have the same digit in every solution."""

from dataclasses import replace

from kenmodel.errors import GaveUp
from kenmodel.explaining.board import Board
from kenmodel.model import Linear
from kenmodel.puzzle import Grid
from kenmodel.puzzle.lowering import lower
from kenmodel.solving.portfolio import solve_in_turns


def possible_candidates(board: Board) -> int:
    """Candidates that solutions use, with at least two in each cell on which solutions differ."""
    puzzle, geometry = board.puzzle, board.geometry
    domains = tuple(
        tuple(value for digit, value in enumerate(puzzle.digits) if domain >> digit & 1)
        for domain in board.domains
    )
    model = replace(lower(puzzle), domains=domains)

    def solution(*extra: Linear) -> Grid | None:
        result = solve_in_turns(model.with_constraints(*extra), 1, board.deadline)
        if result.reason:
            raise GaveUp(result.reason)
        return puzzle.grid(result.solutions[0]) if result.count else None

    first = solution()
    possible = board.candidates_of(first) if first else 0
    for cell in geometry.cells_in(board.open):
        digits = geometry.digits_at(cell, possible)
        if digits.bit_count() == 1:
            value = puzzle.digits[digits.bit_length() - 1]
            if other := solution(Linear((cell,), (1,), "!=", value)):
                possible |= board.candidates_of(other)
    return possible


def forced_digits(board: Board, possible: int) -> dict[int, int]:
    """The open cells that have only one of the possible candidates, each with its digit."""
    geometry = board.geometry
    choices = {cell: geometry.digits_at(cell, possible) for cell in geometry.cells_in(board.open)}
    return {cell: bits.bit_length() - 1 for cell, bits in choices.items() if bits.bit_count() == 1}
