"""What other people's formats can hold: the classic puzzle, and none of the further rules."""

from collections.abc import Iterator

from kenmodel.errors import Unsupported
from kenmodel.formats.reading.fields import ASCII_SIGNS
from kenmodel.puzzle import Puzzle


class FormatWarning(UserWarning):
    """The text is written and reads back, but the format's own program would not take it."""


def require_classic(puzzle: Puzzle, format: str, *, hidden_operations: bool = False) -> None:
    """Raise Unsupported, naming each thing beyond the classic puzzle."""
    causes = [*_further_rules(puzzle), *_further_clues(puzzle, hidden_operations)]
    if causes:
        raise cannot_hold(format, ", ".join(dict.fromkeys(causes)))


def cannot_hold(format: str, cause: str) -> Unsupported:
    """A writer's refusal."""
    return Unsupported(f"the {format} format cannot hold {cause}. Use grid or json.")


def has_usual_digits(puzzle: Puzzle) -> bool:
    """Whether the digits run from 1 without a gap."""
    return puzzle.digits == tuple(range(1, len(puzzle.digits) + 1))


def _further_rules(puzzle: Puzzle) -> list[str]:
    rules = {
        "a rectangular grid": puzzle.rows != puzzle.columns,
        f"digits other than 1 to {len(puzzle.digits)}": not has_usual_digits(puzzle),
        "twin cages": puzzle.twin_cages,
        "cells in no cage": puzzle.uncaged,
        "givens": puzzle.givens,
        "boxes or regions": puzzle.regions,
        "diagonals": puzzle.diagonals,
        "distinct cages (no repeated digit in a cage)": puzzle.distinct_cages,
        "less-than signs": puzzle.less_than,
        f"the rule 'lead: {puzzle.lead}'": puzzle.lead != "any",
        f"the rule 'hidden: {puzzle.hidden}'": puzzle.hidden != "any",
        **{f"the {rule.name} rule": True for rule in puzzle.rules},
    }
    named = [name for name, applies in rules.items() if applies]
    # What a classic format writes is the size and the cages, so anything else would be lost.
    if not named and puzzle != Puzzle(puzzle.rows, puzzle.rows, puzzle.cages):
        return ["this puzzle's further rules"]
    return named


def _further_clues(puzzle: Puzzle, hidden_operations: bool) -> Iterator[str]:
    for cage in puzzle.cages:
        if cage.target < 0:
            yield "negative targets"
        if cage.operation == "hidden":
            if not hidden_operations:
                yield "hidden operations"
        elif cage.operation not in ASCII_SIGNS:
            yield f"the {cage.operation} operation"
