"""Keeps cached tables from outliving a change to a user's code, or to the data that it reads."""

import os

from kenmodel.puzzle.puzzle import Puzzle
from kenmodel.rules import operations
from kenmodel.rules.rule import is_built_in


def revision_of(puzzle: Puzzle) -> str | None:
    """A part of each cache key that changes whenever the puzzle's own rules or operations may have.

    It is None if the puzzle has only ours, and never the same twice if their code is opaque.
    """
    if not (puzzle.rules or operations.definitions):
        return None
    kinds = dict.fromkeys(map(type, (*puzzle.rules, *puzzle.further_rules)))
    used = {cage.operation for cage in puzzle.all_cages}
    code = [kind for kind in kinds if not is_built_in(kind)]
    functions = [function for name, function in operations.definitions.items() if name in used]
    if not (code or functions):
        return None
    from kenmodel._support.fingerprints import fingerprint

    return fingerprint((code, functions)) or os.urandom(12).hex()
