"""Whether the users' rules and operations in a puzzle are still those that were exported."""

from collections.abc import Mapping

from kenmodel._support.fingerprints import fingerprint
from kenmodel.errors import InputError
from kenmodel.puzzle import Puzzle
from kenmodel.rules import operations
from kenmodel.rules.rule import is_built_in

Fingerprints = Mapping[str, str | None]
"""By a phrase such as "rule thermometer". None stands for code that has no fingerprint."""


def fingerprints_of(puzzle: Puzzle) -> Fingerprints:
    """Take them before the code runs, since it may keep a cache."""
    defined = operations.definitions
    kinds = {type(rule) for rule in (*puzzle.rules, *puzzle.all_rules)}
    used = {getattr(rule, "operation", None) for rule in puzzle.all_rules}
    code: dict[str, object] = {
        f"operation {name}": defined[name] for name in defined if name in used
    }
    for kind in sorted(kinds, key=lambda each: each.__qualname__):
        if not is_built_in(kind):
            title = f"rule {getattr(kind, 'name', kind.__name__)}"
            code[title] = code.get(title), kind  # A rule's parts may inherit its name.
    return {title: fingerprint(code[title], named=defined) for title in sorted(code)}


def check_unchanged(exported: Fingerprints, today: Fingerprints, source: str) -> None:
    """Refuse to say that today's rules have no further solution, unless they are the file's."""
    for title in sorted({*exported, *today}):
        if title not in exported:
            cause = "the file holds no fingerprint of it. Export the puzzle again"
        elif None in (exported[title], today.get(title, "")):
            cause = "its code reads files or other outside data. Use `kenmodel check`"
        elif exported[title] != today.get(title):
            cause = "it has changed, or the version of Python has. Export the puzzle again"
        else:
            continue
        raise InputError(
            "the solver found no further solution, but that may not hold for today's "
            f"{title[:60]}: {cause}.",
            source,
        )
