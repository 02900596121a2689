"""Cages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import index
from random import Random
from typing import Any, Self

from kenmodel._support.frozen import mutable
from kenmodel._support.limits import MAX_DIGIT, MAX_TARGET_DIGITS, TARGET_BOUND
from kenmodel.model import Constraint
from kenmodel.rules.cage_constraints import Context
from kenmodel.rules.cells import Cell, Grid, cell_name, digits_in, share_an_edge
from kenmodel.rules.facts import Facts
from kenmodel.rules.marks import Outline
from kenmodel.rules.operations import (
    BUILT_IN,
    CLASSIC,
    RESULTS,
    USUAL,
    Convention,
    Operation,
    find_operation,
    known_signs,
)
from kenmodel.rules.rule import PuzzleError, Rule, spoken_company

_ANY_DIGIT = range(-MAX_DIGIT, MAX_DIGIT + 1)
_NO_FACTS = Facts()
_OF_ANY_SIZE = frozenset(each.name for each in BUILT_IN if each.cell_count is None)


@dataclass(frozen=True, slots=True, init=False, eq=False)
class Cage(Rule):
    """Cells whose digits make a target under an operation.

    The operation may be given by name (`"mul"`) or sign (`"×"`, `"x"`, `"*"`); the name is
    kept. Cells are kept in reading order. A single cell is `"given"`, whatever its sign.

    >>> Cage("x", 12, [(2, 1), (1, 1)])
    Cage(operation='mul', target=12, cells=((1, 1), (2, 1)))
    """

    name = "cage"
    convention = USUAL

    operation: str
    target: int
    cells: tuple[Cell, ...]

    def __init__(self, operation: str, target: int, cells: Iterable[Cell]) -> None:
        found = find_operation(str(operation))
        if found is None:
            raise PuzzleError(f"unknown operation {operation!r}. The signs are {known_signs()}")
        try:
            target = index(target)
            ordered = tuple(sorted([(index(row), index(column)) for row, column in cells]))
        except (TypeError, ValueError):
            raise PuzzleError(
                "a cage takes a whole number as its target, and (row, column) pairs as its cells."
            ) from None
        if abs(target) >= TARGET_BOUND:
            raise PuzzleError(f"a target is past the limit of {MAX_TARGET_DIGITS} digits.")
        if len(ordered) != 1:
            _check_cell_count(found, target, len(ordered))
        object.__setattr__(self, "operation", "given" if len(ordered) == 1 else found.name)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "cells", ordered)

    @staticmethod
    def of(operation: str, target: int, cells: tuple[Cell, ...]) -> "Cage":
        """`Cage(…)`, but quicker, given an int within the limit and int cells in reading order."""
        if not (operation in _OF_ANY_SIZE if len(cells) > 1 else cells and operation == "given"):
            return Cage(operation, target, cells)
        cage = _MutableCage()
        cage.operation, cage.target, cage.cells = operation, target, cells
        cage.__class__ = Cage
        return cage  # type: ignore[no-any-return]

    @property
    def operation_spec(self) -> Operation:
        """The operation's entry in the table of operations."""
        found = find_operation(self.operation)
        if found is None:  # A cage can outlive its process, and the definition with it.
            raise PuzzleError(f"the operation {self.operation!r} is not defined.")
        return found

    @property
    def clue(self) -> str:
        """The target and sign, as printed in the cage's corner."""
        return f"{self.target}{self.operation_spec.sign}"

    @property
    def value(self) -> tuple[str, int]:
        return self.operation, self.target

    def holds(self, digits: Sequence[int]) -> bool:
        if results := RESULTS.get(self.operation):
            return self.target in results(digits, self.convention)
        return self.operation_spec.fits(digits, self.target, self.convention)

    def constraints(self, terms: Sequence[Any]) -> Iterator[Constraint]:
        context = Context(_ANY_DIGIT, *self.convention)
        yield self.operation_spec.lowered(tuple(terms), self.target, context, self.origin)

    def facts(self, digits: tuple[int, ...]) -> Facts:
        """What `Rule.facts` would find, without building a model for each cage."""
        if len(self.cells) > 1:
            return _NO_FACTS
        return Facts(fixed=((self.cells[0], self.target),), is_complete=True)

    def marks(self) -> list[Outline]:
        return [Outline(self.cells, self.clue)]

    def note(self) -> str:
        return self.operation_spec.meaning

    def spoken_at(self, cell: Cell) -> str:
        clue = f"cage {self.target} {self.operation_spec.spoken}".replace("-", "−").strip()
        return clue + spoken_company(cell, self.cells)

    def sentence(self) -> str:
        return f"the cage at {cell_name(self.cells[0])} must make {self.clue}"

    def mistake(self, digits: Sequence[int]) -> str:
        # A power can be too large to work out, and a hidden operation makes too many.
        made = (
            ()
            if self.operation_spec.test
            else sorted(self.operation_spec.targets(digits, self.convention))
        )
        made = [each for each in made if each >= 0 or self.target < 0]
        outcome = f"make {made[0]}" if len(made) == 1 else f"do not make {self.target}"
        held = ", ".join(map(str, digits))
        return f"{self} holds {held}" + (f", which {outcome}" if len(digits) > 1 else "")

    @classmethod
    def true_of(cls, grid: Grid, random: Random) -> Iterator[Self]:
        """A random layout of classic cages, which hold under any convention."""
        free = [(r, c) for r, row in enumerate(grid, 1) for c in range(1, len(row) + 1)]
        while free:
            cells = [free.pop(0)]
            for _ in range(random.randint(1, 3)):
                if near := [x for x in free if any(share_an_edge(x, y) for y in cells)]:
                    cells.append(free.pop(free.index(random.choice(near))))
            held = digits_in(grid, tuple(cells))
            clues = [(x.name, n) for x in CLASSIC for n in x.targets(held, Convention("largest"))]
            yield cls(*random.choice(clues), cells)

    def corrections(
        self, held: Sequence[int], signed: bool, convention: Convention, others: Sequence[Rule]
    ) -> list["Cage"]:
        """Another target, or another operation that is classic or in use, but not both."""
        made = self.operation_spec.targets(held, convention)
        targets = [n for n in made if n >= 0 or signed or self.target < 0]
        cages = {replace(self, target=n) for n in targets if abs(n) < TARGET_BOUND}
        used = {each.operation: each for each in others if isinstance(each, Cage)}
        for operation in (*CLASSIC, *[each.operation_spec for each in used.values()]):
            if operation.takes(len(held)):
                cages.add(replace(self, operation=operation.name))
        return [each for each in cages if each.under(convention).holds(held)]

    def under(self, convention: Convention) -> "Cage":
        """The cage as a puzzle with this `lead` and `hidden` reads it. The two are equal."""
        cage = (Cage if convention == USUAL else _UnusualCage)(*self.value, self.cells)
        if convention != USUAL:
            vars(cage)["convention"] = convention
        return cage

    @property
    def origin(self) -> "Cage":
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cage):
            return NotImplemented
        return self.cells == other.cells and self.value == other.value

    def __hash__(self) -> int:
        return hash((self.operation, self.target, self.cells))

    def __str__(self) -> str:
        return f"the {self.clue} cage at {cell_name(self.cells[0])}"


class _UnusualCage(Cage):
    """Has room for a convention of its own, which the cages of a classic puzzle do without."""

    @property
    def origin(self) -> Cage:
        return self.under(USUAL)

    def __reduce__(self) -> tuple[object, ...]:
        return Cage.under, (self.origin, self.convention)


_MutableCage = mutable(Cage)


def _check_cell_count(operation: Operation, target: int, count: int) -> None:
    if count == 0:
        raise PuzzleError(f"the {target}{operation.sign} cage has no cells.")
    if operation.name == "given":
        raise PuzzleError(
            f"the cage with target {target} has {count} cells but no operation. "
            "Add its sign; only a single cell may go without."
        )
    if operation.cell_count not in (None, count):
        raise PuzzleError(
            f"the {target}{operation.sign} cage has {count} cells, "
            f"but {operation.name} takes exactly {operation.cell_count}."
        )
