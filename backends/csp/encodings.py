"""Three ways to state one model as a network."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from kenmodel.backends.csp.binary import Compatible, Component, Different
from kenmodel.backends.csp.counters import Counters
from kenmodel.backends.csp.nary import Nary
from kenmodel.backends.csp.network import Network
from kenmodel.backends.csp.partial import DomainMap, may_hold
from kenmodel.backends.csp.tuples import Row, TooManyTests, passing_tuples
from kenmodel.errors import TooLarge
from kenmodel.model import AllDifferent, AllOf, Constraint, Model, Var
from kenmodel.model.constraints import scope

Pair = tuple[Var, Var]

_MAX_SPLIT_INTO_PAIRS = 100
_MAX_TUPLES = 100_000
_MAX_TUPLES_IN_ALL = 1_000_000
_MAX_WORK = 10_000_000  # Tests, times the variables that each one reads.


def cells(model: Model, counters: Counters) -> Network:
    """One variable a cell, and the model's constraints as they are."""
    pairs, others = _split(model, counters)
    network = _cells_that_differ(model, pairs, counters)
    for _, constraint in others:
        network.add_constraint(Nary(constraint, model.domains, counters))
    return network


def hidden(model: Model, counters: Counters) -> Network:
    """The cells, then one variable a cage whose values are tuples. All constraints are binary."""
    pairs, others = _split(model, counters)
    network = _cells_that_differ(model, pairs, counters)
    for members, rows in _cage_domains(model, pairs, others, counters, "hidden"):
        cage = network.add_variable(members, rows)
        for position, cell in enumerate(members):
            network.add_constraint(Component(cage, position, cell, counters))
    return network


def cages(model: Model, counters: Counters) -> Network:
    """One variable a cage whose values are tuples, then one for each cell that is in no cage."""
    pairs, others = _split(model, counters)
    network = Network(model, counters)
    for members, rows in _cage_domains(model, pairs, others, counters, "cages"):
        network.add_variable(members, rows)
    caged = {cell for members in network.stands_for for cell in members}
    for cell, domain in enumerate(model.domains):
        if cell not in caged:
            network.add_variable((cell,), [(value,) for value in domain])
    for constraint in _compatibilities(network, pairs):
        network.add_constraint(constraint)
    return network


ENCODINGS: dict[str, Callable[[Model, Counters], Network]] = {
    "cells": cells,
    "hidden": hidden,
    "cages": cages,
}


def _split(
    model: Model, counters: Counters
) -> tuple[dict[Pair, None], list[tuple[Hashable, Constraint]]]:
    """The pairs of cells that must differ, and every other constraint with its origin."""
    pairs: dict[Pair, None] = {}
    others = []
    for origin, constraint in _parts(model.constraints):
        counters.deadline.check()
        if isinstance(constraint, AllDifferent) and _splits_into_pairs(constraint):
            pairs.update(dict.fromkeys(combinations(sorted(constraint.variables), 2)))
        elif constraint.variables:
            others.append((origin, constraint))
    return pairs, others


def is_trivially_false(model: Model) -> bool:
    """Whether a constraint with no variables is false. No network has a place for those."""
    return any(not part.variables and not part.holds(()) for _, part in _parts(model.constraints))


def _parts(
    constraints: Iterable[Constraint], origin: Hashable = None
) -> Iterator[tuple[Hashable, Constraint]]:
    for constraint in constraints:
        label = constraint.origin if origin is None else origin
        if isinstance(constraint, AllOf):
            yield from _parts(constraint.parts, label)
        else:
            yield label, constraint


def _splits_into_pairs(constraint: AllDifferent) -> bool:
    return len(scope(constraint)) == len(constraint.variables) <= _MAX_SPLIT_INTO_PAIRS


def _cells_that_differ(model: Model, pairs: Iterable[Pair], counters: Counters) -> Network:
    network = Network(model, counters)
    for cell, domain in enumerate(model.domains):
        network.add_variable((cell,), domain)
    for pair in pairs:
        network.add_constraint(Different(pair, counters))
    return network


def _cage_domains(
    model: Model,
    pairs: dict[Pair, None],
    others: Iterable[tuple[Hashable, Constraint]],
    counters: Counters,
    encoding: str,
) -> Iterator[tuple[tuple[Var, ...], list[Row]]]:
    """For each origin, its cells and the tuples that satisfy its constraints."""
    room = _MAX_TUPLES_IN_ALL
    for cage in _by_origin(others):
        members = scope(cage)
        rows = _tuples(cage, model, pairs, counters, min(room, _MAX_TUPLES))
        if rows is None:
            name = cage.origin or f"a {type(cage.parts[0]).__name__} constraint"
            raise TooLarge(
                f"the {encoding} encoding cannot list the tuples of {name}, over {len(members)} "
                f"variables, within its limits of {_MAX_TUPLES:,} a cage and "
                f"{_MAX_TUPLES_IN_ALL:,} in all; the cells encoding takes it as it is"
            )
        room -= len(rows)
        yield members, rows


def _by_origin(others: Iterable[tuple[Hashable, Constraint]]) -> list[AllOf]:
    """One constraint for each origin. One that has no origin stands alone."""
    groups: dict[tuple[Hashable, int | None], list[Constraint]] = {}
    for number, (origin, constraint) in enumerate(others):
        groups.setdefault((origin, number if origin is None else None), []).append(constraint)
    return [AllOf(tuple(parts), origin) for (origin, _), parts in groups.items()]


def _tuples(
    cage: AllOf, model: Model, pairs: dict[Pair, None], counters: Counters, limit: int
) -> list[Row] | None:
    """The cage's solutions that repeat no digit along a line, or None if they are too many."""
    members = scope(cage)
    inner_pairs = [pair for pair in combinations(members, 2) if pair in pairs]

    def test(domains: DomainMap) -> bool:
        for a, b in inner_pairs:
            if len(domains[a]) == 1 and domains[a] == domains[b]:
                return False
        return may_hold(cage, domains, counters.deadline)

    budget = _MAX_WORK // (len(members) + len(inner_pairs))
    found = passing_tuples(test, {cell: model.domains[cell] for cell in members}, budget)
    try:
        rows = list(islice(found, limit + 1))
    except TooManyTests:
        return None
    return rows if len(rows) <= limit else None


def _compatibilities(network: Network, pairs: Iterable[Pair]) -> Iterable[Compatible]:
    """One constraint for each two cages that share a cell or a line."""
    found: dict[tuple[int, int], Compatible] = {}

    def between(a: int, b: int) -> Compatible:
        network.counters.deadline.check()
        if (a, b) not in found:
            found[a, b] = Compatible((a, b), network.counters)
        return found[a, b]

    places = _places(network)
    for places_of_cell in places:
        for (a, i), (b, j) in combinations(places_of_cell, 2):
            between(a, b).equal.append((i, j))
    for one, other in pairs:
        for (a, i), (b, j) in map(sorted, product(places[one], places[other])):
            if a != b:
                between(a, b).different.append((i, j))
    return found.values()


def _places(network: Network) -> Sequence[list[tuple[int, int]]]:
    """For each cell, the variables whose tuples hold it, and at which position."""
    places: list[list[tuple[int, int]]] = [[] for _ in network.model.domains]
    for variable, members in enumerate(network.stands_for):
        for position, cell in enumerate(members):
            places[cell].append((variable, position))
    return places
