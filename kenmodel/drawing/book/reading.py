"""Reads and validates a book's file. Each error names its key and line."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from kenmodel._support.files import StrPath
from kenmodel.drawing.book.plan import BOOK_WORDS, Plan, Section
from kenmodel.drawing.pictures.words import SHEET_WORDS, Words, check_word
from kenmodel.errors import InputError, Unsupported
from kenmodel.formats.sources import bundled, pieces_of

Key = str | int

_LONGEST_FILE = 1 << 20
_ONLY_FOR_BOOKS = ("subtitle", "publisher", "year", "isbn", "front", "example", "dividers")
_EXPECTED = {
    "int_type": "a whole number, with no quotes",
    "float_type": "a number, with no quotes",
    "bool_type": "true or false, with no quotes",
    "string_type": "text in quotes",
    "list_type": "a list in square brackets",
    "dict_type": "a table, headed [words]",
    "model_type": "a table, headed [[section]]",
    "literal_error": "{expected}",
    "greater_than_equal": "{ge} or more",
    "less_than_equal": "at most {le:,}",
}


class BookFile:
    """A book's validated plan, and the text that it was read from, for locating errors."""

    def __init__(self, path: StrPath) -> None:
        self.name = os.fspath(path)
        self._text = _text_of(self.name)
        try:
            self.plan = Plan.model_validate(self._parsed())
        except ValidationError as error:
            faults = [self.error_at(_cause(each), *each["loc"]) for each in error.errors()[:100]]
            raise min(faults, key=lambda fault: fault.line or 0) from None
        usual = SHEET_WORDS if self.plan.sheets else BOOK_WORDS
        self._check(usual)
        self.words = Words(self.plan.words, usual)

    @property
    def sources(self) -> list[str]:
        """The sources that the sections name with `from`."""
        return [self.beside(name) for each in self.plan.sections for name in each.sources]

    @property
    def saved(self) -> str | None:
        path = str(Path(self.name).parent / self.plan.saved) if self.plan.saved else None
        return "./-" if path == "-" else path  # A file, and not standard input.

    def beside(self, source: str) -> str:
        """Resolve a file's name from the book's folder. Other sources stay as they are."""
        path = str(Path(self.name).parent / source)
        if os.path.lexists(path) or os.path.lexists(path.rpartition("#")[0]):
            return path
        return source if source.partition("#")[0] in bundled() or ":" in source else path

    def error_at(self, cause: str, *keys: Key) -> InputError:
        """An error located at a path of keys, such as `"section", 0, "size"`."""
        match keys:
            case ("section", int(index), *rest):
                place = ", ".join([f"section {index + 1}", *map(str, rest[:1])])
            case ("words", key, *_):
                place = f"words.{key}"
            case _:
                place = str(keys[0])
        return InputError(f"{place[:200]}: {cause}", self.name, self._line_of(keys))

    @contextmanager
    def errors_at(self, *keys: Key) -> Iterator[None]:
        """Report any error raised within as an error at this path of keys."""
        try:
            yield
        except (InputError, Unsupported) as error:
            raise self.error_at(str(error), *keys) from None

    def _parsed(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            cause, _, place = str(error).partition(" (at ")
        lines = self._text.split("\n")
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else None
        advice = _advice(lines[number - 1], cause) if number else ""
        raise InputError(
            f"this is not TOML: {cause[:1].lower()}{cause[1:100]}.{advice}", self.name, number
        )

    def _check(self, usual_words: dict[str, str]) -> None:
        plan = self.plan
        if not plan.sections:
            cause = "a book needs at least one [[section]]. See `kenmodel book --example`."
            raise self.error_at(cause, "section")
        with self.errors_at("margins" if plan.margins else "gutter" if plan.gutter else "paper"):
            plan.page.with_gutter_for(0)
        for key, text in plan.words.items():
            with self.errors_at("words", key):
                check_word(key, text, usual_words)
        for key in _ONLY_FOR_BOOKS if plan.sheets else ():
            if key in plan.model_fields_set:
                raise self.error_at("a class set, made by `sheets`, has no such part.", key)
        for index, section in enumerate(plan.sections):
            for key, cause in _faults(section, bool(plan.sheets)):
                raise self.error_at(cause, "section", index, key)

    def _line_of(self, keys: tuple[Key, ...]) -> int | None:
        """The line of the key, or else of its table's heading. tomllib records no positions."""
        table: tuple[Key, ...] = ()
        sections, found = 0, None
        for number, line in enumerate(self._text.split("\n"), 1):
            if heading := re.match(r"\s*\[+\s*(\w+)\s*\]", line):
                table = ("section", sections) if heading[1] == "section" else (heading[1],)
                sections += heading[1] == "section"
                if table[: len(keys)] == keys[: len(table)]:
                    found = found or number
            elif key := re.match(r"""\s*(["']?)(.{1,500}?)\1\s*=""", line):
                name = "grade" if key[2] == "difficulty" and "grade" in keys else key[2]
                if (*table, name) == keys[: len(table) + 1]:
                    return number
        return found


def _text_of(name: str) -> str:
    text = ""
    try:
        with closing(pieces_of(name)) as pieces:
            for piece in pieces:
                text += piece
                if len(text) > _LONGEST_FILE:
                    raise InputError(f"a book's file is at most {_LONGEST_FILE >> 20} MiB.")
    except InputError as error:
        raise InputError(error.cause, name) from None
    return text


def _advice(line: str, cause: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("="))
    if re.search("^[“”„«]|[”“»]$", value):
        return ' Use straight quotes, ", not curly ones.'
    if "\N{NO-BREAK SPACE}" in line:
        return " The line has a no-break space."
    if line.startswith("```"):
        return " Remove Markdown's code fences."
    if line.strip() == "[section]":
        return " Head each section [[section]]."
    if "\\" in value:
        return " Text with a backslash goes in 'single quotes'."
    if "overwrite" in cause:
        return f" {key[:40]} is set twice."
    if equals and value and value[0] not in "\"'[":
        return f' Text goes in quotes, as in {key[:40]} = "{value.partition(" #")[0][:40]}".'
    return ""


def _cause(fault: Any) -> str:
    kind, keys, details = fault["type"], fault["loc"], fault.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown(keys[-1], Section if len(keys) > 1 else Plan)
    if keys == ("section",) and kind == "list_type":
        return "head each section [[section]], with double brackets."
    if kind in _EXPECTED:
        given = repr(fault["input"])
        given = given.lower() if isinstance(fault["input"], bool) else given[:60]
        return f"this must be {_EXPECTED[kind].format(**details)}, not {given}."
    return str(details.get("error") or f"{fault['msg'].lower()}.")


def _unknown(key: str, table: type[BaseModel]) -> str:
    if table is Section and key == "difficulty":
        return "this is another name for grade. Give only one."
    if table is Section and key in _keys_of(Plan):
        return "this is for the whole book, so it goes above the first [[section]]."
    if table is Plan and key in _keys_of(Section):
        return "this goes under a [[section]]."
    close = get_close_matches(key.lower()[:100], _keys_of(table), n=1)
    way = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(_keys_of(table))}."
    return f"there is no such key. {way}"


def _keys_of(table: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in table.model_fields.items()]


def _faults(section: Section, in_class_set: bool) -> Iterator[tuple[str, str]]:
    given = section.model_fields_set
    if section.sources:
        for key in (*sorted(given & {"kind", "size", "grade"}), *section.options):
            yield key, "a section takes its puzzles from files or generates them, not both."
    elif not section.size:
        yield "size", "this is missing. Give a size and a count, or name files with `from`."
    elif not section.count:
        yield "count", "this is missing. Say how many puzzles to generate."
    for key in sorted(given & {"text", "per_page"}) if in_class_set else ():
        yield key, "sections share each sheet of a class set, so this cannot be set for one."
