"""The `csp` backend: its options, and the search that they add up to."""

from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Self

from kenmodel.backends.base import Backend, Run
from kenmodel.backends.csp import user_functions
from kenmodel.backends.csp.counters import Counters
from kenmodel.backends.csp.encodings import ENCODINGS, is_trivially_false
from kenmodel.backends.csp.events import Event, Listener
from kenmodel.backends.csp.min_conflicts import LocalState, min_conflicts
from kenmodel.backends.csp.network import Network
from kenmodel.backends.csp.roles import ROLES, checked_name, function_for, is_ours
from kenmodel.backends.csp.search import (
    Inference,
    Solution,
    Strategy,
    ValueOrder,
    VariableOrder,
    backtracking_search,
)
from kenmodel.backends.csp.state import SearchState
from kenmodel.backends.csp.swaps import min_conflicts_with_swaps
from kenmodel.backends.options import Options
from kenmodel.compiler.target import Target
from kenmodel.errors import GaveUp, InputError, VerificationError
from kenmodel.model import Assignment, Model
from kenmodel.model.constraints import Intension

# Each name is short for an inference and a variable order.
_BACKTRACKING = {
    "bt": ("none", "static"),
    "bt+mrv": ("none", "mrv"),
    "fc": ("fc", "static"),
    "fc+mrv": ("fc", "mrv"),
    "mac": ("ac3", "static"),
    "mac+mrv": ("ac3", "mrv"),
}
_LOCAL = {"min-conflicts": min_conflicts, "min-conflicts+swaps": min_conflicts_with_swaps}
_ALGORITHMS = (*_BACKTRACKING, *_LOCAL)
_DEFAULT_STEPS = 100_000


@dataclass(eq=False)
class Csp(Backend):
    """Textbook constraint search. `docs/algorithms.md` describes each choice.

    `variable_order`, `value_order` and `inference` override what the algorithm implies. Each
    is one of our names, the name of a plug-in's function, or a function.
    `on_event` is called with each Event.

    >>> Csp("fc+mrv", "hidden", value_order="lcv").name
    'csp:fc+mrv,hidden,value_order=lcv'
    """

    algorithm: str = "mac+mrv"
    encoding: str = "cells"
    _: KW_ONLY
    variable_order: str | VariableOrder | None = None
    value_order: str | ValueOrder | None = None
    inference: str | Inference | None = None
    backjumping: bool = False
    seed: int = 0
    steps: int = _DEFAULT_STEPS
    on_event: Listener | None = None

    def __post_init__(self) -> None:
        self.algorithm = _one_of(_ALGORITHMS, "algorithm", self.algorithm)
        self.encoding = _one_of(ENCODINGS, "encoding", self.encoding)
        for option in ROLES:
            if (choice := getattr(self, option)) is not None and not callable(choice):
                setattr(self, option, checked_name(option, choice))
        self._refuse_unused_options()
        options = ",".join([self.algorithm, self.encoding, *self._further_options()])
        self.name = type(self).name or f"csp:{options}"

    @classmethod
    def from_options(cls, options: Options) -> Self:
        """The options override whatever a subclass's constructor has chosen."""
        csp = cls()
        csp.algorithm = options.word(_ALGORITHMS, csp.algorithm)
        csp.encoding = options.word(ENCODINGS, csp.encoding)
        for option, role in ROLES.items():
            if name := options.value(option, "|".join([*role.ours, "FUNCTION"])):
                setattr(csp, option, name)
        csp.backjumping = options.flag("backjumping") or csp.backjumping
        csp.seed = options.number("seed", csp.seed)
        csp.steps = options.number("steps", csp.steps)
        Csp.__post_init__(csp)
        return csp

    def target(self) -> Target:
        return super().target()._replace(accepts=self.accepts | {Intension}, as_written=True)

    def solutions(self, model: Model, run: Run) -> Iterator[Assignment]:
        counters, count = Counters(run.deadline), 0
        is_local = self.algorithm in _LOCAL
        further = ["steps"] if is_local else ["backjumps"] if self.backjumping else []
        # An optimisation makes several searches in one run, all but the first for a better answer.
        sought = "solution" if not run.totals() else "better one" if run.limit == 1 else "other"
        try:
            network = ENCODINGS[self.encoding](model, counters)
            run.built()
            self._announce_domains(network)
            found = self._repair(network, sought) if is_local else self._backtrack(network)
            for assignment in model.one_per_solution(map(network.decode, found)):
                run.stats.update(counters.report(*further))
                self._announce_solution(network, assignment)
                count += 1
                yield assignment
        finally:
            run.stats.update(counters.report(*further))
        if self.inference is not None and not is_ours("inference", self.inference):
            with run.uncharged():
                self._confirm(count, model, run)

    def _confirm(self, count: int, model: Model, run: Run) -> None:
        """Check with our own search that a user's inference has lost no solution."""
        ours = Csp().solutions(model, Run(run.deadline, None))
        if next(islice(ours, count, None), None) is not None:
            raise VerificationError(
                f"the inference {user_functions.name_of(self.inference)} prunes too much: it "
                f"leaves {count} of the solutions, and there are more."
            )

    def _backtrack(self, network: Network) -> Iterator[Solution]:
        implied_inference, implied_order = _BACKTRACKING[self.algorithm]
        inference = self.inference or implied_inference
        strategy = Strategy(
            function_for("variable_order", self.variable_order or implied_order),
            function_for("value_order", self.value_order or "static"),
            function_for("inference", inference),
        )
        state = SearchState(
            network,
            infers=inference != "none",
            backjumping=self.backjumping,
            seed=self.seed,
            listener=self.on_event,
        )
        if _may_be_solvable(network):
            yield from backtracking_search(state, strategy)

    def _repair(self, network: Network, sought: str) -> Iterator[Solution]:
        state = LocalState(network, self.seed, self.on_event)
        if not (_may_be_solvable(network) and _LOCAL[self.algorithm](state, self.steps)):
            raise GaveUp(f"local search found no {sought} in {network.counters.steps:,} steps")
        yield state.assignment
        raise GaveUp("local search cannot tell whether there are more solutions")

    def _announce_domains(self, network: Network) -> None:
        if self.on_event:
            for variable, domain in enumerate(network.domains):
                self.on_event(network.event("domain", 0, variable, domain))

    def _announce_solution(self, network: Network, assignment: Assignment) -> None:
        if self.on_event:
            depth = len(network.variables)
            self.on_event(Event("solution", depth, None, network.model.names, (assignment,)))

    def _further_options(self) -> Iterator[str]:
        yield from self._backtracking_options()
        if self.seed:
            yield f"seed={self.seed}"
        if self.steps != _DEFAULT_STEPS:
            yield f"steps={self.steps}"

    def _backtracking_options(self) -> Iterator[str]:
        for option in ROLES:
            if (choice := getattr(self, option)) is not None:
                yield f"{option}={user_functions.name_of(choice)}"
        if self.backjumping:
            yield "backjumping"

    def _refuse_unused_options(self) -> None:
        if not isinstance(self.steps, int) or self.steps < 0:
            raise InputError(f"csp: steps must be a whole number from 0, not {self.steps!r}.")
        if self.algorithm in _BACKTRACKING and self.steps != _DEFAULT_STEPS:
            raise InputError(f"csp: steps limits only min-conflicts, not {self.algorithm}.")
        if self.algorithm in _LOCAL and (option := next(self._backtracking_options(), None)):
            raise InputError(f"csp: {self.algorithm} does not backtrack, so it takes no {option}.")
        if self.algorithm == "min-conflicts+swaps" and self.encoding != "cells":
            raise InputError(
                f"csp: {self.algorithm} swaps cells, so it cannot take the {self.encoding} "
                "encoding. Use cells."
            )


def _one_of(names: Collection[str], option: str, choice: object) -> str:
    if not isinstance(choice, str) or choice.lower() not in names:
        raise InputError(f"csp: {option} must be one of {', '.join(names)}, not {choice!r}.")
    return choice.lower()


def _may_be_solvable(network: Network) -> bool:
    """False if a cage has no tuples, or a constraint without variables fails."""
    return all(network.domains) and not is_trivially_false(network.model)
