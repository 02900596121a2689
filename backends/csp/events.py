"""What a search tells those who watch it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["domain", "assign", "prune", "backtrack", "backjump", "solution"]

_VALUES_SHOWN = 6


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

    def __str__(self) -> str:
        cells = " ".join(self.names)
        shown = [str(row[0] if len(row) == 1 else row) for row in self.values[:_VALUES_SHOWN]]
        hidden = len(self.values) - len(shown)
        values = ", ".join(shown) + (f" and {hidden:,} more" if hidden else "")
        details = {
            "domain": f"{cells} may be {values}",
            "assign": f"{cells} = {values}",
            "prune": f"{cells} loses {values}",
            "backtrack": f"{cells} = {values} is taken back",
            "backjump": f"past {cells}, which is not to blame",
            "solution": "",
        }
        return f"{self.kind:10} {details[self.kind]}".rstrip()


Listener = Callable[[Event], object]
