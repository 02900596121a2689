"""The jobs of the Laboratory tab. No request names a backend, so none can start a program."""

import tempfile
from pathlib import Path

import kenmodel
from kenmodel import InputError, Puzzle
from kenmodel.backends.csp import Csp, Event
from kenmodel.backends.csp.replay import Replay
from kenmodel.errors import GaveUp
from kenmodel.exporting.targets import TARGETS
from kenmodel.web.server.fields import PuzzleText, Seconds

_MOST_STEPS = 10_000
_TRACE_SECONDS = 5

CellState = tuple[int | None, list[int]]
"""A cell's digit, or else the digits that are open to it."""


def compare(*, puzzle: PuzzleText, timeout: Seconds = 3) -> dict[str, object]:
    """Have every installed backend look for two solutions, and report whether they agree."""
    comparison = kenmodel.compare(puzzle, limit=2, timeout=timeout)
    fields = "backend", "status", "count", "exhausted", "reason", "stats"
    return {
        "agree": comparison.agree,
        "faults": [fault.text for fault in comparison.faults],
        "results": [{key: getattr(each, key) for key in fields} for each in comparison.results],
    }


def trace(
    *, puzzle: PuzzleText, algorithm: str = "mac+mrv", encoding: str = "cells"
) -> dict[str, object]:
    """The opening steps of a search, each with the cells that it changes."""
    recorder = _Recorder(puzzle)
    search = Csp(algorithm, encoding, on_event=recorder.record)
    result = kenmodel.solve(puzzle, search, timeout=_TRACE_SECONDS)
    return {"status": result.status, "reason": result.reason, "steps": recorder.steps}


class _Recorder:
    """Turns the events of a `csp` search into steps that the page can replay."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.steps: list[dict[str, object]] = []
        self._cell = dict(zip(kenmodel.lower(puzzle).names, puzzle.cells, strict=False))
        self._shown: dict[str, CellState] = dict.fromkeys(self._cell, (None, [*puzzle.digits]))
        self._replay = Replay(self._cell)

    def record(self, event: Event) -> None:
        if len(self.steps) == _MOST_STEPS:
            raise GaveUp(f"only the first {_MOST_STEPS:,} steps are shown")
        self._replay.follow(event)
        if event.kind == "domain":
            return
        now: dict[str, CellState] = {
            **{name: (None, sorted(digits)) for name, digits in self._replay.open().items()},
            **{name: (digit, []) for name, digit in self._replay.assigned().items()},
        }
        changed = {name: state for name, state in now.items() if state != self._shown[name]}
        self._shown |= changed
        self.steps.append(
            {
                "event": event.kind,
                "text": " ".join(str(event).split()),
                "values": len(event.values),
                "cells": [self._cell[name] for name in event.names if name in self._cell],
                "changes": [(self._cell[name], *state) for name, state in changed.items()],
            }
        )


def export(*, puzzle: PuzzleText, format: str) -> bytes:
    """The puzzle as a file for another solver."""
    if format not in TARGETS:
        raise InputError(f"choose a format from {', '.join(TARGETS)}.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "instance")
        kenmodel.export(puzzle, path, format)
        return path.read_bytes()
