"""Telling a text's format from its content."""

from collections.abc import Iterator
from itertools import chain, islice

from kenmodel.errors import InputError
from kenmodel.formats.reading.building import Draft, finished
from kenmodel.formats.reading.fields import shown
from kenmodel.formats.reading.text import Head, KnownFormatError, Text, too_long
from kenmodel.formats.registry import FORMATS, Format, format_names

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32)])
_TRIAL_PUZZLES = 9
_MOST_BAD_AT_THE_START = 100


def read_text(text: Text, format: Format | None) -> Iterator[Draft]:
    """Each puzzle of the text, or what is wrong with it. There is always at least one."""
    head = text.head()
    if not head.lines or _is_binary(head):
        raise _unrecognised(text, head)
    if format is None:
        return _recognised(text, head)
    return _unless_hopeless(format.read(text), "")


def _recognised(text: Text, head: Head) -> Iterator[Draft]:
    """What the first format to read the text finds, else the first one with its mark."""
    failure = None
    for format in FORMATS.values():
        if not format.recognises(head):
            continue
        note = f"\nThe text was taken for {format.name}. The formats are {format_names()}."
        if format.many and (failure is None or _mostly_reads(format, text.fork())):
            return _unless_hopeless(format.read(text), note)
        if not format.many:
            (outcome,) = map(finished, format.read(text.fork()))
            if not isinstance(outcome, InputError):
                return iter([outcome])
            failure = failure or _noted(outcome, note)
    raise failure or _unrecognised(text, head)


def _mostly_reads(format: Format, text: Text) -> bool:
    opening = map(finished, islice(format.read(text), _TRIAL_PUZZLES))
    bad = [isinstance(outcome, InputError) for outcome in opening]
    return 2 * sum(bad) < len(bad)


def _unless_hopeless(drafts: Iterator[Draft], note: str) -> Iterator[Draft]:
    """The drafts. If none reads, the first error takes the note, and the rest may be left out."""
    errors: list[InputError] = []
    for outcome in map(finished, drafts):
        if not isinstance(outcome, InputError):
            yield from chain(errors, [outcome], drafts)
            return
        errors.append(outcome)
        if len(errors) == _MOST_BAD_AT_THE_START:  # Such text may have no end.
            cause = f"\nNone of the first {len(errors)} puzzles can be read, so the rest are left."
            errors = [InputError(errors[0].cause + cause, line=errors[0].line)]
            break
    yield from (_noted(errors[0], note), *errors[1:])


def _noted(error: InputError, note: str) -> InputError:
    if isinstance(error, KnownFormatError):
        return error
    return InputError(error.cause + note, line=error.line)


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
        start = shown(head.lines[0])
        cause = f"the text that starts {start} is cut off, or in no format that kenmodel reads."
    if head.too_long:
        cause = f"{too_long(1).cause}\nBesides, {cause}"
    number = 1 if head.too_long else next(text.lines())[0]
    return InputError(f"{cause}\nThe formats are {format_names()}.", line=number)
