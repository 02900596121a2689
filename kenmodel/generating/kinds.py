"""The kinds of puzzle that can be generated."""

from kenmodel.errors import InputError
from kenmodel.puzzle import Puzzle
from kenmodel.rules.rule import Rule, registered_rules

CLASSIC = "kenken"
_WITH_CAGES = (CLASSIC, "killer", "twins")
_KNOWN_AS = {"cage": CLASSIC, "given": "sudoku", "less-than": "futoshiki"}


def kinds() -> dict[str, type[Rule] | None]:
    """What can be generated: the kinds with cages, and each rule that can find its own clues."""
    found: dict[str, type[Rule] | None] = dict.fromkeys(_WITH_CAGES)
    for name, rule in registered_rules().items():
        if any("true_of" in vars(base) for base in rule.__mro__ if base is not Rule):
            found.setdefault(_KNOWN_AS.get(name, name), rule)
    return found


def kind_of(puzzle: Puzzle) -> str:
    """The kind whose puzzles are most like this one."""
    if len(puzzle.layouts) > 1:
        return "twins"
    names = [rule.name for rule in (*puzzle.rules, *puzzle.stated_rules)]
    if any(len(cage.cells) > 1 for cage in puzzle.cages):
        return "killer" if "distinct-cages" in names else CLASSIC
    # Any kind may have single cells and givens. They make a Sudoku only if boxes cover the grid.
    names = [name for name in names if name not in ("cage", "given")]
    boxed = {cell for rule in puzzle.stated_rules if not rule.is_clue for cell in rule.cells}
    names += ["given"] * (len(boxed) == len(puzzle.cells))
    return next((kind for name in names if (kind := _KNOWN_AS.get(name, name)) in kinds()), CLASSIC)


def find_kind(asked: str | type[Rule]) -> tuple[str, type[Rule] | None]:
    """The name of a kind, and the rule whose clues it has if it has no cages."""
    name = str(getattr(asked, "name", asked)).lower()
    if name in _WITH_CAGES:  # Without the slow search for plug-ins.
        return name, None
    name, known = _KNOWN_AS.get(name, name), kinds()
    if name in known:
        return name, known[name]
    if name in registered_rules():
        raise InputError(f"the rule {name!r} needs a true_of method to be generated.")
    raise InputError(f"there is no kind {name[:40]!r}. Choose from {', '.join(known)}.")
