"""Lists the combinations of values that pass a test, giving up on hopeless ones early."""

from collections.abc import Callable, Iterator

from kenmodel.backends.csp.partial import DomainMap

Row = tuple[int, ...]


class TooManyTests(Exception):
    """The budget ran out before the list was complete."""


def passing_tuples(
    test: Callable[[DomainMap], bool], domains: DomainMap, budget: int
) -> Iterator[Row]:
    """Yield, in rising order, each choice of one value a variable that passes the test.

    The test is also put to partial choices, at most `budget` times in all.
    """
    if not test(domains):
        return
    choice = dict(domains)
    undecided = [v for v, values in domains.items() if len(values) > 1]
    if not undecided:
        yield _row(choice)
        return
    untried = [iter(domains[undecided[0]])]
    while untried:
        v = undecided[len(untried) - 1]
        for value in untried[-1]:
            if (budget := budget - 1) < 0:
                raise TooManyTests
            choice[v] = (value,)
            if not test(choice):
                continue
            if len(untried) == len(undecided):
                yield _row(choice)
            else:
                untried.append(iter(domains[undecided[len(untried)]]))
                break
        else:
            choice[v] = domains[v]
            untried.pop()


def _row(choice: DomainMap) -> Row:
    return tuple([value for (value,) in choice.values()])
