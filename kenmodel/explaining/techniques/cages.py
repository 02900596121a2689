"""What one cage allows."""

from collections.abc import Callable, Iterator
from functools import partial

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, Clue, WaysLeft
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import members, union

_MOST_WAYS_AT_A_GLANCE = 16


def cage_combinations(board: Board) -> Deduction | None:
    """A digit that is in none of a cage's combinations leaves the whole cage."""
    for clue, options in listed_cages(board, cage_combinations):
        if not options.ways:
            sentence = partial(_say_impossible, clue)
            premise = Premise(options, options.gone)
            return Deduction(0, clue.spots, sentence, 0, (premise,), (clue,), dead_end=True)
        if union([board.candidates[cell] for cell in clue.cells]) & ~union(options.usable):
            return _combinations(clue, options, board.marks)
    return None


def cage_arrangements(board: Board) -> Deduction | None:
    """A digit leaves a cell if no way to fill the cage has it there."""
    for clue, options in listed_cages(board, cage_arrangements):
        is_short = isinstance(clue, CageClue) or options.ways.bit_count() <= _MOST_WAYS_AT_A_GLANCE
        if is_short and _has_unused_marks(board, clue, options):
            return _arrangements(clue, options, board.marks)
    return None


def long_arrangements(board: Board) -> Deduction | None:
    """The same for a rule with many ways, and no arithmetic to sort them by. The fewest first."""
    listed = [(clue, options) for clue in board.rules if (options := board.options(clue))]
    for clue, options in sorted(listed, key=lambda pair: pair[1].ways.bit_count()):
        if _has_unused_marks(board, clue, options):
            return _arrangements(clue, options, board.marks)
    return None


def _has_unused_marks(board: Board, clue: Clue, options: WaysLeft) -> bool:
    return bool(board.marks & clue.marks & ~options.marks(options.usable))


def cage_bounds(board: Board) -> Deduction | None:
    """In a sum or product with too many ways to list, a digit puts the target out of reach."""
    for clue in board.changed(board.cages, cage_bounds):
        find = clue.rule.rule.beyond
        if find is None or board.options(clue):
            continue
        values = [
            [board.puzzle.digits[d] for d in members(board.candidates[c])] for c in clue.cells
        ]
        if marks := union(
            board.geometry.spot[clue.cells[position]] << board.puzzle.digits.index(value)
            for position, value in find(values, clue.rule.target)
        ):
            sentence = partial(_say_bounds, clue, marks)
            return Deduction(marks, clue.spots, sentence, clue.marks & ~board.marks, (), (clue,))
    return None


def listed_cages(board: Board, technique: object) -> Iterator[tuple[Clue, WaysLeft]]:
    """The cages whose ways can be listed, and have changed since the technique last looked."""
    for clue in board.changed(board.clues, technique):
        if options := board.options(clue):
            yield clue, options


def _combinations(clue: Clue, options: WaysLeft, marks: int) -> Deduction:
    marked = union([clue.geometry.digits_at(cell, marks) for cell in clue.cells])
    unused = clue.spots * (marked & ~union(options.usable))
    return _unused(clue, options, unused, _say_combinations, _combinations)


def _arrangements(clue: Clue, options: WaysLeft, marks: int) -> Deduction:
    unused = marks & clue.marks & ~options.marks(options.usable)
    return _unused(clue, options, unused, _say_arrangements, _arrangements)


def _unused(
    clue: Clue,
    options: WaysLeft,
    unused: int,
    say: Callable[[Clue, WaysLeft, int, Board], str],
    deduce: Callable[[Clue, WaysLeft, int], Deduction],
) -> Deduction:
    return Deduction(
        unused,
        clue.spots,
        partial(say, clue, options, unused),
        premises=(Premise(options, partial(options.using, unused)),),
        clues=(clue,),
        widened=lambda marks: deduce(clue, options.under(marks), marks),
    )


def _say_impossible(clue: Clue, board: Board) -> str:
    if not isinstance(clue, CageClue):
        return f"there is no way to meet {clue.name}"
    if len(clue.cells) == 1:
        return f"{clue.name} does not fit there"
    return f"there is no way to fill {clue.name}"


def _say_combinations(clue: Clue, options: WaysLeft, marks: int, board: Board) -> str:
    lost = union(board.geometry.digits_at(cell, marks & board.marks) for cell in clue.cells)
    unused = phrases.digits(board, lost, "or")
    if not isinstance(clue, CageClue):
        return f"to meet {clue.name}, {phrases.outcome(board, marks)}"
    if combinations := phrases.combinations(board, options):
        return f"{clue.name} must be {combinations}, so it has no {unused}"
    return f"no combination that fits {clue.name} has {unused} in it"


def _say_arrangements(clue: Clue, options: WaysLeft, marks: int, board: Board) -> str:
    outcome = phrases.outcome(board, marks)
    fillings = phrases.fillings(board, options)
    if not isinstance(clue, CageClue):
        if fillings:
            return f"to meet {clue.name}, its cells can only read {fillings}, so {outcome}"
        ways = options.under(board.marks).ways.bit_count()
        return f"in each of the {ways:,} ways left to meet {clue.name}, {outcome}"
    if fillings:
        return f"{clue.name} can only read {fillings}, so {outcome}"
    if combinations := phrases.combinations(board, options):
        return f"{clue.name} must be {combinations}, and in every order that fits, {outcome}"
    return f"however {clue.name} is filled, {outcome}"


def _say_bounds(clue: Clue, marks: int, board: Board) -> str:
    return f"to keep the target of {clue.name} within reach, {phrases.outcome(board, marks)}"
