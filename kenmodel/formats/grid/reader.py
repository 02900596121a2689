"""Reading the grid format."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from kenmodel.errors import InputError
from kenmodel.formats.grid.blocks import Block, blocks
from kenmodel.formats.grid.layouts import Layouts
from kenmodel.formats.grid.lines import (
    given_digit,
    is_clue,
    is_clue_list,
    is_row,
    is_setting,
    label_of_clue,
    split_label,
)
from kenmodel.formats.grid.settings import check_keys, check_picture, read_rules
from kenmodel.formats.grid.sheets import plain_line, plain_text, separator_of
from kenmodel.formats.reading.building import Builder, Draft, finished, is_telling
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import checked_size, shown
from kenmodel.formats.reading.pictures import EMPTY, check_shape, usual_width
from kenmodel.formats.reading.text import Fragment, Head, Text
from kenmodel.limits import MAX_SIZE
from kenmodel.puzzle import Puzzle


def recognises(head: Head) -> bool:
    lines = head.lines
    if separator := separator_of(head):
        lines = [plain_line(separator, line) for line in lines]
    lines = [bare for line in lines if (bare := uncommented(line))]
    if lines == ["1"] or lines == [EMPTY] or any(map(is_setting, lines)):
        return True
    for line, following in pairwise(lines):
        if is_clue_list(line) and is_row(following):
            return True
        if is_row(line) and (_are_alike(line, following) or _is_clue_for(line, following)):
            return True
    return False


def read(text: Text) -> Iterator[Draft]:
    # Each puzzle is held back until the next block shows that none of its lines went astray.
    held: Draft | None = None
    held_end = 0
    try:
        for block in blocks(plain_text(text)):
            if held is not None and _is_stray(block, held_end):
                held = finished(held)
                held = held if isinstance(held, InputError) else _stray_error(block, held)
            else:
                if held is not None:
                    yield held
                held = partial(_puzzle, block)
            held_end = block.last_line
    except InputError:
        if held is not None:
            yield held
        raise
    yield held or InputError("there is no puzzle here.", line=1)


def _are_alike(line: str, following: str) -> bool:
    """Whether two lines look like rows of one picture rather than prose."""
    labels, others = line.split(), following.split()
    if min(len(labels), len(others)) > MAX_SIZE:  # The head may have cut such rows short.
        return is_row(following) and max(map(len, labels + others)) <= 5
    if len(labels) != len(others) or not is_row(following):
        return False
    if len(labels) == 1:
        return len(line) == len(following) > 1
    return max(map(len, labels + others)) <= 2 or len(set(labels + others)) < len(labels) + 2


def _is_clue_for(row: str, following: str) -> bool:
    return is_clue(following) and (not is_row(following) or split_label(following)[0] in row)


def _is_stray(block: Block, previous_end: int) -> bool:
    """Whether the block is no puzzle, but lines that were meant for the one before."""
    if block.clues or block.headings or any(each.key == "title" for each in block.settings):
        return False
    if not block.picture:
        return True
    rows = block.shape[0] if block.shape else len(block.picture[0][1])
    is_brief = len(block.picture) == 1 < rows
    return is_brief and block.first_line == previous_end + 1


def _stray_error(block: Block, puzzle: Puzzle) -> InputError:
    return (InputError if is_telling(puzzle) else Fragment)(
        "this line follows a complete puzzle, and starts no other. Is the text cut off?\n"
        "Settings go above the picture, and a comment starts with #.",
        line=block.first_line,
    )


def _puzzle(block: Block) -> Puzzle:
    try:
        return _stated_puzzle(block)
    except InputError as error:
        if _is_damaged_puzzle(block):
            raise
        raise Fragment(error.cause, line=error.line) from None


def _is_damaged_puzzle(block: Block) -> bool:
    """Whether the lines have more in common with a puzzle than any list of numbers has."""
    if any(is_setting(f"{each.key}:") and each.key != "size" for each in block.settings):
        return True
    if len(block.picture) < 2:
        return False
    labels = {label for _, row in block.picture for label in row}
    fitting = sum(label_of_clue(clue) in labels for _, clue in block.clues)
    if block.clues:
        return 2 * fitting >= len(block.clues)
    return usual_width(block.picture) > 2 and not all(map(given_digit, labels))


def _stated_puzzle(block: Block) -> Puzzle:
    check_keys(block.settings)
    shape = _shape(block)
    builder = Builder(block.last_line)
    rules = read_rules(block.settings, shape, builder)
    twin_picture = []
    for setting in block.settings:
        if setting.key == "twin":
            check_picture(setting, shape)
            twin_picture = setting.picture
    layouts = Layouts(builder, block.clues, rules.get("digits", [1]))
    cages, twins = layouts.cages(block.picture, twin_picture)
    rules.setdefault("title", block.headings[0] if block.headings else "")
    return builder.puzzle(*shape, cages, twin_cages=twins, uncaged=layouts.uncaged, **rules)


def _shape(block: Block) -> tuple[int, int]:
    for line, key, value, _ in block.settings:
        if key == "size":
            if block.shape is None:
                raise InputError(
                    f"size takes a number, or rows and columns like 4x6, not {shown(value)}.",
                    line=line,
                )
            for side in block.shape:
                checked_size(side, line)
    if not block.picture:
        raise InputError(
            "the picture of the cages is missing. Is the text cut off?", line=block.last_line
        )
    rows, columns = (
        block.shape or (checked_size(usual_width(block.picture), block.picture[0][0]),) * 2
    )
    advice = f"\nFor a rectangle, put 'size: {len(block.picture)}x{columns}' on top."
    check_shape(block.picture, rows, columns, "" if block.shape else advice)
    return rows, columns
