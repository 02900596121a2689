"""The conformance checks: a backend against brute force, and at its limits."""

from random import Random
from time import monotonic

from kenmodel.backends.base import Backend
from kenmodel.errors import VerificationError
from kenmodel.model import Model
from kenmodel.puzzle import Cage, Puzzle
from kenmodel.solving.solve import solve
from kenmodel.testing.brute_force import brute_force
from kenmodel.testing.random_models import random_model
from kenmodel.testing.random_puzzles import VARIANTS, random_puzzle

_GENEROUS_SECONDS = 30


def check_backend(
    backend: str | Backend, *, examples: int = 40, seed: int = 0, max_size: int = 4
) -> None:
    """Raise AssertionError, with the problem that shows it, unless the backend conforms.

    It must give exactly the solutions of a brute force on a puzzle of each variant, and on
    `examples` random puzzles and as many random models. It must stop at a limit and a deadline.
    """
    random = Random(seed)
    for variant in VARIANTS:
        check_solutions(backend, random_puzzle(random, [variant], max_size=max_size))
    for _ in range(examples):
        check_solutions(backend, random_puzzle(random, max_size=max_size))
        check_solutions(backend, random_model(random))
    _check_limits(backend)


def check_solutions(backend: str | Backend, problem: Puzzle | Model) -> None:
    """Raise AssertionError unless the backend gives exactly the solutions of a brute force."""
    expected = brute_force(problem)
    for limit in (2, None):  # Backends often have one way to find a few, and another for all.
        try:
            result = solve(problem, backend, limit=limit)
        except VerificationError as error:
            raise AssertionError(f"{error}\n{problem!r}") from error
        wanted = min(len(expected), limit or len(expected))
        _expect(
            result.count == wanted and result.exhausted == (wanted != limit),
            f"with limit={limit} {result.backend} gave {result.count} of {len(expected)} "
            f"solutions, and exhausted={result.exhausted}.\n{problem!r}",
        )
        _expect(expected.issuperset(result.solutions), f"a solution is wrong.\n{problem!r}")


def _check_limits(backend: str | Backend) -> None:
    some = solve(_latin_squares(3), backend, limit=5)
    _expect(some.count == 5 and not some.exhausted, "5 of the 12 Latin squares were asked for.")
    started = monotonic()
    endless = solve(_latin_squares(9), backend, limit=None, timeout=0.2, keep=False)
    _expect(not endless.exhausted, "a search that ran out of time claimed to be complete.")
    _expect(monotonic() - started < _GENEROUS_SECONDS, "the deadline was ignored.")


def _latin_squares(size: int) -> Puzzle:
    side = range(1, size + 1)
    return Puzzle(size, size, [Cage("+", sum(side), [(r, c) for c in side]) for r in side])


def _expect(condition: bool, message: str) -> None:
    if not condition:  # Not `assert`, which `python -O` removes.
        raise AssertionError(message)
