"""Three ways to state one model as a network."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from kenmodel.backends.csp.binary import Compatible, Component, Different
from kenmodel.backends.csp.meter import Meter
from kenmodel.backends.csp.nary import Nary
from kenmodel.backends.csp.network import Network
from kenmodel.backends.csp.partial import Candidates, may_hold
from kenmodel.backends.csp.tuples import Row, TooManyTests, passing_tuples
from kenmodel.errors import TooLarge
from kenmodel.model import AllDifferent, AllOf, Constraint, Model, Var
from kenmodel.model.constraints import scope

Pair = tuple[Var, Var]

_MAX_SPLIT_INTO_PAIRS = 100
_MAX_TUPLES = 100_000
_MAX_TUPLES_IN_ALL = 1_000_000
_MAX_WORK = 10_000_000  # Tests, times the variables that each one reads.


def cells(model: Model, meter: Meter) -> Network:
    """One variable a cell, and the model's constraints as they are."""
    pairs, rules = _split(model, meter)
    network = _cells_that_differ(model, pairs, meter)
    for _, rule in rules:
        network.add_constraint(Nary(rule, model.domains, meter))
    return network


def hidden(model: Model, meter: Meter) -> Network:
    """The cells, then one variable a cage whose values are tuples. All constraints are binary."""
    pairs, rules = _split(model, meter)
    network = _cells_that_differ(model, pairs, meter)
    for members, rows in _cage_domains(model, pairs, rules, meter, "hidden"):
        cage = network.add_variable(members, rows)
        for position, cell in enumerate(members):
            network.add_constraint(Component(cage, position, cell, meter))
    return network


def cages(model: Model, meter: Meter) -> Network:
    """One variable a cage whose values are tuples, then one for each cell that is in no cage."""
    pairs, rules = _split(model, meter)
    network = Network(model, meter)
    for members, rows in _cage_domains(model, pairs, rules, meter, "cages"):
        network.add_variable(members, rows)
    caged = {cell for members in network.stands_for for cell in members}
    for cell, domain in enumerate(model.domains):
        if cell not in caged:
            network.add_variable((cell,), [(value,) for value in domain])
    for constraint in _compatibilities(network, pairs):
        network.add_constraint(constraint)
    return network


ENCODINGS: dict[str, Callable[[Model, Meter], Network]] = {
    "cells": cells,
    "hidden": hidden,
    "cages": cages,
}


def _split(
    model: Model, meter: Meter
) -> tuple[dict[Pair, None], list[tuple[Hashable, Constraint]]]:
    """The pairs of cells that must differ, and every other constraint with its origin."""
    pairs: dict[Pair, None] = {}
    rules = []
    for origin, constraint in _parts(model.constraints):
        meter.deadline.check()
        if isinstance(constraint, AllDifferent) and _splits_into_pairs(constraint):
            pairs.update(dict.fromkeys(combinations(sorted(constraint.variables), 2)))
        elif constraint.variables:
            rules.append((origin, constraint))
    return pairs, rules


def is_absurd(model: Model) -> bool:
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


def _cells_that_differ(model: Model, pairs: Iterable[Pair], meter: Meter) -> Network:
    network = Network(model, meter)
    for cell, domain in enumerate(model.domains):
        network.add_variable((cell,), domain)
    for pair in pairs:
        network.add_constraint(Different(pair, meter))
    return network


def _cage_domains(
    model: Model,
    pairs: dict[Pair, None],
    rules: Iterable[tuple[Hashable, Constraint]],
    meter: Meter,
    encoding: str,
) -> Iterator[tuple[tuple[Var, ...], list[Row]]]:
    """For each origin, its cells and the tuples that satisfy its constraints."""
    room = _MAX_TUPLES_IN_ALL
    for cage in _by_origin(rules):
        members = scope(cage)
        rows = _tuples(cage, model, pairs, meter, min(room, _MAX_TUPLES))
        if rows is None:
            name = cage.origin or f"a {type(cage.parts[0]).__name__} constraint"
            raise TooLarge(
                f"the {encoding} encoding cannot list the tuples of {name}, over {len(members)} "
                f"variables, within its limits of {_MAX_TUPLES:,} a cage and "
                f"{_MAX_TUPLES_IN_ALL:,} in all; the cells encoding takes it as it is"
            )
        room -= len(rows)
        yield members, rows


def _by_origin(rules: Iterable[tuple[Hashable, Constraint]]) -> list[AllOf]:
    """One constraint for each origin. One that has no origin stands alone."""
    groups: dict[tuple[Hashable, int | None], list[Constraint]] = {}
    for number, (origin, rule) in enumerate(rules):
        groups.setdefault((origin, number if origin is None else None), []).append(rule)
    return [AllOf(tuple(parts), origin) for (origin, _), parts in groups.items()]


def _tuples(
    cage: AllOf, model: Model, pairs: dict[Pair, None], meter: Meter, limit: int
) -> list[Row] | None:
    """The cage's solutions that repeat no digit along a line, or None if they are too many."""
    members = scope(cage)
    inner_pairs = [pair for pair in combinations(members, 2) if pair in pairs]

    def test(candidates: Candidates) -> bool:
        for a, b in inner_pairs:
            if len(candidates[a]) == 1 and candidates[a] == candidates[b]:
                return False
        return may_hold(cage, candidates, meter.deadline)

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
        network.meter.deadline.check()
        if (a, b) not in found:
            found[a, b] = Compatible((a, b), network.meter)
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
