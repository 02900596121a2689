"""Checks that a user's rule says the same in `constraints` as in `holds`.

Verification sees only the solutions that a solver finds, so it cannot notice those that
constraints rule out wrongly. Only assignments with no repeat in a row or column are compared.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import prod
from random import Random

from kenmodel._support.deadline import Deadline
from kenmodel.backends.base import Run
from kenmodel.backends.registry import automatic_choice, find_backend
from kenmodel.compiler.pipeline import compile_for
from kenmodel.compiler.rows import product_rows
from kenmodel.errors import STOPS, InputError, VerificationError
from kenmodel.model import Assignment, Model
from kenmodel.rules.cells import short_name
from kenmodel.rules.rule import Rule

_LISTED = 60_000  # Assignments that `holds` is asked about, if there are no more.
_SAMPLED = 12_000  # Otherwise.
_EVALUATED = 8_000  # Of those, how many the constraints are evaluated on, which is slower.
_REPEAT_SHARE = 16  # A rule like an earlier one but for its cells gets this fraction of each.
_PINS = 3  # Further solves, each with one cell fixed, spread the solutions.
_SOLVE_SECONDS = 0.25
_SOLUTIONS_A_SOLVE = 8


class Disagreement(InputError, VerificationError):
    """A rule's `constraints` and `holds` differ. The fault is the rule's, and no backend's."""


def check_agreement(rule: Rule, digits: tuple[int, ...], model: Model) -> None:
    """Raise Disagreement if the model of the rule's constraints is found to differ from `holds`."""
    signature: tuple[object, ...] = (type(rule), rule.value, len(rule.cells), digits)
    examples = _examples(signature)
    share = _REPEAT_SHARE if examples else 1
    assignments = _Assignments(rule, digits)
    if assignments.at_most <= _LISTED // share:
        verdicts = {
            assignment: assignments.holds(assignment) for assignment in assignments.listed()
        }
    else:
        verdicts = assignments.sampled(examples or assignments.solutions(model), _SAMPLED // share)
    tried = [*verdicts]
    assignments.random.shuffle(tried)
    tried.sort(key=verdicts.__getitem__, reverse=True)
    most = _EVALUATED // share
    if len(tried) > most:  # Most go to those that hold, since a lost solution leaves no trace.
        del tried[most - most // 4 : -(most // 4)]
    for assignment in tried:
        if (model.violated(assignment) is None) != verdicts[assignment]:
            raise _disagreement(rule, assignment)
    examples[:] = examples or tried[:50]


@lru_cache(maxsize=4096)
def _examples(signature: tuple[object, ...]) -> list[Assignment]:
    """Where assignments of the first rule of each signature are kept, those that hold foremost."""
    return []


def _disagreement(rule: Rule, assignment: Assignment) -> Disagreement:
    held = " ".join(
        f"{short_name(cell)}={x}" for cell, x in zip(rule.cells, assignment, strict=True)
    )
    verb, verdict = ("forbid", "true") if rule.holds(assignment) else ("allow", "false")
    return Disagreement(
        f"the rule {rule.name!r} contradicts itself: its constraints {verb} {held}, "
        f"where its holds is {verdict}.\n"
        "Make constraints and holds say the same, or leave constraints out."
    )


class _Assignments:
    """The ways to fill a rule's cells with no repeat in a line."""

    def __init__(self, rule: Rule, digits: tuple[int, ...]) -> None:
        self.random = Random(0)
        self._rule, self._digits = rule, digits
        self._earlier_peers: list[list[int]] = []
        choices = []
        for place, cell in enumerate(rule.cells):
            row, column = (
                [i for i in range(place) if rule.cells[i][axis] == cell[axis]] for axis in (0, 1)
            )
            self._earlier_peers.append(row + column)
            choices.append(len(digits) - max(len(row), len(column)))
        self.at_most = prod(choices)

    def holds(self, assignment: Assignment) -> bool:
        """A `holds` that raises is at fault only where the constraints allow the digits."""
        try:
            return bool(self._rule.holds(assignment))
        except InputError:
            return False

    def listed(self) -> list[Assignment]:
        return [*product_rows([self._digits] * len(self._earlier_peers), self._earlier_peers)]

    def solutions(self, model: Model) -> list[Assignment]:
        """Some that the constraints allow. Those that they wrongly forbid tend to lie nearby."""
        terms = model.terms()
        model = model.with_constraints(
            terms[i] != term
            for term, peers in zip(terms, self._earlier_peers, strict=True)
            for i in peers
        )
        pins = (self.random.choice(terms) == self.random.choice(self._digits) for _ in range(_PINS))
        models = (model, *map(model.with_constraints, pins))
        return [solution for each in models for solution in _some_solutions(each)]

    def sampled(self, starts: Sequence[Assignment], count: int) -> dict[Assignment, bool]:
        """Whether each of some holds: the starts, fresh draws, and a walk among those that do."""
        verdicts: dict[Assignment, bool] = {}
        true: list[Assignment] = []

        def proposals() -> Iterator[Assignment]:
            yield from starts
            yield from self._patterns()
            for turn in range(count // max(1, len(self._earlier_peers) // 12)):
                yield (
                    self._changed(self.random.choice(true)) if true and turn % 3 else self._drawn()
                )

        for assignment in proposals():
            if assignment not in verdicts and self._is_without_repeats(assignment):
                verdicts[assignment] = self.holds(assignment)
                true += [assignment] * verdicts[assignment]
        return verdicts

    def _is_without_repeats(self, assignment: Assignment) -> bool:
        peers = zip(assignment, self._earlier_peers, strict=True)
        return all(digit != assignment[i] for digit, earlier in peers for i in earlier)

    def _patterns(self) -> Iterator[Assignment]:
        """Runs up and down the digits in equal steps, including none, and their palindromes."""
        size, places = len(self._digits), range(len(self._earlier_peers))
        for start in range(size):
            for step in range(size):
                run = [self._digits[(start + step * place) % size] for place in places]
                yield tuple(run)
                yield tuple([run[min(place, places[-1] - place)] for place in places])

    def _drawn(self) -> Assignment:
        """From all the digits or only some, such as the low or the even ones; perhaps sorted."""
        random, digits = self.random, self._digits
        few = random.randint(1, len(digits))
        some = [digits[:few], digits[-few:], digits[few % 2 :: 2], random.sample(digits, few)]
        pool = random.choice([digits, digits, *some])
        assignment: list[int] = []
        for peers in self._earlier_peers:
            free = _unused(pool, assignment, peers) or _unused(digits, assignment, peers)
            assignment.append(random.choice(free or digits))
        if random.random() < 0.25:
            assignment.sort(reverse=random.random() < 0.5)
        return tuple(assignment)

    def _changed(self, assignment: Assignment) -> Assignment:
        """A neighbour: reversed, or with digits swapped, renamed, shifted or drawn afresh."""
        random, digits = self.random, self._digits
        changed = [*assignment]
        i, j = random.randrange(len(assignment)), random.randrange(len(assignment))
        match random.randrange(8):
            case 0:
                changed.reverse()
            case 1:
                changed[i], changed[j] = changed[j], changed[i]
            case 2:
                a, b = changed[i], random.choice(digits)
                changed = [{a: b, b: a}.get(digit, digit) for digit in changed]
            case 3:
                step = random.choice((-1, 1))
                changed = [digits[(digits.index(x) + step) % len(digits)] for x in changed]
            case 4 | 5:
                changed[i] = random.choice(digits)
            case _:
                changed[i], changed[j] = random.choice(digits), random.choice(digits)
        return tuple(changed)


def _some_solutions(model: Model) -> Iterator[Assignment]:
    """What a backend finds in a moment. They need no verifying, as they are only tried out."""
    solver = find_backend(automatic_choice(model))
    run = Run(Deadline(_SOLVE_SECONDS), _SOLUTIONS_A_SOLVE)
    with suppress(*STOPS):
        compiled = compile_for(model, solver.target(), run.deadline)
        yield from map(
            compiled.source_values, islice(solver.solutions(compiled.model, run), run.limit)
        )


def _unused(digits: Sequence[int], assignment: Sequence[int], places: list[int]) -> Sequence[int]:
    used = [assignment[place] for place in places]
    return [digit for digit in digits if digit not in used] if used else digits
