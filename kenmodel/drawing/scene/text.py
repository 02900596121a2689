"""Cleans and punctuates text for display."""

import re
import unicodedata

_LONGEST_TITLE = 1000


def plain(text: str, longest: int | None = _LONGEST_TITLE) -> str:
    """A user's text on one line, without the characters that no page can hold."""
    visible = "".join(c for c in text[:longest] if c.isprintable() or c.isspace())
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def signed(number: int | str) -> str:
    """A number or a clue, with a true minus sign."""
    return re.sub(r"^-(?=\d)", "−", str(number))


def as_sentence(words: str) -> str:
    """With a capital, unless it opens with a cell's name or the like, and a full stop."""
    words = plain(words, None)
    if re.match(r"[^\W\d]+\b", words):
        words = words[0].upper() + words[1:]
    return words if not words or words[-1] in ".!?" else f"{words}."
