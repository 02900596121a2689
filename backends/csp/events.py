"""What a search tells those who watch it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["domain", "assign", "prune", "backtrack", "backjump", "solution"]


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that the search did. It opens with a "domain" event for each variable."""

    kind: Kind
    depth: int
    """How many variables have a value afterwards. A backtrack to depth d also undoes every
    pruning that was made deeper than d."""
    variable: int | None
    """The variable's number, as in State; None for a solution."""
    names: tuple[str, ...]
    """The model's variables that it stands for: one for a cell, several for a cage."""
    values: tuple[tuple[int, ...], ...]
    """What was offered, assigned, pruned or taken back. Each has one number for each name."""


Listener = Callable[[Event], object]
