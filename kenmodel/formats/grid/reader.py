"""Reading the grid format."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import isqrt

from kenmodel._support.limits import MAX_SIZE
from kenmodel.errors import InputError
from kenmodel.formats.grid.blocks import LOOSE_RULE, Block, Setting, blocks
from kenmodel.formats.grid.digits import tidied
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
from kenmodel.formats.grid.sheets import has_empty_tabs, plain_line, plain_text, separator_of
from kenmodel.formats.reading.building import Builder, Draft, finished, is_telling
from kenmodel.formats.reading.comments import uncommented
from kenmodel.formats.reading.fields import checked_size, shown
from kenmodel.formats.reading.pictures import (
    EMPTY,
    SUDOKU_BOXES,
    check_shape,
    labels_in,
    usual_width,
)
from kenmodel.formats.reading.rule_lines import could_be_rule
from kenmodel.formats.reading.text import Fragment, Head, KnownFormatError, Text
from kenmodel.puzzle import Puzzle, boxes
from kenmodel.rules.rule import loaded_rule

_MOST_WRAPPED_LINES = 3


def recognises(head: Head) -> bool:
    lines = head.lines
    if separator := separator_of(head):
        lines = [plain_line(separator, line) for line in lines]
    return _has_mark(lines) or has_empty_tabs(head) or _has_digits(head.lines)


def _has_digits(lines: list[str]) -> bool:
    tidy = [*tidied(enumerate(lines, 1))]
    return any(drawing for *_, drawing in tidy) or _has_mark([text for _, text, _, _ in tidy])


def _has_mark(lines: list[str]) -> bool:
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
    previous = Block(0)
    try:
        for block in blocks(plain_text(text)):
            if (
                held
                and _may_end_in_rule(previous)
                and not block.title_lines
                and (isinstance(outcome := finished(held), InputError))
            ):
                held = outcome  # This is the picture that the faulty rule was meant for.
            elif held is not None and _is_stray(block, previous.last_line):
                held = finished(held)
                held = _stray_error(block, held) if isinstance(held, Puzzle) else held
            elif held is not None and (rule := _rule_between(block, previous.last_line)):
                yield _unowned_rule(rule)
                held = _unowned_rule(rule)
            else:
                if held is not None:
                    yield held
                held = partial(_puzzle, block)
            text.leave_out(x for x in block.headings if block.title_lines[0] != x[0])
            previous = block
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


def _may_end_in_rule(block: Block) -> bool:
    """Whether what passed for the block's picture may be a few wrapped lines of a rule."""
    if block.clues or not 0 < len(block.picture) <= _MOST_WRAPPED_LINES:
        return False
    height, width = block.shape or (len(block.picture),) * 2
    if [len(row) for _, row in block.picture] == [width] * min(height, MAX_SIZE):
        return False
    rows = (("" if max(map(len, row)) == 1 else " ").join(row) for _, row in block.picture)
    return bool(block.rules) or could_be_rule(" ".join(rows))


def _is_stray(block: Block, previous_end: int) -> bool:
    """Whether the block is no puzzle, but lines that were meant for the one before."""
    if block.clues:
        return False
    rows = block.shape[0] if block.shape else len(block.picture[0][1]) if block.picture else 0
    is_brief = len(block.picture) == 1 < rows
    if block.opening_rule:
        return is_brief or not block.picture
    if block.title_lines:
        return False
    return not block.picture or (is_brief and block.first_line == previous_end + 1)


def _rule_between(block: Block, previous_end: int) -> Setting | None:
    """A rule that opens the block, but by the space around it may belong to the puzzle before."""
    if not (block.opening_rule and block.picture):
        return None
    end = min([*block.title_lines, block.picture[0][0], *[x[0] for x in block.clues[:1]]])
    settings = [each for each in block.settings if each.line < end]
    last = max(line for each in settings for line in [each.line, *dict(each.picture)])
    # A title starts a puzzle, so a rule that stands apart above it is no part of that one.
    is_nearer_above = (1 if block.title_lines else block.first_line - previous_end) < end - last
    return block.opening_rule if is_nearer_above else None


def _unowned_rule(rule: Setting) -> InputError:
    return KnownFormatError(
        "this rule could belong to the puzzle above it, or to the one below.\n"
        "Put it above its own picture, after a blank line or under that puzzle's title.",
        line=rule.line,
    )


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
    if block.drawing or (block.picture and any(x.key == LOOSE_RULE for x in block.settings)):
        return True
    if len(block.picture) < 2:
        return False
    labels = labels_in(block.picture)
    fitting = sum(label_of_clue(label + rest) in labels for _, label, rest in block.clues)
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
    layouts = Layouts(block.clues, rules.get("digits", [1]))
    cages, twins = layouts.cages(block.picture, twin_picture)
    rules.setdefault("title", block.headings[0][1] if block.headings else "")
    if box := _unstated_box(block, shape):
        rules["regions"] = [*rules.get("regions", ()), *boxes(*shape, *box)]
    if (box or block.rules) and not twins and not block.clues:
        givens = [(cage.cells[0], cage.target) for cage in cages]
        builder.cell_lines |= {("givens", x): block.picture[x[0] - 1][0] for x, _ in givens}
        rules["givens"] = [*rules.get("givens", ()), *givens]
        return builder.puzzle(*shape, None, **rules)
    return builder.puzzle(*shape, cages, twin_cages=twins, uncaged=layouts.uncaged, **rules)


def _unstated_box(block: Block, shape: tuple[int, int]) -> tuple[int, int] | None:
    """The boxes of a Sudoku: those that its picture draws, or else the usual ones for its size.

    What the writer gives for a Latin square is never taken for one: it has a `givens` line, a
    clue, or no digit at all.
    """
    side, drawing = shape[0], block.drawing
    if any(each.key == "boxes" for each in block.settings):
        return None
    if side != shape[1]:
        if drawing and drawing.is_ruled:
            cause = "bars give no boxes in a rectangle. Put 'boxes: HxW' or 'boxes: none' above it."
            raise KnownFormatError(cause, line=block.picture[0][0])
        return None
    width = drawing.box_width if drawing else 0
    drawn = (side // width, width) if width else None
    if drawing and drawing.is_ruled:
        return drawn
    if block.clues or labels_in(block.picture) == {EMPTY}:
        return None
    usual = (isqrt(side),) * 2 if side in (16, 25) else SUDOKU_BOXES.get(side)
    if usual is None or (block.rules and not _may_be_variant_sudoku(block)):
        return None
    if block.rules or side not in SUDOKU_BOXES:
        height, width = drawn or usual
        raise KnownFormatError(
            f"a {side}×{side} of digits could be a Sudoku or a plain Latin square.\n"
            f"Put 'boxes: {height}x{width}' or 'boxes: none' above it.",
            line=block.picture[0][0],
        )
    return drawn or usual


def _may_be_variant_sudoku(block: Block) -> bool:
    """Whether a rule covers the whole grid, as in an anti-knight Sudoku, and no regions are set."""
    keys = {each.key for each in block.rules}
    return "regions" not in keys and any(
        kind and kind.everywhere for kind in map(loaded_rule, keys)
    )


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
