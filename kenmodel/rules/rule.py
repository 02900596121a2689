"""The base class of rules, and the table of rules by name."""

import json
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import FrozenInstanceError
from functools import lru_cache
from inspect import getattr_static
from operator import index
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from kenmodel.errors import InputError
from kenmodel.model import Constraint, Expression, Model
from kenmodel.plugins import guarded, installed_plugins
from kenmodel.rules.cells import Cell, Grid, cell_name, read_cell, short_name
from kenmodel.rules.facts import Facts, facts_in
from kenmodel.rules.marks import BoardMark, Mark
from kenmodel.rules.operations import Convention
from kenmodel.rules.shortcuts import Automaton

YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}

_MOST_CELLS_SPOKEN = 5


class PuzzleError(InputError):
    """A puzzle would be invalid. It says which part, so that a reader can name the line."""

    def __init__(
        self,
        cause: str,
        *,
        field: str | None = None,
        cages: tuple["Rule", ...] = (),
        rule: "Rule | None" = None,
        cell: Cell | None = None,
    ) -> None:
        super().__init__(cause)
        self.args = (cause,)  # What unpickling passes back in.
        self.field = field
        self.cages = cages
        self.rule = rule
        self.cell = cell


class Elimination(NamedTuple):
    """An easy deduction: these (cell, digit) pairs cannot be, for this reason."""

    candidates: Sequence[tuple[Cell, int]]
    reason: str


class Rule:
    """A condition on the digits of some cells. A subclass needs only `name` and `holds`.

    `value` is the rule's clue, if it has one: a whole number, a string, or a tuple of those.
    `docs/extending.md` says what each further method adds.

    >>> class Even(Rule):
    ...     name = "even"
    ...     def holds(self, digits):
    ...         return all(digit % 2 == 0 for digit in digits)
    >>> Even([(1, 2)]).holds([4])
    True
    """

    __slots__ = ()

    name: ClassVar[str]
    is_clue: ClassVar[bool] = True
    """Whether it could be mistyped or dropped. If not, it is part of the grid, as a box is."""
    everywhere: ClassVar[bool] = False
    """Whether it covers the whole grid. If so, it has no cells, is no clue, and needs `parts`."""
    drawing_order: ClassVar[int] = 0
    """Lower comes first among the notes, and keeps a place that two marks want."""
    cells: tuple[Cell, ...]
    value: Any

    def __init__(self, cells: Iterable[Cell] = (), value: Any = None) -> None:
        try:
            listed = tuple([(index(row), index(column)) for row, column in cells])
        except (TypeError, ValueError):
            raise PuzzleError(
                f"{type(self).__name__} takes a list of (row, column) pairs as its cells."
            ) from None
        vars(self).update(cells=listed, value=_storable(value))

    def holds(self, digits: Sequence[int]) -> bool:
        """Whether the digits, one for each cell in order, obey the rule."""
        raise InputError(f"the rule {self.name!r} must define holds(self, digits).")

    def constraints(self, terms: Sequence[Any]) -> Iterable[Any] | None:
        """The same as `holds`, in expressions over the cells. None has `holds` tabulated."""
        return None

    def automaton(self, digits: tuple[int, ...]) -> Automaton | None:
        """The same as `holds`, a digit at a time, for quick tables. Only ours are asked for it."""
        return None

    def facts(self, digits: tuple[int, ...]) -> Facts:
        """Which cells differ, are fixed or are ordered, as `constraints` says over these digits."""
        return (_built_in_facts if is_built_in(type(self)) else _facts)(self, digits)

    def marks(self) -> Iterable[Mark | BoardMark] | None:
        """What to draw. None has the cells lettered, with the sentence as a note."""
        return [] if self.everywhere else None

    def note(self) -> str:
        """How to read the marks, printed once however many rules share it."""
        paragraphs = re.split(r"\n\s*\n", (type(self).__doc__ or "").strip())
        return " ".join(paragraphs[0].split())

    @classmethod
    def note_on_all(cls, stated: Sequence[Self]) -> str:
        """What a solver must know of a puzzle's rules of this kind together, if anything."""
        return ""

    def sentence(self) -> str:
        """What this one rule asks, with no full stop."""
        clue = "" if self.value is None else f", with the clue {_written(self.value)},"
        where = f"for {' '.join(map(short_name, self.cells))}" if self.cells else "everywhere"
        return f"the {self.name} rule{clue} must hold {where}"

    def caption(self) -> str | None:
        """What stands under the board for a rule with no marks. None has its cells lettered."""
        return None

    def spoken_at(self, cell: Cell) -> str:
        """What a screen reader says of the rule in one of its cells, if anything."""
        if has_own_sentence(self):
            return self.sentence().rstrip(".")
        clue = "" if self.value is None else f", clue {_written(self.value)}"
        count = len(self.cells)
        place = f", cell {self.cells.index(cell) + 1} of {count}" if count > 1 else ""
        return f"{self.name} rule{clue}{place}{spoken_company(cell, self.cells)}"

    def mistake(self, digits: Sequence[int]) -> str:
        """What is wrong, when `holds` is false."""
        return f"{self.sentence().rstrip('.')}, which is not so with {', '.join(map(str, digits))}"

    def deductions(self, candidates: Mapping[Cell, Set[int]]) -> Iterable[Elimination]:
        """What a person sees at a glance, given the digits that each cell may still hold."""
        return ()

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterable[Self]:
        """Clues of this kind that the solved grid obeys, for generating and for repairs."""
        return ()

    def corrections(
        self, held: Sequence[int], signed: bool, convention: Convention, others: Sequence["Rule"]
    ) -> Iterable["Rule"] | None:
        """The clues one slip away that these digits obey. None has `true_of` asked of a grid.

        `signed` says whether the puzzle has negative digits, and `others` are its rules.
        """
        return None

    @classmethod
    def read(cls, text: str, rows: int, columns: int) -> Iterable[Self]:
        """The rules on the line `name: text` of a `grid` file."""
        cells, equals, value = text.partition("=")
        if cls.everywhere and (answer := cells.strip().lower()):
            if equals or answer not in YES_OR_NO:
                raise InputError(f"it covers the whole grid, so write '{cls.name}:' alone.")
            return [cls()] if YES_OR_NO[answer] else []
        listed = map(read_cell, cells.replace(",", " ").split())
        return [cls([*listed], _read_value(value.strip()) if equals else None)]

    @classmethod
    def spell(cls, rules: Sequence[Self], rows: int, columns: int) -> Iterable[str]:
        """Lines from which `read` gives these rules back."""
        for rule in rules:
            # Escaped, `#` and `//` start no comment.
            value = json.dumps(rule.value).replace("#", "\\u0023").replace("/", "\\/")
            clue = "" if rule.value is None else f" = {value}"
            yield (" ".join(map(short_name, rule.cells)) + clue).lstrip()

    def fault(self, rows: int, columns: int) -> str | None:
        """Why the rule makes no sense on a grid of this size, if it does not."""
        return None if self.cells or self.everywhere else "has no cells"

    def parts(self, stated: Sequence[Self], rows: int, columns: int) -> Iterable["Rule"]:
        """The rules that this one stands for, beside the puzzle's others of its kind."""
        return (self,)

    @property
    def clue(self) -> str:
        """The part that could be mistyped, as a repair quotes it."""
        return self.name if self.value is None else _written(self.value)

    @property
    def clue_cells(self) -> tuple[Cell, ...]:
        """The cells in the order in which `clue` is read."""
        return self.cells

    @property
    def origin(self) -> Hashable:
        """The label on the constraints that the rule is lowered to."""
        return self

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        if cls.everywhere and "is_clue" not in vars(cls):
            cls.is_clue = False
        if not is_built_in(cls):
            _guard_methods(cls)
        if "name" in vars(cls):
            _register(cls)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return (type(self), self.cells, self.value) == (type(other), other.cells, other.value)

    def __hash__(self) -> int:
        return hash((self.cells, self.value))

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to {name!r}: a rule is frozen")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete {name!r}: a rule is frozen")

    def __repr__(self) -> str:
        clue = "" if self.value is None else f", {self.value!r}"
        return f"{type(self).__name__}({list(self.cells)}{clue})"

    def __str__(self) -> str:
        place = f" at {short_name(self.cells[0])}" if self.cells else ""
        return f"the {self.name} rule{place}"


def has_own_sentence(rule: Rule) -> bool:
    """Whether `sentence` says what the rule asks, and not only its name."""
    return type(rule).sentence is not Rule.sentence


def spoken_company(cell: Cell, cells: Sequence[Cell]) -> str:
    """A rule's other cells for a screen reader, such as ", with row 1, column 2"."""
    others = [other for other in cells if other != cell]
    if len(others) > _MOST_CELLS_SPOKEN:
        return f", with {len(others):,} other cells"
    return f", with {' and '.join(map(cell_name, others))}" if others else ""


def model_of(rule: Rule, digits: tuple[int, ...]) -> Model | None:
    """The rule's constraints, with its cells as the variables. None if it states none."""
    model = Model.of(dict.fromkeys(map(short_name, rule.cells), digits))
    stated = rule.constraints(model.terms())
    if stated is None:
        return None
    listed = [stated] if isinstance(stated, Expression | Constraint) else list(stated)
    try:
        return model.with_constraints(listed)
    except InputError as error:
        raise InputError(f"the rule {rule.name!r}, in constraints: {error.cause}") from None


def _facts(rule: Rule, digits: tuple[int, ...]) -> Facts:
    model = model_of(rule, digits) if rule.cells else None
    return facts_in(model.constraints, rule.cells) if model else Facts()


_built_in_facts = lru_cache(maxsize=4096)(_facts)  # A user's code or data may change.


def _storable(value: object, depth: int = 0) -> Hashable:
    """The value as JSON would give it back, so that a saved rule is equal to its original."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, tuple | list) and depth < 8:
        return tuple([_storable(each, depth + 1) for each in value])
    try:
        return index(value)  # type: ignore[arg-type]
    except TypeError:
        raise PuzzleError(
            "a rule's value is a whole number, a string or a tuple of those, "
            f"not {type(value).__name__}."
        ) from None


def _written(value: object) -> str:
    return f"({', '.join(map(_written, value))})" if isinstance(value, tuple) else str(value)


def _read_value(text: str) -> object:
    """JSON, or else a bare word."""
    if re.fullmatch(r"[^\W\d][\w -]*", text) and text not in ("true", "false", "null"):
        return text
    try:
        return json.loads(text.replace("−", "-") if '"' not in text else text)
    except (ValueError, RecursionError):
        raise InputError(
            f"expected a number, a word or a list like [1, 2] after '=', not {text[:40]!r}."
        ) from None


_BY_NAME: dict[str, type[Rule]] = {}
# The settings of a `grid` file, which a rule's name shares its place with.
_SETTINGS = {"title", "credit", "size", "twin", "digits", "lead", "hidden", "boxes", "regions"}
_SETTINGS |= {"givens", "diagonals", "distinct-cages"}


def find_rule(name: str) -> type[Rule] | None:
    """The rule with this name, ours or a plug-in's."""
    if name not in _BY_NAME:
        installed_plugins()
    return loaded_rule(name)


def loaded_rule(name: str) -> type[Rule] | None:
    """The rule whose name is this but for - and _, short of the slow search for plug-ins."""
    plain = name.replace("_", "-")
    alike = (kind for known, kind in _BY_NAME.items() if known.replace("_", "-") == plain)
    return _BY_NAME.get(name) or next(alike, None)


def rule_named(name: str) -> type[Rule]:
    """The rule that a file names. A file never loads code, so it must be known already."""
    if name == "cage" or (found := find_rule(name)) is None:
        names = ", ".join(sorted(registered_rules().keys() - {"cage"}))
        raise InputError(
            f"unknown rule {name[:40]!r}. The rules are {names}.\n"
            "For a plug-in's rule, start with: kenmodel --plugin FILE.py"
        )
    return found


def registered_rules() -> dict[str, type[Rule]]:
    """Every rule by name, ours first."""
    installed_plugins()
    return dict(_BY_NAME)


def is_built_in(kind: type[Rule]) -> bool:
    return kind.__module__.startswith("kenmodel.rules.")


def _register(kind: type[Rule]) -> None:
    """Defining a name again replaces the rule, as when a notebook's cell is run twice."""
    name = kind.name
    if not (isinstance(name, str) and re.fullmatch("[a-z][a-z0-9_-]*", name)):
        raise InputError(
            f"a rule's name must be lower-case letters, digits, - and _, not {name!r}."
        )
    taken = name in _SETTINGS or (name in _BY_NAME and is_built_in(_BY_NAME[name]))
    if taken and not is_built_in(kind):
        raise InputError(f"{name!r} is built in. Choose another name for the rule.")
    if name not in _SETTINGS:  # The `grid` format reads those itself.
        _BY_NAME[name] = kind


def _guard_methods(kind: type[Rule]) -> None:
    """Done once here, so that no feature has to distrust a rule."""
    for method in [name for name in vars(Rule) if not name.startswith("_")]:
        found = getattr_static(kind, method)
        if found is vars(Rule)[method]:
            continue
        culprit = f"the rule {getattr(kind, 'name', kind.__name__)!r}, in {method},"
        if isinstance(found, classmethod | staticmethod):
            setattr(kind, method, type(found)(guarded(found.__func__, culprit)))
        elif callable(found):
            setattr(kind, method, guarded(found, culprit))
