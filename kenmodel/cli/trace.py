"""`kenmodel solve --trace`: a csp search, live on the grid or the variables, or as JSON lines."""

import os
import re
import shutil
import sys
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import zip_longest
from typing import Any

from kenmodel.backends.base import Backend
from kenmodel.backends.csp import Csp, Event
from kenmodel.backends.csp.events import Listener
from kenmodel.backends.csp.replay import Replay
from kenmodel.cli import results
from kenmodel.cli.output import console, json_line, printable
from kenmodel.cli.values import value_lines
from kenmodel.drawing.terminal import Filling, side_by_side
from kenmodel.errors import InputError
from kenmodel.model import Model
from kenmodel.puzzle import Cell, Puzzle
from kenmodel.puzzle.lowering import lower

_DEFAULT_DELAY = 0.1
_MAX_DELAY = 60
_SECONDS_A_FRAME = 0.05
_LOG_LINES = 5
_MIN_CELL_WIDTH = 4
_GAP = "   "
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")


@contextmanager
def tracing(
    backend: Backend, problem: Puzzle | Model, name: str, *, as_json: bool, delay: float | None
) -> Iterator[Backend]:
    """Yield a copy of the backend whose events are shown while the block runs."""
    if not isinstance(backend, Csp):
        raise InputError(f"only csp can be traced, not {backend.name}. Add --backend csp.")
    if delay is not None and not 0 <= delay <= _MAX_DELAY:
        raise InputError(f"--delay must be from 0 to {_MAX_DELAY} seconds, not {delay}.")
    traced = copy(backend)
    heading = results.heading(name, problem)
    view = (
        _ModelView(problem, heading) if isinstance(problem, Model) else _BoardView(problem, heading)
    )
    if as_json or not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        traced.on_event = lambda event: sys.stdout.write(json_line(_record(name, event, view)))
        yield traced
        return
    with _live(view, _DEFAULT_DELAY if delay is None else delay) as traced.on_event:
        yield traced


def _record(name: str, event: Event, view: "_View") -> dict[str, object]:
    places = [at for at, each in enumerate(event.names) if each in view.shown]
    return {
        "puzzle": name,
        "event": event.kind,
        "depth": event.depth,
        "variable": event.variable,
        view.key: [view.shown[event.names[at]] for at in places],
        "values": [[row[at] for at in places] for row in event.values],
    }


@contextmanager
def _live(view: "_View", delay: float) -> Iterator[Listener]:
    from rich.live import Live
    from rich.text import Text

    next_frame = 0.0

    def show(event: Event) -> None:
        nonlocal next_frame
        view.follow(event)
        if event.kind == "domain":
            return
        if time.monotonic() >= next_frame:
            text = Text.from_ansi("\n".join(view.lines()), no_wrap=True, overflow="crop")
            live.update(text, refresh=True)
            next_frame = time.monotonic() + (0 if delay >= _SECONDS_A_FRAME else _SECONDS_A_FRAME)
        if delay:
            time.sleep(delay)

    with Live(console=console(), auto_refresh=False, transient=True, redirect_stdout=False) as live:
        yield show


class _View(ABC):
    """Where a search stands, and its latest events."""

    key: str
    """What a JSON event calls its variables."""

    def __init__(self, heading: str, shown: Mapping[str, object]) -> None:
        self.shown = shown
        """The user's own variables by name, each as a JSON event gives it."""
        self._heading = heading
        self._replay = Replay(shown)
        self._is_under_way = False
        self._counts: Counter[str] = Counter()
        self._log: deque[Event] = deque(maxlen=_LOG_LINES)

    def follow(self, event: Event) -> None:
        if event.kind == "domain" and self._is_under_way:  # Optimising takes several searches.
            self._replay = Replay(self.shown)
        self._is_under_way = event.kind != "domain"
        self._replay.follow(event)
        self._counts[event.kind] += len(event.values)
        if event.kind != "domain":
            self._log.append(event)

    def lines(self) -> list[str]:
        """The frame. Where the terminal is small it drops the cages, and then the open digits."""
        width, height = shutil.get_terminal_size()
        room = height - 4
        for grid in self._grids(width):
            if len(grid) <= room and max(map(_width, grid)) <= width:
                break
        log = [printable(str(event)) for event in self._log][min(-1, len(grid) - room - 1) :]
        counts = (
            f"assignments {self._counts['assign']:,}, backtracks {self._counts['backtrack']:,}, "
            f"prunings {self._counts['prune']:,}"
        )
        return [self._heading, *grid[:room], counts, *log]

    @abstractmethod
    def _grids(self, columns: int) -> Iterator[list[str]]:
        """Ways to draw the variables, the fullest first."""


class _ModelView(_View):
    """A model's variables in their shapes, with a dot for each that has no value."""

    key = "names"

    def __init__(self, model: Model, heading: str) -> None:
        super().__init__(heading, {name: name for name in model.names})
        self._model = model

    def _grids(self, columns: int) -> Iterator[list[str]]:
        assigned = self._replay.assigned()
        values: list[Any] = [assigned.get(name, "·") for name in self._model.names]
        yield list(value_lines(self._model.values(values)))


class _BoardView(_View):
    """A puzzle's board with its assignments, and each cell's open digits."""

    key = "cells"

    def __init__(self, puzzle: Puzzle, heading: str) -> None:
        self._puzzle = puzzle
        self._cell_of = dict(zip(lower(puzzle).names, puzzle.cells, strict=False))
        super().__init__(heading, self._cell_of)

    def _grids(self, columns: int) -> Iterator[list[str]]:
        placed = {self._cell_of[name]: digit for name, digit in self._replay.assigned().items()}
        left = {self._cell_of[name]: digits for name, digits in self._replay.open().items()}
        latest = {self._cell_of[name] for name in self._cell_of.keys() & self._log[-1].names}
        entries = [[placed.get(cell) for cell in row] for row in self._rows()]
        board = list(side_by_side(self._puzzle, [Filling(entries, latest)]))

        def domains(room: int) -> list[str]:
            def text(cell: Cell) -> str:
                if cell in placed:
                    return f"={placed[cell]}".center(room)
                return _open_digits(self._puzzle.digits, left[cell], room)

            return self._cells(text, latest)

        full = len(_joined(self._puzzle.digits, self._puzzle.digits))
        is_complete = len(placed) == len(left)  # As it always is in local search.
        yield board if is_complete else _beside(board, ["", "Open digits", *domains(full)])
        if (room := min(full, (columns + 1) // self._puzzle.columns - 1)) >= min(
            full, _MIN_CELL_WIDTH
        ):
            yield domains(room)
        yield self._cells(lambda cell: str(placed.get(cell, "·")), latest)

    def _cells(self, text: Callable[[Cell], str], latest: set[Cell]) -> list[str]:
        texts = {cell: text(cell) for cell in self._puzzle.cells}
        width = max(map(len, texts.values()))

        def shown(cell: Cell) -> str:
            padded = texts[cell].rjust(width)
            return f"\x1b[7m{padded}\x1b[0m" if cell in latest else padded

        return [" ".join(map(shown, row)) for row in self._rows()]

    def _rows(self) -> list[tuple[Cell, ...]]:
        cells, columns = self._puzzle.cells, self._puzzle.columns
        return [cells[first : first + columns] for first in range(0, len(cells), columns)]


def _open_digits(digits: Sequence[int], left: Collection[int], room: int) -> str:
    """Each digit in its own place and a dot for one that is gone, or in less room those left."""
    spaced = _joined(digits, [d if d in left else "·" * len(str(d)) for d in digits])
    if len(spaced) <= room:
        return spaced
    packed = _joined(digits, sorted(left))
    return packed.ljust(room) if len(packed) <= room else packed[: room - 1] + "…"


def _joined(digits: Sequence[int], shown: Iterable[object]) -> str:
    return ("" if digits[0] >= 0 and digits[-1] <= 9 else ",").join(map(str, shown))


def _width(line: str) -> int:
    return len(_COLOUR_CODES.sub("", line))


def _beside(left: list[str], right: list[str]) -> list[str]:
    return [a + (b and _GAP + b) for a, b in zip_longest(left, right, fillvalue="")]
