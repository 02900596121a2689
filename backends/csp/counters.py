"""What a search has spent: its counts, and its time."""

from dataclasses import dataclass

from kenmodel._support.deadline import Deadline


@dataclass(slots=True)
class Counters:
    """One search's counts, shared by its state and its constraints."""

    deadline: Deadline
    assignments: int = 0
    """Values given to variables. One that fails the consistency test is never given."""
    backtracks: int = 0
    """Assignments taken back."""
    backjumps: int = 0
    """Variables left without trying their other values, since they were not in the conflict set."""
    checks: int = 0
    """Tests of one constraint against one value or combination of values."""
    prunings: int = 0
    """Values that inference removed from domains."""
    steps: int = 0
    """Rounds of local search."""

    def report(self, *names: str) -> dict[str, int]:
        """The counts that every algorithm keeps, and the named ones."""
        always = ("assignments", "backtracks", "checks", "prunings")
        return {name: getattr(self, name) for name in (*always, *names)}
