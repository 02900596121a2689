"""Seeds for any solver, by giving it the model's variables and constraints in a random order."""

from collections.abc import Callable, Generator, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random
from typing import Any

from kenmodel.backends.base import Backend, Run, name_of
from kenmodel.compiler.target import Target
from kenmodel.model import AllDifferent, Assignment, Constraint, Model, Var
from kenmodel.model.constraints import renumbered

Search = Callable[[Model, Run], Iterator[Assignment]]

_SEEDS = 2**31


def seed_of(backend: Backend) -> int:
    """The backend's own seed, or 0 if it has none."""
    return getattr(backend, "seed") if _has_seed(backend) else 0  # noqa: B009


def reseeded(backend: Backend, step: int) -> Backend:
    """The backend with a seed that is higher by `step`. One with no seed gets shuffled models."""
    if not step:
        return backend
    if not _has_seed(backend):
        return _Shuffled(backend, step)
    seeded = copy(backend)
    vars(seeded)["seed"] = (seed_of(backend) + step) % _SEEDS
    return seeded


def _has_seed(backend: Backend) -> bool:
    return type(getattr(backend, "seed", None)) is int


@dataclass
class _Shuffled(Backend):
    """Another backend, on models that the seed shuffles."""

    backend: Backend
    seed: int

    def __post_init__(self) -> None:
        self.name = name_of(self.backend)

    def target(self) -> Target:
        return self.backend.target()

    def optimizes(self, model: Model) -> bool:
        return self.backend.optimizes(model)

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        return with_seed(self.seed, self.backend.solutions, model, run)


def with_seed(seed: int, search: Search, model: Model, run: Run) -> Iterator[Assignment]:
    """What the search finds once the seed has shuffled the model. Seed 0 leaves it as it is."""
    return _search_shuffled(Random(seed), search, model, run) if seed else search(model, run)


def _search_shuffled(
    random: Random, search: Search, model: Model, run: Run
) -> Iterator[Assignment]:
    with run.uncharged():
        places = random.sample(range(len(model.domains)), len(model.domains))
        shuffled = _shuffled(model, places, random, run)
    found, own_add = search(shuffled, run), None

    def add(constraint: Constraint) -> bool:
        return own_add is not None and own_add(_moved(constraint, places))

    try:
        for assignment in found:
            if run.add not in (None, add):
                own_add, run.add = run.add, add
            yield tuple([assignment[place] for place in places])
    finally:
        if isinstance(found, Generator):
            found.close()


def _shuffled(model: Model, places: Sequence[Var], random: Random, run: Run) -> Model:
    """The model with each variable `v` at `places[v]`, and its constraints in a random order.

    The all-differents stay first and in order, since line totals take their bands from that.
    """

    def moved(variables: Any) -> Any:
        return places[variables] if isinstance(variables, int) else tuple(map(moved, variables))

    lines: list[Constraint] = []
    others: list[Constraint] = []
    for constraint in model.constraints:
        run.deadline.check()
        (lines if isinstance(constraint, AllDifferent) else others).append(
            _moved(constraint, places)
        )
    random.shuffle(others)
    order = sorted(range(len(places)), key=places.__getitem__)
    objective = model.objective
    return Model(
        tuple([model.names[v] for v in order]),
        tuple([model.domains[v] for v in order]),
        (*lines, *others),
        moved(model.outputs),
        objective=objective and objective._replace(variables=moved(objective.variables)),
        arrays=tuple([(name, moved(array)) for name, array in model.arrays]),
    )


def _moved(constraint: Constraint, places: Sequence[Var]) -> Constraint:
    return renumbered(constraint, places.__getitem__, constraint.origin)
