"""Generates a batch of numbered puzzles from one seed, no two alike up to symmetry."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from kenmodel.backends.base import Backend
from kenmodel.errors import InputError
from kenmodel.generating.feasibility import check_feasible, is_within_reach
from kenmodel.generating.fingerprint import fingerprint
from kenmodel.generating.recipe import Recipe
from kenmodel.generating.search import finished_draft
from kenmodel.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

CREDIT = "kenmodel, seed "

_SEEDS = 10**9
_REPEATS_FOR_EACH_FOUND = 12
_MOST_REPEATS = 300


def fresh_seed() -> int:
    """A seed that is short enough to type again."""
    return SystemRandom().randrange(_SEEDS)


class Order(NamedTuple):
    """A request for one puzzle of a batch. It has its own seed, so any process can run it."""

    recipe: Recipe
    seed: int
    number: int
    backend: str | Backend
    repeats: int = 0
    """How often it has come out like an earlier puzzle."""

    @property
    def title(self) -> str:
        return f"{self.recipe.name} no. {self.number}"

    def make(self) -> Puzzle:
        """The puzzle, with the seed in its credit."""
        random = Random(f"{self.seed}/{self.recipe.name}/{self.number}/{self.repeats}")
        # A batch gets as far as its second puzzle only if such puzzles can be found.
        is_sure = self.number > 1 or is_within_reach(self.recipe)
        draft = finished_draft(self.recipe, random, self.backend, is_sure=is_sure)
        return draft.puzzle(self.title, f"{CREDIT}{self.seed}")


Made = tuple[Order, Puzzle]


def orders(
    recipes: Sequence[Recipe], count: int, seed: int, backend: str | Backend
) -> Iterator[Order]:
    """`count` orders for each recipe. Raises InputError at once if that is known to fail."""
    for recipe in recipes:
        check_feasible(recipe, count)
    return (
        Order(each, seed, number, backend) for each in recipes for number in range(1, count + 1)
    )


def make_all(
    wanted: Iterable[Order], executor: "Executor | None", taken: Iterable[bytes] = ()
) -> Generator[Made, None, None]:
    """Make each order's puzzle, and yield the two in order.

    A puzzle is made again if it has the fingerprint of an earlier one, or one that is `taken`.
    """
    if executor is None:
        yield from _without_duplicates(map(_make, wanted), {*taken})
        return
    from kenmodel.solving.workers.ordering import in_order  # One process starts faster without it.

    with closing(in_order(_make, wanted, executor)) as made:
        yield from _without_duplicates(made, {*taken})


def _make(order: Order) -> Made:
    return order, order.make()


def _without_duplicates(made: Iterable[Made], seen: set[bytes]) -> Iterator[Made]:
    for order, puzzle in made:
        while (key := fingerprint(puzzle)) in seen:
            if order.repeats == min(_REPEATS_FOR_EACH_FOUND * order.number, _MOST_REPEATS):
                raise InputError(
                    f"found only {order.number - 1} different {order.recipe.name} puzzles with "
                    "these options, not counting rotations and reflections. Ask for fewer."
                )
            order = order._replace(repeats=order.repeats + 1)
            puzzle = order.make()
        seen.add(key)
        yield order, puzzle
