"""Case splits: suppose a digit, and deduce from it until there is a contradiction."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from kenmodel.errors import GaveUp
from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.deduction import Deduction, Move, apply
from kenmodel.explaining.geometry import members, union
from kenmodel.explaining.grading import (
    CASE_SPLIT,
    DIFFICULTIES,
    EASY,
    EXTREME,
    HARD,
    Attempt,
    deduce,
    exhaust,
)
from kenmodel.explaining.pruning import leading_to_last
from kenmodel.explaining.techniques.singles import placement
from kenmodel.model import Linear
from kenmodel.puzzle import Grid, Puzzle
from kenmodel.puzzle.lowering import lower
from kenmodel.solving.portfolio import solve_in_turns

MOST_FAIR_SPLITS = 2
MOST_FAIR_STEPS = 20

_LONGEST_FAIR_TRIAL = 60  # Moves before pruning.
_FAIR_CASES_TRIED = 24
_LONGEST_TRIAL = 150
_MOST_CASES_TRIED = 200
_LONG_CASES_COMPARED = 6
_EFFORT = 4_000_000  # Trial moves times cells. Counted, not timed, so that results repeat.
_MOST_PLACEMENTS_NAMED = 5


def fair_attempt(puzzle: Puzzle, solution: Grid) -> Attempt:
    """As `attempt` at "extreme", with the case splits that it is fair to ask of a person.

    It makes the same splits as `explain`. `solution` only spares it from supposing right digits:
    a grade still proves that there is no other.
    """
    board = Board(puzzle)
    grade = exhaust(board, EXTREME) or EASY
    splitter = Splitter(board, board.candidates_of(solution))
    for _ in range(MOST_FAIR_SPLITS):
        if board.open and (case := splitter.fair_case()):
            grade = EXTREME
            apply(board, case)
            exhaust(board, EXTREME)
    return Attempt(None if board.open else DIFFICULTIES[grade], board.open_cells())


def possible_candidates(board: Board) -> int:
    """Candidates that solutions use, with at least two in each cell on which solutions differ."""
    puzzle, geometry = board.puzzle, board.geometry
    domains = tuple(
        tuple(puzzle.digits[digit] for digit in members(board.domain(cell)))
        for cell in range(len(geometry.cells))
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


def _forced_digits(board: Board, possible: int) -> dict[int, int]:
    """The open cells that have only one of the possible candidates, each with its digit."""
    geometry = board.geometry
    choices = {cell: geometry.digits_at(cell, possible) for cell in geometry.cells_in(board.open)}
    return {cell: bits.bit_length() - 1 for cell, bits in choices.items() if bits.bit_count() == 1}


class Splitter:
    """Finishes a solve by case splits, once the other techniques are stuck."""

    def __init__(self, board: Board, possible: int) -> None:
        """`possible` is candidates that solutions use, and empty if there is no solution."""
        self._board = board
        self._possible = possible
        self._forced = _forced_digits(board, possible) if possible else None
        self._moves_left = _EFFORT // len(board.geometry.cells)

    def moves(self) -> Iterator[Move]:
        """Split and deduce by turns, until nothing more is forced or there is a contradiction."""
        board = self._board
        while self._forced is None or self._unplaced():
            deduction = self.fair_case() or self._any_case() or self._by_search()
            if deduction is None:
                return
            move = Move(CASE_SPLIT, deduction, board.candidates)
            apply(board, deduction)
            yield move
            for move in deduce(board):
                yield move
                if move.deduction.contradiction:
                    return

    def _unplaced(self) -> list[int]:
        board = self._board
        return [cell for cell in self._forced or () if board.geometry.cell_bit[cell] & board.open]

    def fair_case(self) -> Deduction | None:
        """Of the first few refutations that are short enough, the one that leads furthest."""
        best, fewest = None, (0, 0)
        for case in self._cases(_FAIR_CASES_TRIED, _LONGEST_FAIR_TRIAL):
            if len(case.case) <= MOST_FAIR_STEPS:
                rank = self._candidates_after(case), len(case.case)
                if best is None or rank < fewest:
                    best, fewest = case, rank
                if not rank[0]:
                    break
        return best

    def _any_case(self) -> Deduction | None:
        """The shortest of the first few refutations, however long."""
        cases = islice(self._cases(_MOST_CASES_TRIED, _LONGEST_TRIAL), _LONG_CASES_COMPARED)
        return min(cases, key=lambda case: len(case.case), default=None)

    def _cases(self, most_tried: int, longest: int) -> Iterator[Deduction]:
        """Refutations of wrong candidates, in the cells with fewest candidates first."""
        board = self._board
        geometry = board.geometry
        wrong = board.open_candidates() & ~self._possible
        suppositions = [divmod(candidate, geometry.size) for candidate in members(wrong)]
        suppositions.sort(key=lambda supposition: board.domain(supposition[0]).bit_count())
        start = board.retabulated()  # So that a case does not depend on the way here.
        futile: set[tuple[int, int] | None] = set()
        for cell, digit in suppositions[:most_tried]:
            if self._moves_left <= 0:
                return
            if (cell, digit) in futile:
                continue
            trial = start.fork()
            trial.place(cell, digit)
            moves = self._follow(trial, longest)
            if moves and moves[-1].deduction.contradiction:
                yield _case(board, cell, digit, moves)
            elif len(moves) < longest:  # What it placed can lead no further than it did.
                futile.update(move.deduction.placed for move in moves)

    def _candidates_after(self, case: Deduction) -> int:
        """How many candidates stay open once the case is followed up. A contradiction has none."""
        trial = self._board.fork()
        apply(trial, case)
        return 0 if exhaust(trial, HARD) is None else trial.open_candidates().bit_count()

    def _follow(self, trial: Board, longest: int | None) -> list[Move]:
        moves = list(islice(deduce(trial, HARD), longest))
        self._moves_left -= len(moves) + 1
        return moves

    def _by_search(self) -> Deduction | None:
        """With no case short enough to follow, take a forced digit on the solver's word."""
        board = self._board
        if self._forced is None:
            return None
        cell = min(self._unplaced(), key=lambda cell: board.domain(cell).bit_count())
        digit = self._forced[cell]
        sentence = partial(_say_search, cell, digit)
        found = placement(board, cell, digit, board.geometry.all_cells, sentence)
        return found._replace(clues=(*board.clues, *board.fixed_digits, *board.signs))


def _case(board: Board, cell: int, digit: int, moves: list[Move]) -> Deduction:
    geometry = board.geometry
    supposed = board.displaced_by(cell, digit)
    placed = geometry.cells_in(geometry.all_cells ^ board.open)
    evident = union(board.displaced_by(at, board.domain(at).bit_length() - 1) for at in placed)
    kept, needed = leading_to_last(moves, supposed | evident)
    case = tuple(moves[at] for at in kept)
    mask = geometry.cell_bit[cell] | union(move.deduction.mask for move in case)
    clues = tuple(dict.fromkeys(clue for move in case for clue in move.deduction.clues))
    sentence = partial(_say_case, cell, digit, case)
    candidate = geometry.cell_bit[cell] << digit
    apart = ((geometry.cell_bit[cell], geometry.mask_of(needed & supposed & board.candidates)),)
    return Deduction(
        candidate, mask, sentence, needed & ~supposed, (), clues, case=case, apart=apart
    )


def _say_case(cell: int, digit: int, case: tuple[Move, ...], board: Board) -> str:
    names, values = board.geometry.names, board.puzzle.digits
    placed = [move.deduction.placed for move in case if move.deduction.placed]
    effects = [f"{names[at]} is {values[each]}" for at, each in placed]
    if len(effects) > _MOST_PLACEMENTS_NAMED:
        effects[3:] = [f"{phrases.number(len(effects) - 3)} more cells follow"]
    contradiction = case[-1].deduction.sentence(board)
    result = f"{phrases.listed(effects)}, but {contradiction}" if effects else contradiction
    return (
        f"suppose {names[cell]} is {values[digit]}: then {result}, "
        f"so {names[cell]} is not {values[digit]}"
    )


def _say_search(cell: int, digit: int, board: Board) -> str:
    return (
        f"a search through cases within cases finds that every other digit in "
        f"{board.geometry.names[cell]} leads to a contradiction, "
        f"so it is {board.puzzle.digits[digit]}"
    )
