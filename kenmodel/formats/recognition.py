"""Telling a text's format from its content."""

from collections.abc import Iterator

from kenmodel.errors import InputError
from kenmodel.formats.building import Draft, Outcome, finished
from kenmodel.formats.fields import shown
from kenmodel.formats.registry import FORMATS, Format, format_names
from kenmodel.formats.text import COMMENT_MARKS, Head, Text, too_long
from kenmodel.puzzle import Puzzle

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32)])


def read_text(text: Text, format: Format | None) -> Iterator[Draft]:
    """Each puzzle of the text, or what is wrong with it. There is always at least one."""
    head = text.head()
    if _is_binary(head):
        cause = "this is binary data, not text. Save the puzzle as plain text, in UTF-8."
        return iter([too_long(1) if head.too_long else InputError(cause, line=1)])
    if head.lines and (outcomes := format.read(text) if format else _recognised(text, head)):
        return outcomes
    return iter([_unrecognised(text, head)])


def _recognised(text: Text, head: Head) -> Iterator[Draft] | None:
    """What the first format to read the whole text finds, else the first one with its mark."""
    failure = None
    for format in FORMATS.values():
        if not format.recognises(head):
            continue
        if format.many and failure is None:
            return format.read(text)  # Streamed, so there is no coming back to try another.
        outcomes: list[Outcome] = []
        for outcome in map(finished, format.read(text.fork())):
            if not isinstance(outcome, Puzzle):
                failure = failure or outcome
                break
            outcomes.append(outcome)
        else:
            return iter(outcomes)
    return iter([failure]) if failure else None


def _is_binary(head: Head) -> bool:
    # A stray control character spoils only its own puzzle; random bytes have one in ten.
    sample = "".join(head.lines)
    if sample.isprintable():
        return False
    return 25 * (len(sample) - len(sample.translate(_CONTROLS))) > len(sample)


def _unrecognised(text: Text, head: Head) -> InputError:
    if head.too_long:
        return too_long(1)
    if not head.lines:
        what = "holds only comments" if head.comments else "is empty"
        return InputError(f"there is no puzzle: the text {what}.", line=1)
    try:
        number = next(n for n, line in text.lines() if not line.startswith(COMMENT_MARKS))
    except InputError as error:
        return error
    return InputError(
        f"the text that starts {shown(head.lines[0])} is cut off, or in no format that "
        f"kenmodel reads.\nThe formats are {format_names()}.",
        line=number,
    )
