"""The keys under which journals hold their runs.

Users keep journals, so a key's spelling must never change. It therefore owes nothing to the
`repr` of our classes.
"""

from collections.abc import Iterable
from hashlib import sha256

from kenmodel.puzzle import Cage, Puzzle


def digest(text: str) -> str:
    """A short text that changes whenever the long one does."""
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]


def first_key(name: str, puzzle: Puzzle, backend: str, timeout: float) -> str | None:
    """A run's key in a journal of format 1. None if that format could not hold the puzzle."""
    if getattr(puzzle, "rules", ()):
        return None
    return digest(
        f"({name!a}, Puzzle({_keywords(puzzle)}, title={puzzle.title!a}, "
        f"credit={puzzle.credit!a}), {backend!a}, {timeout!a})"
    )


def _keywords(puzzle: Puzzle) -> str:
    return (
        f"rows={puzzle.rows}, columns={puzzle.columns}, cages={_cages(puzzle.cages)}, "
        f"digits={puzzle.digits}, twin_cages={_cages(puzzle.twin_cages)}, "
        f"uncaged={puzzle.uncaged}, givens={puzzle.givens}, regions={puzzle.regions}, "
        f"diagonals={puzzle.diagonals}, distinct_cages={puzzle.distinct_cages}, "
        f"less_than={puzzle.less_than}, lead={puzzle.lead!a}, hidden={puzzle.hidden!a}"
    )


def _cages(cages: Iterable[Cage]) -> str:
    spelt = [f"Cage(operation={c.operation!a}, target={c.target}, cells={c.cells})" for c in cages]
    return f"({', '.join(spelt)}{',' if len(spelt) == 1 else ''})"
