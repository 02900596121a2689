"""What a search tells those who watch it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["assign", "prune", "backtrack", "backjump", "solution"]


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that the search did, in the model's terms whatever the encoding."""

    kind: Kind
    depth: int
    """How many variables have a value afterwards. A backtrack to depth d also undoes every
    pruning that was made deeper than d."""
    variables: tuple[str, ...]
    """The model's variables concerned: one for a cell, several for a cage's tuple."""
    values: tuple[tuple[int, ...], ...]
    """What was assigned, pruned or taken back. Each has one number for each of `variables`."""


Listener = Callable[[Event], object]
