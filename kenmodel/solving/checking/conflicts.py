"""A minimal set of parts that contradict each other."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from kenmodel._support.deadline import Deadline
from kenmodel.solving.portfolio import Problem, count_up_to, is_solvable_quickly

Part = TypeVar("Part")


def smaller_conflicts(
    parts: Sequence[Part],
    problem_of: Callable[[list[Part]], Problem],
    deadline: Deadline,
    *,
    minimal: bool = True,
) -> Iterator[list[Part]]:
    """Given parts that contradict each other, yield ever fewer that still do.

    This is deletion-based extraction of a minimal unsatisfiable subset, in chunks of halving
    size. Earlier parts are dropped first. Slow satisfiability queries are put off, since they
    often vanish with the parts that are dropped meanwhile; without `minimal` they are never made.
    """
    kept = list(range(len(parts)))
    needed: set[int] = set()

    def without(dropped: Sequence[int]) -> Problem:
        return problem_of([parts[i] for i in kept if i not in dropped])

    for size in _halving(len(parts)):
        for chunk in [kept[start : start + size] for start in range(0, len(kept), size)]:
            if needed.isdisjoint(chunk):
                solvable = is_solvable_quickly(without(chunk), deadline)
                if solvable is False:
                    kept = [i for i in kept if i not in chunk]
                    yield [parts[i] for i in kept]
                elif solvable and len(chunk) == 1:
                    needed.update(chunk)
    for doubtful in [i for i in kept if minimal and i not in needed]:
        if not count_up_to(without([doubtful]), 1, deadline):
            kept.remove(doubtful)
            yield [parts[i] for i in kept]


def _halving(size: int) -> Iterator[int]:
    while size > 1:
        size //= 2
        yield size
    if size:
        yield 1
