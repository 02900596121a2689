"""Selects a book's puzzles from its sources, its saved file and the generator, with no repeats."""

import warnings
from collections import Counter
from collections.abc import Container, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from kenmodel._support.wording import counted
from kenmodel.drawing.book.lessons import Kind, Lesson, first_of_each_kind
from kenmodel.drawing.book.plan import MOST_PUZZLES, Section
from kenmodel.drawing.book.reading import BookFile
from kenmodel.drawing.book.recipes import recipes_of
from kenmodel.drawing.book.saving import Batch, Label, SavedPuzzles, saved_labels
from kenmodel.drawing.pictures.items import Item, Unsolvable, answered
from kenmodel.drawing.pictures.options import RenderWarning
from kenmodel.drawing.pictures.writing import Progress
from kenmodel.drawing.scene import scene_of
from kenmodel.errors import GaveUp, InputError
from kenmodel.generating.batch import CREDIT, Order, make_all
from kenmodel.generating.feasibility import check_feasible
from kenmodel.generating.fingerprint import fingerprint
from kenmodel.generating.recipe import Recipe
from kenmodel.loading import entries
from kenmodel.puzzle import Puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LONGEST_TITLE = 100
_TOO_MANY = f"a book holds at most {MOST_PUZZLES:,} puzzles."


class SelectedSection(NamedTuple):
    """A section of the plan, and its solved puzzles."""

    section: Section
    recipes: Sequence[Recipe]
    items: Sequence[Item]
    kinds: Sequence[Kind]
    """The kind of each item."""


class Selection(NamedTuple):
    """All the puzzles of a book: those of each section, and the worked example of each kind."""

    sections: Sequence[SelectedSection]
    examples: Mapping[Kind, Item]

    @property
    def items(self) -> list[Item]:
        return [item for selected in self.sections for item in selected.items]


class _Wanted(NamedTuple):
    """A puzzle to generate, and the batch that it belongs to."""

    order: Order
    batch: Batch

    @property
    def place(self) -> tuple[Batch, int]:
        return self.batch, self.order.number - 1


def select_puzzles(
    file: BookFile, executor: "Executor | None", timeout: float | None, progress: Progress
) -> Selection:
    """Load or generate the puzzles, and solve them. The plan's errors are raised first."""
    sections = file.plan.sections
    recipes = [[] if each.sources else recipes_of(file, n) for n, each in enumerate(sections)]
    wanted = [*_wanted(file, recipes)]
    taken: dict[bytes, str] = {}
    items: list[list[Item]] = [[]]  # The examples, and then each section.
    for index in range(len(sections)):
        found = _from_files(file, index, taken, MOST_PUZZLES - len(wanted))
        solving = (_answered(name, puzzle, timeout) for name, puzzle in found)
        items.append([*progress(solving, "Solving", len(found))])
    lessons = [[Lesson.for_puzzle(item.puzzle) for item in found] for found in items[1:]]
    for each in wanted:
        index = each.batch.section - 1
        lessons[index].append(Lesson.for_recipe(each.order.recipe, sections[index]))
    taught = first_of_each_kind(chain(*lessons)) if file.plan.has_example else []
    with file.errors_at("saved"):
        labels = saved_labels(file.saved if taught else None)
    examples = {each.kind: example for each in taught if (example := _example(each, labels))}
    different = [*{each.batch: each for each in examples.values()}.values()]
    with closing(_generated(file, [*different, *wanted], {*taken}, executor)) as made:
        for each, puzzle in progress(made, "Generating", len(different) + len(wanted)):
            items[each.batch.section].append(_answered(each.order.title, puzzle, timeout))
    worked = {each.batch: item for each, item in zip(different, items[0], strict=True)}
    selected = [
        SelectedSection(each, recipes[n], items[n + 1], [x.kind for x in lessons[n]])
        for n, each in enumerate(sections)
    ]
    return Selection(selected, {kind: worked[each.batch] for kind, each in examples.items()})


def _example(lesson: Lesson, saved: set[Label]) -> _Wanted | None:
    def batch(recipe: Recipe) -> Batch:  # Its credit is the same whichever seed proves best.
        return Batch(recipe.name, f"{_credit(0, _spelt(lesson.options))}, example", "", 0, 1)

    order = lesson.example(lambda recipe: batch(recipe).label(1) in saved)
    return order and _Wanted(order, batch(order.recipe))


def _spelt(options: Mapping[str, object]) -> str:
    return "".join(f", {key} = {value}" for key, value in options.items())


def _credit(seed: int, options: str) -> str:
    return " ".join(f"{CREDIT}{seed}{options}".split())


def _wanted(file: BookFile, recipes: Sequence[Sequence[Recipe]]) -> Iterator[_Wanted]:
    """The puzzles to generate. Each section's seed depends on its own keys alone."""
    plan, so_far, alike = file.plan, Counter[str](), Counter[object]()
    for index, section in enumerate(plan.sections):
        options = _spelt(section.options)
        credit = _credit(plan.seed, options)
        title, count = (section.title or "")[:_LONGEST_TITLE], section.count or 0
        for recipe in {each.name: each for each in recipes[index]}.values():
            batch = Batch(recipe.name, credit, title, index + 1, count * (plan.sheets or 1))
            so_far[recipe.name] += batch.size
            if so_far.total() > MOST_PUZZLES:
                raise file.error_at(_TOO_MANY, "section", index, "count")
            seed = _seed(plan.seed, options, title, alike[recipe.name, options, title])
            alike[recipe.name, options, title] += 1
            for number in range(1, batch.size + 1):
                yield _Wanted(Order(recipe, seed, number, "auto"), batch)


def _seed(seed: int, *particulars: str | int) -> int:
    """A section's seed. With no particulars it is the book's, and gives `generate`'s puzzles."""
    digest = sha256(ascii((seed, *particulars)).encode()).digest()
    return int.from_bytes(digest[:8]) if any(particulars) else seed


def _from_files(
    file: BookFile, index: int, taken: dict[bytes, str], most: int
) -> list[tuple[str, Puzzle]]:
    section, sheets = file.plan.sections[index], file.plan.sheets or 1
    if not section.sources:
        return []
    count = section.count and section.count * sheets
    with file.errors_at("section", index, "from"):
        found = [*islice(_unseen(map(file.beside, section.sources), taken, most), count)]
        if not found:
            raise InputError("all of these puzzles are in the book already.")
        if len(found) % sheets and not count:
            raise InputError(f"{len(found):,} puzzles cannot be shared among {sheets:,} sheets.")
    if count and len(found) < count:
        cause = f"this needs {count:,} puzzles, but there {'is' if len(found) == 1 else 'are'} "
        raise file.error_at(
            f"{cause}only {counted(len(found), 'different one')}.", "section", index, "count"
        )
    return found


def _unseen(
    sources: Iterator[str], taken: dict[bytes, str], most: int
) -> Iterator[tuple[str, Puzzle]]:
    for name, puzzle in (entry for source in sources for entry in entries(source)):
        if isinstance(puzzle, InputError):
            raise puzzle
        digest = fingerprint(puzzle)
        if digest in taken:
            message = f"{name} is left out, since it repeats {taken[digest]}."
            warnings.warn(message, RenderWarning, stacklevel=2)
            continue
        taken[digest] = name
        if len(taken) > most:
            raise InputError(_TOO_MANY)
        yield name, puzzle


def _generated(
    file: BookFile, wanted: Sequence[_Wanted], taken: set[bytes], executor: "Executor | None"
) -> Generator[tuple[_Wanted, Puzzle], None, None]:
    """Yield each puzzle, saved or newly made. New ones are saved even if a later one fails."""
    with file.errors_at("saved"):
        saved = SavedPuzzles(file.saved, file.name, [*dict.fromkeys(each.batch for each in wanted)])
    kept = {}
    for each in wanted:
        if (puzzle := saved.get(*each.place)) and (digest := fingerprint(puzzle)) not in taken:
            kept[each.place] = puzzle
            taken.add(digest)
    _check_feasible(file, wanted, kept)
    orders = [each.order for each in wanted if each.place not in kept]
    try:
        with closing(make_all(orders, executor, taken)) as made:
            for each in wanted:
                if each.place not in kept:
                    section = each.batch.section
                    with file.errors_at(*(("section", section - 1) if section else ("example",))):
                        kept[each.place] = next(made)[1]
                    saved.add(*each.place, kept[each.place])
                yield each, kept[each.place]
    finally:
        saved.write()


def _check_feasible(file: BookFile, wanted: Sequence[_Wanted], kept: Container[object]) -> None:
    """Check only what is still to be made: an earlier version may have saved what we cannot."""
    so_far = Counter[str]()
    for batch, group in groupby(wanted, lambda each: each.batch):
        if batch.section:
            so_far[batch.name] += batch.size
            if missing := next((each for each in group if each.place not in kept), None):
                with file.errors_at("section", batch.section - 1, "grade"):
                    check_feasible(missing.order.recipe, so_far[batch.name])


def _answered(name: str, puzzle: Puzzle, timeout: float | None) -> Item:
    if puzzle.credit.startswith(CREDIT):  # The generator's labels are not for readers.
        puzzle = replace(puzzle, title="", credit="")
    try:
        scene_of(puzzle)  # A mark that cannot be drawn is reported now, with its puzzle.
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    try:
        item = answered(puzzle, timeout)
    except (Unsolvable, GaveUp) as error:
        raise type(error)(f"{name}: {error}") from None
    if item.doubt:
        warnings.warn(f"{name}: {item.complaint}", RenderWarning, stacklevel=2)
    return item
