"""Rebuilds where a search stands from its events alone, for those who draw it."""

from collections.abc import Container

from kenmodel.backends.csp.events import Event

Row = tuple[int, ...]


class Replay:
    """Follows one search's events, and shows the model's variables that are named."""

    def __init__(self, shown: Container[str]) -> None:
        self._shown = shown
        self._names: dict[int | None, tuple[str, ...]] = {}
        self._domains: dict[int | None, set[Row]] = {}
        self._assignment: dict[int | None, Row] = {}
        self._prunings: list[Event] = []

    def follow(self, event: Event) -> None:
        match event.kind:
            case "domain":
                self._names[event.variable] = event.names
                self._domains[event.variable] = set(event.values)
            case "assign":
                self._assignment[event.variable] = event.values[0]
            case "prune":
                self._domains[event.variable].difference_update(event.values)
                self._prunings.append(event)
            case "backtrack":
                del self._assignment[event.variable]
                while self._prunings and self._prunings[-1].depth > event.depth:
                    undone = self._prunings.pop()
                    self._domains[undone.variable].update(undone.values)

    def assigned(self) -> dict[str, int]:
        """The value of each of the model's variables that has one."""
        return {
            name: value
            for variable, row in self._assignment.items()
            for name, value in zip(self._names[variable], row, strict=True)
            if name in self._shown
        }

    def open(self) -> dict[str, set[int]]:
        """The values that are not pruned. A cell's own variable speaks for it, else its cage's."""
        found: dict[str, set[int]] = {}
        for variable, rows in self._domains.items():
            for position, name in enumerate(self._names[variable]):
                if name in self._shown and name not in found:
                    found[name] = {row[position] for row in rows}
        return found
