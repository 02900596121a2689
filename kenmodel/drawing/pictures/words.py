"""Every printed word, so that each can be replaced or left out."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from kenmodel.drawing.scene import CornerClue, Scene
from kenmodel.drawing.scene.text import plain
from kenmodel.errors import InputError

SHEET_WORDS = {
    "caption": "Puzzle {number}",
    "credit": "{credit}",
    "rules": "{rules}",
    "notes": "{notes}",
    "name": "Name",
    "date": "Date",
    "sheet": "Sheet {sheet}",
    "page_number": "{page}",
    "answers": "Answers",
    "answer_caption": "Puzzle {number}",
    "footnote": "{mark}\N{NO-BREAK SPACE}is\N{NO-BREAK SPACE}{clue}",
    "see_notes": "See the notes that follow this page.",
    "notes_heading": "Notes to puzzle {number}",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "expert": "Expert",
    "extreme": "Extreme",
    "times": "×",
    "divided": "÷",
    "modulo": "mod",
}
_FURTHER_FIELDS = dict.fromkeys(["caption", "answer_caption"], "{number} {title} {size} {grade}")
_SIGNS = {"×": "times", "÷": "divided", "mod": "modulo"}
_SIGNED = re.compile(rf"(?<=\d)(?:{'|'.join(_SIGNS)})(?!\w)")
_FIELD = re.compile(r"\{(\w*)\}")


class Words:
    """The texts to print: the user's replacements, or else the usual ones.

    Fixed words are looked up by a key. A sentence that comes from a puzzle, such as a rule's note,
    is its own key.
    """

    def __init__(
        self, own: Mapping[str, str] | None = None, usual: Mapping[str, str] = SHEET_WORDS
    ) -> None:
        self._own = dict(own or {})
        self._usual = usual
        self._sentences: dict[str, None] = {}
        for key, text in self._own.items():
            check_word(key, text, usual)

    @property
    def are_changed(self) -> bool:
        return bool(self._own)

    def template(self, key: str, usual: str | None = None) -> str:
        """The key's text with its fields unfilled. `usual` overrides the default text."""
        return self._own.get(key, self._usual[key] if usual is None else usual)

    def __call__(self, key: str, **fields: object) -> str:
        return filled(self.template(key), fields)

    def sentences(self, ours: Iterable[str]) -> list[str]:
        """Each sentence's replacement, or itself, less those that the user left out."""
        met = dict.fromkeys(filter(None, ours))
        self._sentences |= met
        return [text for each in met if (text := plain(self._own.get(each, each), None))]

    def signed(self, text: str) -> str:
        """The text with the user's signs in place of ×, ÷ and mod."""
        return _SIGNED.sub(lambda sign: self(_SIGNS[sign[0]]), text)

    def on(self, scene: Scene) -> Scene:
        """The scene with the user's signs and notes."""

        def signed(clue: CornerClue) -> CornerClue:
            return clue._replace(text=self.signed(clue.text))

        return scene._replace(
            layouts=[each._replace(clues=[*map(signed, each.clues)]) for each in scene.layouts],
            notes=self.sentences(scene.notes),
        )

    def in_use(self) -> dict[str, str]:
        """All the fixed words, and the sentences that have been met."""
        sentences = {each: self._own.get(each, each) for each in self._sentences}
        return {key: self.template(key) for key in self._usual} | sentences

    def unused_replacements(self) -> list[str]:
        """A warning for each replaced sentence that was never printed."""
        unmet = (key for key in self._own if key not in {*self._usual, *self._sentences})
        return [f"nothing here says {key!r}, so its replacement is not used." for key in unmet]


def filled(template: str, fields: Mapping[str, object]) -> str:
    """The template on one line, with its fields filled in. Braces in a value stay as they are."""
    whole = _FIELD.sub(lambda field: str(fields.get(field[1], "")), template)
    glued = "\N{NO-BREAK SPACE}"
    return glued.join(plain(part, None) for part in whole.split(glued)).strip()


def check_word(key: str, text: str, usual: Mapping[str, str]) -> None:
    """Raise InputError for a key that we never print, or a field that it cannot fill."""
    if " " in key:
        return
    if key not in usual:
        close = get_close_matches(key, list(usual), n=1)
        way = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(usual)}."
        raise InputError(f"there is no word called {key!r}. {way}")
    known = dict.fromkeys(_FIELD.findall(usual[key] + _FURTHER_FIELDS.get(key, "")))
    for field in _FIELD.findall(text):
        if field not in known:
            offer = ", ".join(f"{{{each}}}" for each in known) or "no fields"
            raise InputError(f"the word {key!r} has no field {{{field}}}. It has {offer}.")
