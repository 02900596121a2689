"""The `key: value` lines above a grid file's picture, which state its further rules."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.formats.grid.blocks import LOOSE_RULE, Setting
from kenmodel.formats.grid.lines import read_shape
from kenmodel.formats.player import read_row
from kenmodel.formats.reading.building import Builder
from kenmodel.formats.reading.fields import read_number, shown
from kenmodel.formats.reading.pictures import EMPTY, cells_by_label, check_shape
from kenmodel.formats.reading.text import KnownFormatError
from kenmodel.formats.reading.titles import unquote
from kenmodel.puzzle import Cell, PuzzleError, boxes
from kenmodel.rules.cells import read_cell
from kenmodel.rules.rule import YES_OR_NO, Rule, find_rule, registered_rules

Shape = tuple[int, int]

_LAYOUT_KEYS = ("size", "twin")  # These say how to read the pictures, so the grid reader has them.
_REPEATABLE_KEYS = ("regions", "givens", "less-than")
_RULES_WITH_KEYS = {"cage", "distinct", "given"}


def check_keys(settings: list[Setting]) -> None:
    """Refuse a key that is unknown, or that is given twice and cannot add up."""
    seen: dict[str, int] = {}
    for line, key, value, _ in settings:
        if key == LOOSE_RULE:
            raise KnownFormatError(
                f"{shown(value)} looks like a rule, or the rest of one.\n"
                "Write 'key: value' on each line of a rule, like 'kropki: all shown'. "
                "If the line is a title, put 'title:' in front.",
                line=line,
            )
        if key not in _READERS and key not in _LAYOUT_KEYS:
            if _rule_for(key):
                continue
            names = registered_rules().keys() - _RULES_WITH_KEYS
            keys = ", ".join(sorted({*_READERS, *_LAYOUT_KEYS, *names}))
            raise InputError(
                f"unknown setting {shown(key)}. Write 'key: value', with one of {keys}.\n"
                "If the line is a title, put 'title:' in front. "
                "If it is a plug-in's rule, start with: kenmodel --plugin FILE.py",
                line=line,
            )
        if key in seen and key not in _REPEATABLE_KEYS:
            raise InputError(f"{key} is set twice, here and on line {seen[key]}.", line=line)
        seen[key] = line


def read_rules(settings: list[Setting], shape: Shape, builder: Builder) -> dict[str, Any]:
    """The arguments of Puzzle that the settings give."""
    rules: dict[str, Any] = {}
    for setting in sorted(settings, key=lambda each: each.key != "digits"):
        if setting.key in _LAYOUT_KEYS:
            continue
        if setting.key not in _READERS:
            rules.setdefault("rules", []).extend(_further_rules(setting, shape, builder))
            continue
        field, read = _READERS[setting.key]
        value = read(setting, shape)
        if field == "givens" and setting.picture and 0 not in rules.get("digits", ()):
            value = [(cell, digit) for cell, digit in value if digit]  # 0 is an empty cell.
        builder.field_lines[field] = setting.line
        if isinstance(value, list):  # Several lines can add to these.
            rules.setdefault(field, []).extend(value)
            cells = (part for item in value for part in item if isinstance(part, tuple))
            builder.cell_lines |= {(field, cell): setting.line for cell in cells}
        else:
            rules[field] = value
    return rules


def _rule_for(key: str) -> type[Rule] | None:
    return None if key == "cage" else find_rule(key)


def _further_rules(setting: Setting, shape: Shape, builder: Builder) -> list[Rule]:
    kind = _rule_for(setting.key)
    assert kind, "check_keys has refused the others"
    try:
        found = list(kind.read(setting.value, *shape))
    except InputError as error:
        raise KnownFormatError(f"{kind.name}: {error.cause}", line=setting.line) from None
    builder.rule_lines |= dict.fromkeys(found, setting.line)
    return found


def check_picture(setting: Setting, shape: Shape) -> None:
    """Refuse a setting that lacks its picture, or has one of the wrong shape."""
    if not setting.picture:
        raise InputError(
            f"'{setting.key}:' stands alone on its line, with a picture of the grid under it.",
            line=setting.line,
        )
    check_shape(setting.picture, *shape)


def _text(setting: Setting, _: Shape) -> str:
    return unquote(setting.value, setting.line)


def _word(setting: Setting, _: Shape) -> str:
    return setting.value.lower()


def _answer(setting: Setting, _: Shape) -> bool:
    if setting.value.lower() not in YES_OR_NO:
        raise _expected("yes or no", setting.value, setting)
    return YES_OR_NO[setting.value.lower()]


def _digits(setting: Setting, _: Shape) -> tuple[int, ...]:
    digits: list[int] = []
    for item in _items(setting, r"\.\.|…"):
        ends = [read_number(end, "a digit", setting.line) for end in re.split(r"\.\.|…", item)]
        if len(ends) > 2 or ends[0] > ends[-1]:
            raise _expected("numbers or rising ranges, like 0..5", item, setting)
        digits += range(ends[0], ends[-1] + 1)[: MAX_SIZE + 1]
        if len(digits) > MAX_SIZE:  # One too many is enough for Puzzle to refuse.
            break
    return tuple(digits)


def _boxes(setting: Setting, shape: Shape) -> list[tuple[Cell, ...]]:
    if setting.value.lower() in ("none", "no"):
        return []
    box = read_shape(setting.value)
    if box is None or setting.value.isdigit():
        raise _expected("a height and a width, like 2x3, or else none", setting.value, setting)
    try:
        return list(boxes(*shape, *box))
    except PuzzleError as error:
        raise InputError(error.cause, line=setting.line) from None


def _regions(setting: Setting, shape: Shape) -> list[list[Cell]]:
    check_picture(setting, shape)
    return [cells for label, cells in cells_by_label(setting.picture).items() if label != EMPTY]


def _givens(setting: Setting, shape: Shape) -> list[tuple[Cell, int]]:
    if not setting.value:
        check_picture(setting, shape)
        return [
            ((row, column), digit)
            for row, (line, fields) in enumerate(setting.picture, 1)
            for column, digit in enumerate(read_row(fields, row, line), 1)
            if digit is not None
        ]
    givens = []
    for item in _items(setting, "="):
        cell, equals, digit = item.partition("=")
        if not equals:
            raise _expected("cells with their digits, like r1c2=5", item, setting)
        givens.append((_cell(cell, setting), read_number(digit, "a given", setting.line)))
    return givens


def _less_than(setting: Setting, _: Shape) -> list[tuple[Cell, Cell]]:
    pairs = []
    for item in _items(setting, "[<>]"):
        signs = re.findall("[<>]", item)
        if not signs:
            raise _expected("cells with < or > between them, like r1c1<r1c2", item, setting)
        cells = [_cell(name, setting) for name in re.split("[<>]", item)]
        for sign, (a, b) in zip(signs, pairwise(cells), strict=True):
            pairs.append((a, b) if sign == "<" else (b, a))
    return pairs


def _items(setting: Setting, joint: str) -> list[str]:
    """The value cut at spaces and commas, except those beside the joint."""
    value = " ".join(setting.value.replace(",", " ").split())
    return re.sub(f" ?({joint}) ?", r"\1", value).split(" ")


def _cell(name: str, setting: Setting) -> Cell:
    try:
        return read_cell(name)
    except InputError:
        raise _expected("cells like r1c2, for row 1, column 2", name, setting) from None


def _expected(what: str, found: str, setting: Setting) -> InputError:
    return InputError(f"{setting.key} takes {what}, not {shown(found)}.", line=setting.line)


# Each key, with the field of Puzzle that it fills and the reader of its value.
_READERS: dict[str, tuple[str, Callable[[Setting, Shape], Any]]] = {
    "title": ("title", _text),
    "credit": ("credit", _text),
    "digits": ("digits", _digits),
    "givens": ("givens", _givens),
    "boxes": ("regions", _boxes),
    "regions": ("regions", _regions),
    "diagonals": ("diagonals", _answer),
    "distinct-cages": ("distinct_cages", _answer),
    "less-than": ("less_than", _less_than),
    "lead": ("lead", _word),
    "hidden": ("hidden", _word),
}
