"""The kinds of puzzle that can be generated, alone or mixed as in "kenken+kropki"."""

from dataclasses import dataclass

from kenmodel.errors import InputError
from kenmodel.puzzle import Puzzle
from kenmodel.rules import Given
from kenmodel.rules.rule import Rule, registered_rules

CLASSIC, KILLER, TWINS, SUDOKU = "kenken", "killer", "twins", "sudoku"
FUTOSHIKI = "futoshiki"
_WITH_CAGES = (CLASSIC, KILLER, TWINS)
BUILT_IN = (*_WITH_CAGES, SUDOKU, FUTOSHIKI, "skyscrapers", "kropki")
_KNOWN_AS = {"cage": CLASSIC, "given": SUDOKU, "less-than": FUTOSHIKI}


@dataclass(frozen=True)
class Mix:
    """The kinds of one puzzle, sorted by what each brings to it."""

    names: tuple[str, ...]
    cages: str | None
    """The one kind with cages, if there is one."""
    clue_rules: tuple[type[Rule], ...]
    """The rules whose `true_of` gives clues. Givens are among them only if nothing else does."""
    grid_rules: tuple[type[Rule], ...]
    """The rules that cover the whole grid."""

    @property
    def name(self) -> str:
        return "+".join(self.names)


def kinds() -> dict[str, type[Rule] | None]:
    """What can be generated: the kinds with cages, whole-grid rules, and rules with `true_of`."""
    found: dict[str, type[Rule] | None] = dict.fromkeys(_WITH_CAGES)
    for name, rule in registered_rules().items():
        finds_clues = any("true_of" in vars(base) for base in rule.__mro__ if base is not Rule)
        if finds_clues or rule.everywhere:
            found.setdefault(_KNOWN_AS.get(name, name), rule)
    return found


def kind_of(puzzle: Puzzle) -> str:
    """The kind whose puzzles are most like this one."""
    if len(puzzle.layouts) > 1:
        return TWINS
    names = [rule.name for rule in (*puzzle.rules, *puzzle.stated_rules)]
    if any(len(cage.cells) > 1 for cage in puzzle.cages):
        return KILLER if "distinct-cages" in names else CLASSIC
    # Any kind may have single cells and givens. They make a Sudoku only if boxes cover the grid.
    names = [name for name in names if name not in ("cage", "given")]
    boxed = {cell for rule in puzzle.stated_rules if not rule.is_clue for cell in rule.cells}
    names += ["given"] * (len(boxed) == len(puzzle.cells))
    return next((kind for name in names if (kind := _KNOWN_AS.get(name, name)) in kinds()), CLASSIC)


def find_mix(asked: str | type[Rule]) -> Mix:
    """The kinds that are named, with + between them. Their order makes no difference."""
    spellings = str(getattr(asked, "name", asked)).lower().split("+")
    found = dict(_find_kind(spelling.strip()) for spelling in spellings)
    cages = [name for name in found if name in _WITH_CAGES]
    if len(cages) > 1:
        raise InputError(f"{cages[0]} and {cages[1]} do not mix, since each has its own cages.")
    rules = {name: rule for name, rule in sorted(found.items()) if rule and name != SUDOKU}
    grid_rules = {name: rule for name, rule in rules.items() if rule.everywhere}
    clue_rules = {name: rule for name, rule in rules.items() if not rule.everywhere}
    return Mix(
        (*cages, *found.keys() & {SUDOKU}, *clue_rules, *grid_rules),
        cages[0] if cages else None,
        tuple(clue_rules.values()) if cages or clue_rules else (Given,),
        tuple(grid_rules.values()),
    )


def _find_kind(name: str) -> tuple[str, type[Rule] | None]:
    """The usual name of a kind, and its rule if it has no cages."""
    if name in _WITH_CAGES:  # Without the slow search for plug-ins.
        return name, None
    name, known = _KNOWN_AS.get(name, name), kinds()
    if name in known:
        return name, known[name]
    if name in registered_rules():
        raise InputError(f"the rule {name!r} needs a true_of method to be generated.")
    raise InputError(f"there is no kind {name[:40]!r}. Choose from {', '.join(known)}.")
