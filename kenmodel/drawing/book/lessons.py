"""Tells the kinds of a book's puzzles apart, and chooses a worked example for each."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from kenmodel.drawing.book.plan import Section
from kenmodel.drawing.pictures.options import RenderWarning
from kenmodel.drawing.scene import scene_of
from kenmodel.drawing.scene.notes import has_walled_regions
from kenmodel.errors import GaveUp, InputError
from kenmodel.explaining import Step, explain
from kenmodel.generating.batch import Order
from kenmodel.generating.kinds import KILLER, SUDOKU, kind_of, kinds
from kenmodel.generating.recipe import Recipe, recipe_for
from kenmodel.puzzle import Puzzle
from kenmodel.rules.operations import CLASSIC

Kind = tuple[str, ...]
"""The generator's kinds that a puzzle mixes, and any further rules. "sudoku" stands for boxes."""

FEWEST_DIGITS_EXPLAINED = 3

_SEEDS = range(8)
"""They are fixed, so that a translation of the steps outlasts a change of the book's seed."""
_SIZES = (4, 5, 6)
_OPTIONS_THAT_SHOW = ("operations", "hidden", "all_clues")


class Lesson(NamedTuple):
    """A kind of puzzle, and what its worked example must share with the book's."""

    kind: Kind
    has_boxes: bool
    options: Mapping[str, Any]

    @staticmethod
    def for_recipe(recipe: Recipe, section: Section) -> "Lesson":
        options = {key: x for key, x in section.options.items() if key in _OPTIONS_THAT_SHOW}
        names = [name for name in recipe.mix.names if name != recipe.mix.cages]
        has_boxes = recipe.box is not None
        return Lesson(_kind(recipe.mix.cages, names, has_boxes), has_boxes, options)

    @staticmethod
    def for_puzzle(puzzle: Puzzle) -> "Lesson":
        used = {cage.operation for cage in puzzle.all_cages if len(cage.cells) > 1}
        cages = kind_of(puzzle) if used else None
        stated = {type(rule) for rule in puzzle.shared_rules}
        known = {rule: name for name, rule in kinds().items() if rule in stated}
        names = [*known.values(), *(x.name for x in puzzle.rules if type(x) not in known)]
        options: dict[str, Any] = {}
        if used == {"hidden"}:
            options["hidden"] = True
        elif used and cages != KILLER and used < {each.name for each in CLASSIC}:
            options["operations"] = sorted(used)
        has_boxes = has_walled_regions(puzzle)
        return Lesson(_kind(cages, names, has_boxes), has_boxes, options)

    def example(self, is_saved: Callable[[Recipe], bool]) -> Order | None:
        """The order for a puzzle of the smallest size at which the generator has easy ones.

        Rules that cannot be generated are left out of it. Nothing is tried if one is saved.
        """
        name = "+".join(each for each in self.kind if each not in left_out(self.kind))
        if not name:
            return None
        recipes = [*self._recipes(name)]
        if saved := next(filter(is_saved, recipes), None):
            return Order(saved, _SEEDS[0], 1, "auto")
        for recipe in recipes:
            with suppress(InputError, GaveUp):
                orders = (Order(recipe, seed, 1, "auto") for seed in _SEEDS)
                return max(orders, key=lambda order: _teaching_value(order.make()))
        message = f"How to play has no worked example of {name}: no small, easy one was found."
        warnings.warn(message, RenderWarning, stacklevel=2)
        return None

    def _recipes(self, name: str) -> Iterator[Recipe]:
        for size in _SIZES:
            with suppress(InputError):
                recipe = recipe_for(size, "easy", kind=name, **self.options)
                if (recipe.box is not None) == self.has_boxes:
                    yield recipe


def left_out(kind: Kind) -> Kind:
    """The rules that a worked example lacks, since they cannot be generated."""
    return tuple([name for name in kind if name not in kinds()])


def steps_by_digit(puzzle: Puzzle) -> Iterator[list[Step]]:
    """For each digit that a solver writes in, the steps that lead to it. The last places it."""
    steps, scene = [], scene_of(puzzle)
    for step in explain(puzzle).steps:
        if not any((row, column) in scene.givens for row, column, _ in step.placed):
            steps.append(step)
            if step.placed:
                yield steps
                steps = []


def _teaching_value(puzzle: Puzzle) -> tuple[int, int]:
    """The first steps of the best example use the most sorts of clue, in the fewest words."""
    steps = [*chain(*islice(steps_by_digit(puzzle), FEWEST_DIGITS_EXPLAINED))]
    sorts: set[object] = set()
    for step in steps:
        sorts |= {type(x) for x in (*step.cages, *step.rules) if len(x.cells) != 1}
        if not (step.placed or step.cages or step.rules):  # A less-than sign is listed in neither.
            sorts.add(step.technique)
    return len(sorts), -sum(len(step.text) for step in steps)


def first_of_each_kind(lessons: Iterable[Lesson]) -> list[Lesson]:
    found: dict[Kind, Lesson] = {}
    for lesson in lessons:
        found.setdefault(lesson.kind, lesson)
    return [*found.values()]


def _kind(cages: str | None, names: Sequence[str], has_boxes: bool) -> Kind:
    boxes = SUDOKU if has_boxes and cages != KILLER else None
    return (*filter(None, [cages, boxes]), *sorted({*names} - {SUDOKU}))
