"""The public functions `generate` and `generate_all`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kenmodel.backends.base import Backend
from kenmodel.backends.registry import find_backend
from kenmodel.errors import InputError
from kenmodel.generating.batch import fresh_seed, make_all, orders
from kenmodel.generating.recipe import recipe_for
from kenmodel.puzzle import Puzzle
from kenmodel.rules import Rule

if TYPE_CHECKING:
    from concurrent.futures import Executor


def generate(
    size: int | tuple[int, int],
    difficulty: str | None = None,
    *,
    kind: str | type[Rule] = "kenken",
    seed: int | None = None,
    min_cage: int = 1,
    max_cage: int | None = None,
    max_product: int | None = None,
    singles: float | None = None,
    symmetric: bool = False,
    operations: str | Iterable[str] = "+-x/",
    beyond_pairs: bool = False,
    hidden: bool = False,
    digits: Iterable[int] | None = None,
    boxes: tuple[int, int] | None = None,
    all_clues: bool | None = None,
    backend: str | Backend = "auto",
) -> Puzzle:
    """A new puzzle with exactly one solution, and the grade asked for if there is one.

    `size` is a side from 2 to 16, or rows and columns; `docs/generate.md` defines the rest. The
    seed is recorded in the puzzle's credit. A request that cannot be met raises InputError.

    >>> generate(6, "hard", seed=1).title
    '6×6 hard no. 1'
    """
    recipe = recipe_for(
        size,
        difficulty,
        kind=kind,
        min_cage=min_cage,
        max_cage=max_cage,
        max_product=max_product,
        singles=singles,
        symmetric=symmetric,
        operations=operations,
        beyond_pairs=beyond_pairs,
        hidden=hidden,
        digits=digits,
        boxes=boxes,
        all_clues=all_clues,
    )
    [order] = orders([recipe], 1, _seed(seed), find_backend(backend))
    return order.make()


def generate_all(
    size: int | tuple[int, int],
    difficulty: str | None = None,
    *,
    count: int,
    seed: int | None = None,
    backend: str | Backend = "auto",
    executor: "Executor | None" = None,
    **options: Any,
) -> Iterator[Puzzle]:
    """So many puzzles, no two alike, as the command makes them. The options are `generate`'s."""
    find_backend(backend)
    wanted = orders([recipe_for(size, difficulty, **options)], count, _seed(seed), backend)
    return (puzzle for _, puzzle in make_all(wanted, executor))


def _seed(seed: int | None) -> int:
    if seed is not None and type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}.")
    return fresh_seed() if seed is None else seed
