"""The parts that sentences are made of."""

from collections.abc import Iterable, Sequence

from kenmodel.explaining.board import Board
from kenmodel.explaining.clues import CageClue, Clue
from kenmodel.explaining.geometry import House, members
from kenmodel.explaining.live_rows import LiveRows
from kenmodel.explaining.tables import MOST_LISTED
from kenmodel.rules import Rule
from kenmodel.rules.rule import is_built_in

_MOST_WAYS_OF_A_RULE = 8  # A reader has no arithmetic by which to find them.
_NUMBERS = ("no", "one", "two", "three", "four")


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def number(count: int) -> str:
    """A count, in words if it is small, so that it is not taken for a digit."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def digits(board: Board, chosen: int, conjunction: str = "and") -> str:
    """A set of digits, as the puzzle writes them."""
    return listed([board.puzzle.digits[digit] for digit in members(chosen)], conjunction)


def cells(board: Board, mask: int, conjunction: str = "and") -> str:
    """Such as "r1c1 and r1c2"."""
    geometry = board.geometry
    return listed([geometry.names[cell] for cell in geometry.cells_in(mask)], conjunction)


def added(board: Board, mask: int, sign: str = "+") -> str:
    """Such as "r1c1+r1c2"."""
    return sign.join(board.geometry.names[cell] for cell in board.geometry.cells_in(mask))


def houses(chosen: Sequence[House]) -> str:
    """Such as "rows 1 and 4" or "columns 2 to 5". Several houses are of one kind."""
    if len(chosen) == 1:
        return chosen[0].name
    first, last = chosen[0].label, chosen[-1].label
    if len(chosen) > 2 and int(last) - int(first) == len(chosen) - 1:
        return f"{chosen[0].kind}s {first} to {last}"
    return f"{chosen[0].kind}s {listed(house.label for house in chosen)}"


def name(board: Board, clue: Clue) -> str:
    """Such as "the 6× cage at r1c1", or a rule's sentence in quotation marks."""
    rule, names = clue.rule, board.geometry.names
    if isinstance(clue, CageClue):
        if len(clue.cells) == 1:
            return f"the given {clue.rule.target} at {names[clue.cells[0]]}"
        kind = "cage" if clue in board.layouts[0] else "twin cage"
        return f"the {rule.clue} {kind} at {names[clue.cells[0]]}"
    whole = board.puzzle.whole_rules.get(rule)
    if type(rule).sentence is not Rule.sentence:
        return f"the {f'{whole.name} rule' if whole else 'clue'} “{rule.sentence()}”"
    value = "" if rule.value is None else f" ({rule.clue})"
    return f"the {(whole or rule).name} rule{value} on {listed(names[c] for c in clue.cells)}"


def holder(board: Board, clue: Clue) -> str:
    """A name for the clue as something that holds digits."""
    return name(board, clue) if isinstance(clue, CageClue) else f"the cells of {name(board, clue)}"


def by_rule(rule: Rule) -> str:
    """An opening that names a user's rule, whose givens and signs are not drawn as ours are."""
    return "" if is_built_in(type(rule)) else f"by the {rule.name} rule, "


def outcome(board: Board, candidates: int) -> str:
    """Such as "r1c1 cannot be 2" or "r1c1 must be 3 or 4", for losing these candidates."""
    geometry = board.geometry
    outcomes: dict[tuple[bool, int], int] = {}
    for cell in geometry.cells_in(candidates & board.candidates):
        lost = geometry.digits_at(cell, candidates) & board.domain(cell)
        kept = board.domain(cell) ^ lost
        key = (True, kept) if 0 < kept.bit_count() <= lost.bit_count() else (False, lost)
        outcomes[key] = outcomes.get(key, 0) | geometry.cell_bit[cell]
    clauses = [
        f"{cells(board, mask)} {'must' if keeps else 'cannot'} be {digits(board, chosen, 'or')}"
        for (keeps, chosen), mask in outcomes.items()
    ]
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))


def combinations(board: Board, clue: Clue, live: LiveRows, without: int = 0) -> str | None:
    """Such as "4 and 5" or "{1, 6} or {2, 3}", or None if there are too many to read.

    They are those that the reader's candidates allow, less the rows `without`.
    """
    rows = clue.rows_under(live.table, board.candidates).rows & ~without
    return sets(board, live.table.few_combinations(rows))


def sets(board: Board, rows: Sequence[Sequence[int]]) -> str | None:
    """Combinations of digits in words, or None if there are none or too many."""
    found = _written(board, rows) if len(rows) <= MOST_LISTED else []
    if len(found) > 1:
        return listed(["{" + ", ".join(each) + "}" for each in found], "or")
    return listed(found[0]) if found else None


def arrangements(board: Board, clue: Clue, live: LiveRows, without: int = 0) -> str | None:
    """Such as "(1, 6) or (3, 2)", in the order of its cells, or None if there are too many."""
    rows = clue.rows_under(live.table, board.candidates).rows & ~without
    most = MOST_LISTED if isinstance(clue, CageClue) else _MOST_WAYS_OF_A_RULE
    found = _written(board, live.table.few_rows(rows, most))
    return listed([f"({', '.join(each)})" for each in found], "or") if found else None


def _written(board: Board, rows: Iterable[Sequence[int]]) -> list[list[str]]:
    return [[str(board.puzzle.digits[digit]) for digit in row] for row in rows]
