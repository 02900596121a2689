"""Techniques that look at the table of one cage or other clue."""

from collections.abc import Callable, Iterator
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, Clue, LiveRows
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import members, union

_MOST_ROWS_AT_A_GLANCE = 16


def cage_combinations(board: Board) -> Deduction | None:
    """A digit that is in none of a cage's combinations leaves the whole cage."""
    for clue, live in _tabulated(board, cage_combinations):
        if not live.rows:
            sentence = partial(_say_impossible, clue)
            premise = Premise(live, live.gone)
            return Deduction(0, clue.mask, sentence, 0, (premise,), (clue,), contradiction=True)
        if union([board.domains[cell] for cell in clue.cells]) & ~union(live.supported):
            return _combinations(clue, live, board.candidates)
    return None


def cage_arrangements(board: Board) -> Deduction | None:
    """A digit leaves a cell if no way to fill the cage has it there."""
    for clue, live in _tabulated(board, cage_arrangements):
        is_short = isinstance(clue, CageClue) or live.rows.bit_count() <= _MOST_ROWS_AT_A_GLANCE
        if is_short and _has_unused_candidates(board, clue, live):
            return _arrangements(clue, live, board.candidates)
    return None


def long_arrangements(board: Board) -> Deduction | None:
    """As `cage_arrangements`, for a clue that is no cage and has many rows; fewest first."""
    listed = [(clue, live) for clue in board.rules if (live := board.live_rows(clue))]
    for clue, live in sorted(listed, key=lambda pair: pair[1].rows.bit_count()):
        if _has_unused_candidates(board, clue, live):
            return _arrangements(clue, live, board.candidates)
    return None


def _has_unused_candidates(board: Board, clue: Clue, live: LiveRows) -> bool:
    return bool(board.candidates & clue.candidates & ~live.candidates(live.supported))


def cage_bounds(board: Board) -> Deduction | None:
    """In a sum or product with too many ways to list, a digit puts the target out of reach."""
    for clue in board.changed(board.cages, cage_bounds):
        find = clue.rule.operation_spec.out_of_bounds
        if find is None or board.live_rows(clue):
            continue
        values = [[board.puzzle.digits[d] for d in members(board.domains[c])] for c in clue.cells]
        if candidates := union(
            board.geometry.cell_bit[clue.cells[position]] << board.puzzle.digits.index(value)
            for position, value in find(values, clue.rule.target)
        ):
            sentence = partial(_say_bounds, clue, candidates)
            return Deduction(
                candidates, clue.mask, sentence, clue.candidates & ~board.candidates, (), (clue,)
            )
    return None


def _tabulated(board: Board, technique: object) -> Iterator[tuple[Clue, LiveRows]]:
    """The clues that have a table, and have changed since the technique last looked."""
    for clue in board.changed(board.clues, technique):
        if live := board.live_rows(clue):
            yield clue, live


def _combinations(clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    present = union([clue.geometry.digits_at(cell, candidates) for cell in clue.cells])
    unused = clue.mask * (present & ~union(live.supported))
    return _unused(clue, live, unused, _say_combinations, _combinations)


def _arrangements(clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    unused = candidates & clue.candidates & ~live.candidates(live.supported)
    return _unused(clue, live, unused, _say_arrangements, _arrangements)


def _unused(
    clue: Clue,
    live: LiveRows,
    unused: int,
    say: Callable[[Clue, LiveRows, int, Board], str],
    restate: Callable[[Clue, LiveRows, int], Deduction],
) -> Deduction:
    return Deduction(
        unused,
        clue.mask,
        partial(say, clue, live, unused),
        premises=(Premise(live, partial(live.using, unused)),),
        clues=(clue,),
        restated=lambda candidates: restate(clue, live.under(candidates), candidates),
    )


def _say_impossible(clue: Clue, board: Board) -> str:
    if not isinstance(clue, CageClue):
        return f"there is no way to meet {clue.name}"
    if len(clue.cells) == 1:
        return f"{clue.name} does not fit there"
    return f"there is no way to fill {clue.name}"


def _say_combinations(clue: Clue, live: LiveRows, candidates: int, board: Board) -> str:
    lost = union(
        board.geometry.digits_at(cell, candidates & board.candidates) for cell in clue.cells
    )
    unused = phrases.digits(board, lost, "or")
    if not isinstance(clue, CageClue):
        return f"to meet {clue.name}, {phrases.outcome(board, candidates)}"
    if combinations := phrases.combinations(board, live):
        return f"{clue.name} must be {combinations}, so it has no {unused}"
    return f"no combination that fits {clue.name} has {unused} in it"


def _say_arrangements(clue: Clue, live: LiveRows, candidates: int, board: Board) -> str:
    outcome = phrases.outcome(board, candidates)
    arrangements = phrases.arrangements(board, live)
    if not isinstance(clue, CageClue):
        if arrangements:
            return f"to meet {clue.name}, its cells can only read {arrangements}, so {outcome}"
        rows = live.under(board.candidates).rows.bit_count()
        return f"in each of the {rows:,} ways left to meet {clue.name}, {outcome}"
    if arrangements:
        return f"{clue.name} can only read {arrangements}, so {outcome}"
    if combinations := phrases.combinations(board, live):
        return f"{clue.name} must be {combinations}, and in every order that fits, {outcome}"
    return f"however {clue.name} is filled, {outcome}"


def _say_bounds(clue: Clue, candidates: int, board: Board) -> str:
    return f"to keep the target of {clue.name} within reach, {phrases.outcome(board, candidates)}"
