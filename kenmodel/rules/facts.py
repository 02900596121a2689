"""Recognises the simplest statements in a rule's constraints: differences, digits and order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from kenmodel.model.constraints import AllDifferent, Constraint, Intension, Linear, Table, flattened
from kenmodel.rules.cells import Cell


class Facts(NamedTuple):
    """What a rule's constraints state outright, however they are written."""

    distinct: tuple[tuple[Cell, ...], ...] = ()
    """Groups of cells in which no digit repeats. Pairwise `!=` is merged into groups."""
    fixed: tuple[tuple[Cell, int], ...] = ()
    """Cells with the number that each must hold, which need not be one of the puzzle's digits."""
    less: tuple[tuple[Cell, Cell], ...] = ()
    """Pairs of cells, of which the first holds the smaller digit."""
    is_complete: bool = False
    """Whether the rule asks nothing else."""

    def is_one_group(self, cells: Iterable[Cell]) -> bool:
        """Whether all that the rule asks is that no digit repeats in these cells."""
        is_plain = self.is_complete and not (self.fixed or self.less)
        return is_plain and [*map(set, self.distinct)] == [set(cells)]


class _Atom(NamedTuple):
    """`!=` on any number of variables, `<` on two, or `==` on a variable and a number."""

    sign: str
    operands: tuple[int, ...]


def facts_in(constraints: Iterable[Constraint], cells: Sequence[Cell]) -> Facts:
    """The facts of constraints whose variables are positions in `cells`."""
    found = dict.fromkeys(atom for each in flattened(constraints) for atom in _atoms(each))
    unequal, equal, less = (
        [atom.operands for atom in found if atom and atom.sign == sign]
        for sign in ("!=", "==", "<")
    )
    groups = [group for group in unequal if len(group) != 2]
    groups += _cliques([group for group in unequal if len(group) == 2], groups, cells)
    return Facts(
        tuple(tuple(cells[v] for v in group) for group in groups),
        tuple((cells[v], number) for v, number in equal),
        tuple((cells[a], cells[b]) for a, b in less),
        None not in found,
    )


def _atoms(constraint: Constraint) -> Iterator[_Atom | None]:
    """The constraint as a conjunction, with None for each part that is not recognised."""
    match constraint:
        case AllDifferent(variables):
            yield _among("!=", variables)
        case Linear((v,), (1,), "=", number):
            yield _Atom("==", (v, number))
        case Linear(variables, (1, -1) | (-1, 1), "!=", 0):
            yield _among("!=", variables)
        case Table(variables, (row,)):
            yield from (_Atom("==", pair) for pair in zip(variables, row, strict=True))
        case Intension():
            yield from _conjuncts(constraint)
        case _:
            yield None


def _conjuncts(constraint: Intension) -> Iterator[_Atom | None]:
    nodes = constraint.formula.nodes
    waiting = [nodes[-1]]
    while waiting:
        node = waiting.pop()
        if node.sign == "~" and nodes[node.operands[0]].sign == "==":
            node = nodes[node.operands[0]]._replace(sign="!=")
        operands = [nodes[at] for at in node.operands]
        variables = [constraint.variables[x.value] for x in operands if x.sign == "variable"]
        numbers = [x.value for x in operands if x.sign == "number"]
        if node.sign == "&":
            waiting += reversed(operands)
        elif node.sign == "==" and variables and numbers:
            yield _Atom("==", (*variables, *numbers))
        elif node.sign in ("all_different", "!=") and len(variables) == len(operands):
            yield _among("!=", variables)
        elif node.sign in ("<", ">") and len(variables) == 2:
            yield _among("<", variables if node.sign == "<" else variables[::-1])
        elif not (node.sign == "truth" and node.value):
            yield None


def _among(sign: str, variables: Sequence[int]) -> _Atom | None:
    """A variable that is compared with itself makes a contradiction, not a fact."""
    return _Atom(sign, tuple(variables)) if 0 < len({*variables}) == len(variables) else None


def _cliques(
    pairs: Sequence[tuple[int, ...]], groups: Sequence[tuple[int, ...]], cells: Sequence[Cell]
) -> list[tuple[int, ...]]:
    """A greedy clique cover of the pairs that differ and are in none of the groups.

    Cells of one row or column differ too, so a rule need not say so.
    """
    covered = {frozenset(pair) for group in groups for pair in combinations(group, 2)}
    stated = covered | {*map(frozenset, pairs)}

    def are_stated(a: int, b: int) -> bool:
        return frozenset((a, b)) in stated

    def are_in_line(a: int, b: int) -> bool:
        return a != b and (cells[a][0] == cells[b][0] or cells[a][1] == cells[b][1])

    cliques = []
    for pair in pairs:
        if frozenset(pair) in covered:
            continue
        clique = [*pair]
        for with_lines in (False, True):
            for v in range(len(cells)):
                if all(are_stated(v, w) or (with_lines and are_in_line(v, w)) for w in clique):
                    clique.append(v)
        covered.update(map(frozenset, combinations(clique, 2)))
        cliques.append(tuple(sorted(clique)))
    return cliques
