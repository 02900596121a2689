"""Turns a section's keys into recipes for the generator."""

from itertools import product
from typing import Any

from kenmodel.drawing.book.reading import BookFile
from kenmodel.errors import InputError
from kenmodel.generating import parsing
from kenmodel.generating.recipe import Recipe, recipe_for


def recipes_of(file: BookFile, index: int) -> list[Recipe]:
    """A recipe for each kind, size and grade of the section."""
    section = file.plan.sections[index]
    options: dict[str, Any] = section.options
    with file.errors_at("section", index, "size"):
        sizes = parsing.shapes(section.size, "this")
    for key, read in [("digits", parsing.digits_in), ("boxes", parsing.box)]:
        if key in options:
            with file.errors_at("section", index, key):
                options[key] = read(options[key], "this")
    recipes = []
    for kind, size, grade in product(_listed(section.kind), sizes, _listed(section.grade)):
        asked = {"grade": grade or None, **options, "kind": kind}
        try:
            recipes.append(_recipe(size, asked))
        except InputError as error:
            key = _key_at_fault(size, asked, error.cause)
            raise file.error_at(error.cause, "section", index, key) from None
    return recipes


def _listed(text: str) -> list[str]:
    return [*dict.fromkeys(parsing.items(text.lower()))]


def _recipe(size: tuple[int, int], asked: dict[str, Any]) -> Recipe:
    options = dict(asked)
    return recipe_for(size, options.pop("grade", None), **options)


def _key_at_fault(size: tuple[int, int], asked: dict[str, Any], cause: str) -> str:
    """The first key whose removal changes or ends the error."""
    for key in asked:
        try:
            _recipe(size, {other: value for other, value in asked.items() if other != key})
        except InputError as error:
            if error.cause == cause:
                continue
        return key
    return "size"
