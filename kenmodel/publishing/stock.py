"""The puzzles of a book, no two alike, each with its answer."""

import warnings
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from kenmodel.errors import GaveUp, InputError
from kenmodel.formats import entries
from kenmodel.generating.batch import CREDIT, Order, filled
from kenmodel.generating.likeness import fingerprint
from kenmodel.generating.recipe import Recipe, kind_of, recipe_for
from kenmodel.generating.scarcity import check_supply
from kenmodel.publishing.plan import MOST_PUZZLES, Section
from kenmodel.publishing.reading import BookFile
from kenmodel.publishing.requests import recipes_of
from kenmodel.publishing.saving import Label, Saved
from kenmodel.puzzle import Puzzle
from kenmodel.rendering.items import Item, Unsolvable, answered
from kenmodel.rendering.options import RenderWarning
from kenmodel.rendering.writing import Watcher
from kenmodel.wording import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

_EXAMPLE_SEED = 0
"""Not the book's own, so that a translation of the steps outlasts a change of seed."""
_TOO_MANY = f"a book holds at most {MOST_PUZZLES:,} puzzles."


class Chapter(NamedTuple):
    """A section, stocked."""

    section: Section
    recipes: Sequence[Recipe]
    items: Sequence[Item]


class Stock(NamedTuple):
    chapters: Sequence[Chapter]
    example: Item | None

    @property
    def items(self) -> list[Item]:
        return [item for chapter in self.chapters for item in chapter.items]


class _Wanted(NamedTuple):
    order: Order
    label: Label
    section: int | None
    """None for the worked example."""


def stock_for(
    file: BookFile, executor: "Executor | None", timeout: float | None, watch: Watcher
) -> Stock:
    """Every mistake that can be known is raised before the first puzzle is generated."""
    sections = file.plan.sections
    recipes = [[] if each.sources else recipes_of(file, n) for n, each in enumerate(sections)]
    wanted = [*_wanted(file, recipes)]
    taken: dict[bytes, str] = {}
    items: dict[int | None, list[Item]] = {None: []}
    for index in range(len(sections)):
        found = _from_files(file, index, taken, MOST_PUZZLES - len(wanted))
        solving = (_answered(name, puzzle, timeout) for name, puzzle in found)
        items[index] = [*watch(solving, "Solving", len(found))]
    if file.plan.has_example:
        kind = recipes[0][0].kind if recipes[0] else kind_of(items[0][0].puzzle)
        order = Order(recipe_for(4, "easy", kind=kind), _EXAMPLE_SEED, 1, "auto")
        wanted.insert(0, _Wanted(order, (order.title, f"{CREDIT}{order.seed}, example"), None))
    with closing(_generated(file, wanted, {*taken}, executor)) as made:
        for each, puzzle in watch(made, "Generating", len(wanted)):
            items[each.section].append(_answered(each.label[0], puzzle, timeout))
    chapters = [Chapter(each, recipes[n], items[n]) for n, each in enumerate(sections)]
    return Stock(chapters, next(iter(items[None]), None))


def _wanted(file: BookFile, recipes: Sequence[Sequence[Recipe]]) -> Iterator[_Wanted]:
    """Sections that ask for the same go on counting, and so get other puzzles."""
    plan, so_far = file.plan, Counter[str]()
    for index, section in enumerate(plan.sections):
        options = (f", {key} = {value}" for key, value in section.options.items())
        credit = " ".join(f"{CREDIT}{plan.seed}{''.join(options)}".split())
        for recipe in recipes[index]:
            first = so_far[recipe.name] + 1
            so_far[recipe.name] += (section.count or 0) * (plan.sheets or 1)
            if so_far.total() > MOST_PUZZLES:
                raise file.mistake(_TOO_MANY, "section", index, "count")
            with file.blaming("section", index, "grade"):
                check_supply(recipe, so_far[recipe.name])
            for number in range(first, so_far[recipe.name] + 1):
                order = Order(recipe, plan.seed, number, "auto")
                yield _Wanted(order, (order.title, credit), index)


def _from_files(
    file: BookFile, index: int, taken: dict[bytes, str], most: int
) -> list[tuple[str, Puzzle]]:
    section, sheets = file.plan.sections[index], file.plan.sheets or 1
    if not section.sources:
        return []
    count = section.count and section.count * sheets
    with file.blaming("section", index, "from"):
        found = [*islice(_unseen(map(file.beside, section.sources), taken, most), count)]
        if not found:
            raise InputError("all of these puzzles are in the book already.")
        if len(found) % sheets and not count:
            raise InputError(f"{len(found):,} puzzles cannot be shared among {sheets:,} sheets.")
    if count and len(found) < count:
        cause = f"this needs {count:,} puzzles, but there {'is' if len(found) == 1 else 'are'} "
        raise file.mistake(
            f"{cause}only {counted(len(found), 'different one')}.", "section", index, "count"
        )
    return found


def _unseen(
    sources: Iterator[str], taken: dict[bytes, str], most: int
) -> Iterator[tuple[str, Puzzle]]:
    for name, puzzle in (entry for source in sources for entry in entries(source)):
        if isinstance(puzzle, InputError):
            raise puzzle
        mark = fingerprint(puzzle)
        if mark in taken:
            message = f"{name} is left out, since it repeats {taken[mark]}."
            warnings.warn(message, RenderWarning, stacklevel=2)
            continue
        taken[mark] = name
        if len(taken) > most:
            raise InputError(_TOO_MANY)
        yield name, puzzle


def _generated(
    file: BookFile, wanted: Sequence[_Wanted], taken: set[bytes], executor: "Executor | None"
) -> Generator[tuple[_Wanted, Puzzle], None, None]:
    """From the saved file where it has them. What is made is saved even if a later one fails."""
    with file.blaming("saved"):
        saved = Saved(file.saved)
    kept = {}
    for each in wanted:
        if (puzzle := saved.get(each.label)) and (mark := fingerprint(puzzle)) not in taken:
            kept[each.label] = puzzle
            taken.add(mark)
    orders = [each.order for each in wanted if each.label not in kept]
    try:
        with closing(filled(orders, executor, taken)) as made:
            for each in wanted:
                if each.label not in kept:
                    keys = ("example",) if each.section is None else ("section", each.section)
                    with file.blaming(*keys):
                        kept[each.label] = next(made)[1]
                    saved.add(each.label, kept[each.label])
                yield each, kept[each.label]
    finally:
        saved.write()


def _answered(name: str, puzzle: Puzzle, timeout: float | None) -> Item:
    if puzzle.credit.startswith(CREDIT):  # The generator's labels are not for readers.
        puzzle = replace(puzzle, title="", credit="")
    try:
        item = answered(puzzle, timeout)
    except (Unsolvable, GaveUp) as error:
        raise type(error)(f"{name}: {error}") from None
    if item.doubt:
        warnings.warn(f"{name}: {item.complaint}", RenderWarning, stacklevel=2)
    return item
