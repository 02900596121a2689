"""Telling a text's format from its content.

A format is tried if its `recognises` accepts the first lines, and chosen if it can read them.
"""

from collections.abc import Iterator
from itertools import chain, islice

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft, Outcome, finished, is_telling
from kenmodel.formats.reading.fields import shown
from kenmodel.formats.reading.text import Fragment, Head, KnownFormatError, Text, too_long
from kenmodel.formats.registry import READABLE, Format, format_names
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32)])
_LOOK_AHEAD = 100


def read_text(text: Text, format: Format | None) -> Iterator[Draft]:
    """Each puzzle of the text, or what is wrong with it. There is always at least one."""
    head = text.head()
    if not head.lines or _is_binary(head):
        raise _unrecognised(text, head)
    refusal: list[InputError] = []
    for candidate in [format] if format else READABLE.values():
        if format or candidate.recognises(head):
            drafts = candidate.read(attempt := text.fork())
            opening, explained = _opening(drafts)
            if explained:
                text.unkept = attempt.unkept
                return chain(opening, drafts)
            refusal = refusal or _refusal(opening, head, "" if format else candidate.name)
    return iter(refusal or [_unrecognised(text, head)])


def _opening(drafts: Iterator[Draft]) -> tuple[list[Outcome | Model], bool]:
    """The first outcomes, and whether they establish the format: puzzles outnumber fragments."""
    opening: list[Outcome | Model] = []
    lead, in_doubt = 0, False
    for outcome in map(finished, islice(drafts, _LOOK_AHEAD)):
        opening.append(outcome)
        if is_telling(outcome):
            lead, in_doubt = lead + 1, False
        elif isinstance(outcome, Fragment) and not in_doubt:  # One fault may leave several.
            lead, in_doubt = lead - 1, True
        if lead > 0:
            return opening, True
    kinds = set(map(type, opening))
    return opening, Puzzle in kinds and Fragment not in kinds


def _refusal(opening: list[Outcome | Model], head: Head, guess: str) -> list[InputError]:
    """One message, unless the text is plainly a few puzzles that each have a fault."""
    first, *others = [outcome for outcome in opening if isinstance(outcome, InputError)]
    cause = first.cause
    if len(opening) == _LOOK_AHEAD:  # Such text may have no end.
        cause += f"\nNone of the first {_LOOK_AHEAD} puzzles can be read, so the rest are left."
        others = []
    if len(opening) > 1 and Fragment in map(type, opening):
        others = []
        if guess:
            cause = (
                f"{_in_no_format(head)}\nThe formats are {format_names()}.\n"
                f"If it is meant as {guess}: {cause}"
            )
    elif guess and not isinstance(first, KnownFormatError):
        cause += f"\nThe text was taken for {guess}. The formats are {format_names()}."
    return [InputError(cause, line=first.line), *others]


def _in_no_format(head: Head) -> str:
    start = shown(head.lines[0])
    return f"the text that starts {start} is cut off, or in no format that kenmodel reads."


def _is_binary(head: Head) -> bool:
    # A stray control character spoils only its own puzzle; random bytes have one in ten.
    sample = "".join(head.lines)
    if sample.isprintable():
        return False
    return 25 * (len(sample) - len(sample.translate(_CONTROLS))) > len(sample)


def _unrecognised(text: Text, head: Head) -> InputError:
    if head.too_long and not head.lines:
        return too_long(1)
    if not head.lines:
        what = "holds only comments" if head.comments else "is empty"
        return InputError(f"there is no puzzle: the text {what}.", line=1)
    if _is_binary(head):
        cause = "this is binary data, not text. Save the puzzle as plain text, in UTF-8."
    else:
        cause = _in_no_format(head)
    if head.too_long:
        cause = f"{too_long(1).cause}\nBesides, {cause}"
    number = 1 if head.too_long else next(text.lines())[0]
    return InputError(f"{cause}\nThe formats are {format_names()}.", line=number)
