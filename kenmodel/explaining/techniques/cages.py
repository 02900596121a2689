"""What one cage allows."""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod

from kenmodel.explaining import phrases
from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import Clue, Options
from kenmodel.explaining.deduction import Deduction, Premise
from kenmodel.explaining.geometry import members, union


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
        if board.marks & clue.marks & ~options.marks(options.usable):
            return _arrangements(clue, options, board.marks)
    return None


def cage_bounds(board: Board) -> Deduction | None:
    """In a sum or product with too many ways to list, a digit puts the target out of reach."""
    for clue in board.changed(board.clues, cage_bounds):
        find = {"add": _beyond_sum, "mul": _beyond_product}.get(clue.cage.operation)
        if find is None or board.options(clue):
            continue
        values = [
            [board.puzzle.digits[d] for d in members(board.candidates[c])] for c in clue.cells
        ]
        if marks := union(
            board.geometry.spot[clue.cells[position]] << board.puzzle.digits.index(value)
            for position, value in find(values, clue.cage.target)
        ):
            sentence = partial(_say_bounds, clue, marks)
            return Deduction(marks, clue.spots, sentence, clue.marks & ~board.marks, (), (clue,))
    return None


def listed_cages(board: Board, technique: object) -> Iterator[tuple[Clue, Options]]:
    """The cages whose ways can be listed, and have changed since the technique last looked."""
    for clue in board.changed(board.clues, technique):
        if options := board.options(clue):
            yield clue, options


def _combinations(clue: Clue, options: Options, marks: int) -> Deduction:
    marked = union([clue.geometry.digits_at(cell, marks) for cell in clue.cells])
    unused = clue.spots * (marked & ~union(options.usable))
    return _unused(clue, options, unused, _say_combinations, _combinations)


def _arrangements(clue: Clue, options: Options, marks: int) -> Deduction:
    unused = marks & clue.marks & ~options.marks(options.usable)
    return _unused(clue, options, unused, _say_arrangements, _arrangements)


def _unused(
    clue: Clue,
    options: Options,
    unused: int,
    say: Callable[[Clue, Options, int, Board], str],
    deduce: Callable[[Clue, Options, int], Deduction],
) -> Deduction:
    return Deduction(
        unused,
        clue.spots,
        partial(say, clue, options, unused),
        premises=(Premise(options, partial(options.using, unused)),),
        clues=(clue,),
        widened=lambda marks: deduce(clue, options.under(marks), marks),
    )


def _beyond_sum(values: list[list[int]], target: int) -> Iterator[tuple[int, int]]:
    room, excess = target - sum(map(min, values)), sum(map(max, values)) - target
    for position, own in enumerate(values):
        yield from ((position, v) for v in own if not own[-1] - excess <= v <= own[0] + room)


def _beyond_product(values: list[list[int]], target: int) -> Iterator[tuple[int, int]]:
    if not target:
        return
    sizes = [[abs(value) for value in own if value] or [1] for own in values]
    least, most = prod(map(min, sizes)), prod(map(max, sizes))
    left, remainder = divmod(abs(target), prod(own[0] for own in sizes if len(own) == 1))
    for position, own in enumerate(sizes):
        low, high = least // min(own), most // max(own)
        for value in values[position]:
            divides = value and not remainder and (len(own) == 1 or left % value == 0)
            if not (divides and low * abs(value) <= abs(target) <= high * abs(value)):
                yield position, value


def _say_impossible(clue: Clue, board: Board) -> str:
    if len(clue.cells) == 1:
        return f"{clue.name} does not fit there"
    return f"there is no way to fill {clue.name}"


def _say_combinations(clue: Clue, options: Options, marks: int, board: Board) -> str:
    lost = union(board.geometry.digits_at(cell, marks & board.marks) for cell in clue.cells)
    unused = phrases.digits(board, lost, "or")
    if combinations := phrases.combinations(board, options):
        return f"{clue.name} must be {combinations}, so it has no {unused}"
    return f"no combination that fits {clue.name} has {unused} in it"


def _say_arrangements(clue: Clue, options: Options, marks: int, board: Board) -> str:
    outcome = phrases.outcome(board, marks)
    if fillings := phrases.fillings(board, options):
        return f"{clue.name} can only read {fillings}, so {outcome}"
    if combinations := phrases.combinations(board, options):
        return f"{clue.name} must be {combinations}, and in every order that fits, {outcome}"
    return f"however {clue.name} is filled, {outcome}"


def _say_bounds(clue: Clue, marks: int, board: Board) -> str:
    return f"to keep the target of {clue.name} within reach, {phrases.outcome(board, marks)}"
