"""Recognising a line that states a rule, however it is typed, so that none passes for a title."""

import re
import unicodedata

from kenmodel.errors import InputError
from kenmodel.formats.reading.comments import uncommented
from kenmodel.rules.rule import Rule, is_built_in, loaded_rule, registered_rules

_SETTING = r"(digits|boxes|regions|twin|givens|diagonals|distinct.cages|less.than)\b"
_FURTHER_RULE = r"([a-z][\w-]*+)\s*+:\s*+(r[0-9]++c[0-9])?"
_CHOICE = r"(size|lead|hidden)\s*[:=]"

# What only a rule's value looks like: a cell, the clues of a margin, dots, a run of digits, or
# the nothing that follows a rule of the whole grid.
_VALUE = (
    r"(?<![a-z0-9])r ?[0-9]++ ?c ?[0-9]"
    r"|\b(top|bottom|left|right)[ :=,]++([0-9._-]{1,2}([ ,]++|$)){2}"
    r"|(^| )([0-9]{1,2} \. [0-9.]|\. [0-9]{1,2} [0-9.]|[0-9.] [0-9]{1,2} \.|\. \. [0-9])( |$)"
    r"|\ball\b.{0,16}\bshown\b"
    r"|^[a-z -]++[:=] ?(yes|true)$"
    r"|^[a-z][\w-]*+ ?:$"
)
_YES = r"(yes|true|on|y|1|x)?$"
# How the value starts after each name. Any other words after it are a title: "Kropki for kids".
_VALUE_AFTER = {
    "digits": r"-?[0-9]++ ?(\.\.|…|,|-|to| ) ?-?[0-9]",
    "boxes": r"[0-9]++ ?(x|×|\*|by|,| ) ?[0-9]|none$",
    "size": r"([0-9]++) ?[x×*] ?(?!\1\b)[0-9]",
    "givens": r"$",
    "regions": r"$",
    "diagonals": _YES,
    "distinct-cages": _YES,
    "lead": r"largest\b",
    "hidden": r"pairs?$",
    "skyscrapers": r"(top|bottom|left|right)\b|([0-9._-]{1,2}([ ,]++|$)){2}",
    "kropki": r"(white|black|all|none)\b",
}
_LIKENESS = 0.75  # Of a misspelt name to the right one.
_LONGEST = 2000


def names_rule(line: str) -> bool:
    """Whether the line starts like one of the rules that the grid format states."""
    line = line[:200].lower()
    further = re.match(_FURTHER_RULE, line)
    # A name of two letters could be a cage's label.
    if further and (further[2] or (loaded_rule(further[1]) and len(further[1]) > 2)):
        return True
    return bool(re.match(f"{_SETTING}|{_CHOICE}", line))


def could_be_rule(line: str) -> bool:
    """Whether prose may be a rule that is wrapped, misspelt, decorated or short of its colon."""
    if not re.search(r"\w{3}|:", line):  # Most rows of a picture end here, which saves time.
        return False
    plain = unicodedata.normalize("NFKC", uncommented(line[:_LONGEST]).replace("−", "-")).lower()
    plain = " ".join(re.sub(r'[*`"“”;|()\[\]]', " ", plain).split())
    if re.search(_VALUE, plain):
        return True
    own = [kind for kind in registered_rules().values() if not is_built_in(kind)]
    for word in re.finditer(r"(?<![\w-])[a-z][\w-]*+(?: cages?\b| than\b)?", plain):
        name, after = word[0].replace(" ", "-"), plain[word.end() :]
        value = after.lstrip(" :=,")
        is_first = not re.search("[a-z]", plain[: word.start()])
        has_colon = after.lstrip().startswith((":", "="))
        if is_first and names_rule(plain[word.start() :]):
            return True
        if (is_first or value) and _is_like_setting(name, value):
            return True
        if (kind := loaded_rule(name)) in own and (
            has_colon or (is_first and _could_spell(kind, value))
        ):
            return True
        alike = [each.name for each in own if has_colon or (each.everywhere and not value)]
        if is_first and _close_name(name, alike):
            return True
    return False


def refuse_rule(text: str, line: int | None) -> None:
    """Refuse a line that could state a rule, in a format that has no such lines."""
    if names_rule(text) or could_be_rule(text):
        raise InputError(
            f"{text.split()[0][:40]!r} starts a rule, which this format cannot take here.\n"
            "If the line is a title, put 'title:' in front.",
            line=line,
        )


def _is_like_setting(name: str, value: str) -> bool:
    fitting = [key for key, start in _VALUE_AFTER.items() if re.match(start, value)]
    return _close_name(name, fitting)


def _could_spell(kind: type[Rule], value: str) -> bool:
    """Whether a user's rule could have this value, though it names no cell."""
    has_own_spelling = any("read" in vars(base) for base in kind.__mro__[:-2])
    return has_own_spelling or not re.match("[a-z]", value)


def _close_name(name: str, names: list[str]) -> bool:
    if not names:
        return False
    from difflib import get_close_matches

    return bool(get_close_matches(name[:40], names, 1, _LIKENESS))
