"""Users' names for their variables, as a language can spell them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


class Spelling(NamedTuple):
    """What a language asks of a name, besides a letter and then letters, digits and `_`."""

    keywords: re.Pattern[str]
    longest: int = 200
    ignores_case: bool = False
    escape: str = "{}_"
    """What becomes of a keyword."""


def keywords(patterns: str, flags: int = 0) -> re.Pattern[str]:
    """Matches any of the patterns, which spaces separate."""
    return re.compile("|".join(patterns.split()), flags)


class Names:
    """Gives out names. None is given twice, and none is that of another of the user's variables.

    `variables` has one for each variable of a compiled model, where `x#0` is a digit of the user's
    `x` and `#7` is the compiler's own.
    """

    def __init__(self, names: Sequence[str], spelling: Spelling) -> None:
        self._spelling = spelling
        self._taken = {x.lower() for name in names for x in (name, name.rpartition("#")[0])}
        self._clashes: Counter[str] = Counter()
        kept: dict[str, str] = {}
        for name in filter(self._is_legal, names):
            kept.setdefault(name.lower() if spelling.ignores_case else name, name)
        unchanged = set(kept.values())
        self.variables: list[str] = []
        for v, name in enumerate(names):
            self.variables.append(name if name in unchanged else self.new(_respelt(name, v)))
            unchanged.discard(name)

    def new(self, stem: str) -> str:
        """The stem or, if that cannot be, something like it."""
        pattern, longest, _, escape = self._spelling
        if pattern.fullmatch(stem) or pattern.fullmatch(stem[:longest]):
            stem = escape.format(stem[: longest - 1])
        name = stem = stem[:longest]
        while name.lower() in self._taken:
            self._clashes[stem] += 1
            ending = f"_{self._clashes[stem] + 1}"
            name = stem[: longest - len(ending)] + ending
        self._taken.add(name.lower())
        return name

    def _is_legal(self, name: str) -> bool:
        is_plain = len(name) <= self._spelling.longest and _PLAIN.fullmatch(name)
        return bool(is_plain) and not self._spelling.keywords.fullmatch(name)


def _respelt(name: str, position: int) -> str:
    """Such as `q_3` for `q[3]`, and `cafe_1` for `café 1`."""
    words = re.findall(r"[A-Za-z0-9]+", normalize("NFKD", name).encode("ascii", "ignore").decode())
    if name.startswith("#"):
        words.insert(0, "aux")
    text = "_".join(words) or str(position + 1)
    return text if text[0].isalpha() else f"v{text}"
