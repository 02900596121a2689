"""Techniques that look at the table of one cage or other clue."""

from collections.abc import Callable, Iterator
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, Clue
from kenmodel.explaining.deduction import Deduction, Finding, Premise
from kenmodel.explaining.geometry import members, union
from kenmodel.explaining.live_rows import LiveRows

_MOST_ROWS_AT_A_GLANCE = 16


def cage_combinations(board: Board) -> Iterator[Finding]:
    """A digit that is in none of a cage's combinations leaves the whole cage."""
    candidates, all_digits = board.candidates, board.geometry.all_digits
    for clue in board.changed(board.clues, cage_combinations):
        if clue.footprint.is_full_house and clue.mask & board.open:
            continue  # Every row has every digit, so its table can wait until it is smaller.
        live = board.live_rows(clue)
        if live and (unused := candidates & clue.mask * (all_digits ^ live.digits)):
            yield unused, partial(_combinations, clue, live, candidates)


def cage_arrangements(board: Board) -> Iterator[Finding]:
    """A digit leaves a cell if no way to fill the cage has it there."""
    candidates = board.candidates
    for clue in board.changed(board.clues, cage_arrangements):
        live = board.live_rows(clue)
        if (
            live
            and (unused := candidates & clue.candidates ^ live.usable << clue.shift)
            and (isinstance(clue, CageClue) or live.rows.bit_count() <= _MOST_ROWS_AT_A_GLANCE)
        ):
            yield unused, partial(_arrangements, clue, live, candidates)


def long_arrangements(board: Board) -> Iterator[Finding]:
    """As `cage_arrangements`, for a clue that is no cage and has many rows; fewest first."""
    listed = [(clue, live) for clue in board.rules if (live := board.live_rows(clue))]
    for clue, live in sorted(listed, key=lambda pair: pair[1].rows.bit_count()):
        if unused := board.candidates & clue.candidates ^ live.usable << clue.shift:
            yield unused, partial(_arrangements, clue, live, board.candidates)


def cage_bounds(board: Board) -> Iterator[Finding]:
    """In a sum or product with too many ways to list, a digit puts the target out of reach."""
    digits = board.puzzle.digits
    for clue in board.changed(board.cages, cage_bounds):
        if board.live_rows(clue) or not (find := clue.rule.operation_spec.out_of_bounds):
            continue
        values = [[digits[d] for d in members(each)] for each in clue.domains(board.candidates)]
        if candidates := union(
            board.geometry.cell_bit[clue.cells[position]] << digits.index(value)
            for position, value in find(values, clue.rule.target)
        ):
            sentence = partial(_say_bounds, clue, candidates)
            absent = clue.candidates & ~board.candidates
            yield (
                candidates,
                partial(Deduction, candidates, clue.mask, sentence, absent, (), (clue,)),
            )


def _combinations(clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    if not live.rows:
        sentence, premise = partial(_say_impossible, clue), Premise(clue, live, live.gone)
        return Deduction(0, clue.mask, sentence, 0, (premise,), (clue,), contradiction=True)
    unused = clue.mask * (union(clue.domains(candidates)) & ~live.digits)
    return _unused(clue, live, unused, _say_combinations, _combinations)


def _arrangements(clue: Clue, live: LiveRows, candidates: int) -> Deduction:
    if not live.rows:
        return _combinations(clue, live, candidates)
    unused = candidates & clue.candidates & ~(live.usable << clue.shift)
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
        premises=(Premise(clue, live, partial(clue.rows_using, live.table, unused)),),
        clues=(clue,),
        restated=lambda left: restate(clue, clue.rows_under(live.table, left), left),
    )


def _say_impossible(clue: Clue, board: Board) -> str:
    name = phrases.name(board, clue)
    if not isinstance(clue, CageClue):
        return f"there is no way to meet {name}"
    if len(clue.cells) == 1:
        return f"{name} does not fit there"
    return f"there is no way to fill {name}"


def _say_combinations(clue: Clue, live: LiveRows, candidates: int, board: Board) -> str:
    name = phrases.name(board, clue)
    unused = phrases.digits(board, union(clue.domains(candidates & board.candidates)), "or")
    if len(clue.cells) == 1:
        return f"to meet {name}, {phrases.outcome(board, candidates)}"
    combinations = phrases.combinations(board, clue, live)
    if not isinstance(clue, CageClue):
        need = f"must be {combinations}" if combinations else f"can have no {unused} among them"
        return f"to meet {name}, its cells {need}, so {phrases.outcome(board, candidates)}"
    if combinations:
        return f"{name} must be {combinations}, so it has no {unused}"
    return f"no combination that fits {name} has {unused} in it"


def _say_arrangements(clue: Clue, live: LiveRows, candidates: int, board: Board) -> str:
    name, outcome = phrases.name(board, clue), phrases.outcome(board, candidates)
    is_cage = isinstance(clue, CageClue)
    if arrangements := phrases.arrangements(board, clue, live):
        subject = name if is_cage else f"to meet {name}, its cells"
        return f"{subject} can only read {arrangements}, so {outcome}"
    if is_cage and (combinations := phrases.combinations(board, clue, live)):
        return f"{name} must be {combinations}, and in every order that fits, {outcome}"
    verb = "fill" if is_cage else "meet"
    return f"the candidates leave no way to {verb} {name} with {_each(board, candidates)}"


def _each(board: Board, candidates: int) -> str:
    """Such as "1 or 2 at r1c1, or with 3 at r1c2"."""
    geometry, left = board.geometry, candidates & board.candidates
    return ", or with ".join(
        f"{phrases.digits(board, geometry.digits_at(cell, left), 'or')} at {geometry.names[cell]}"
        for cell in geometry.cells_in(left)
    )


def _say_bounds(clue: Clue, candidates: int, board: Board) -> str:
    name = phrases.name(board, clue)
    return f"to keep the target of {name} within reach, {phrases.outcome(board, candidates)}"
