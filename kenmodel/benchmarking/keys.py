"""The keys under which journals hold their runs.

Users keep journals, so a key's spelling must never change. It therefore owes nothing to the
`repr` of our classes.
"""

from collections.abc import Iterable
from hashlib import sha256

from kenmodel.model import Model, Table
from kenmodel.puzzle import Cage, Puzzle


def digest(text: str) -> str:
    """A short text that changes whenever the long one does."""
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]


def run_key(problem: Puzzle | Model, backend: str, limit: int) -> str:
    """The key of one backend's run on a problem, whatever that is called or titled."""
    return digest(f"{_content(problem)}; {backend!a}; {limit}")


def first_key(name: str, puzzle: Puzzle, backend: str, timeout: float) -> str:
    """The key that release 0.1.0 gave a run."""
    return digest(f"({name!a}, {_spelt(puzzle)}, {backend!a}, {timeout!a})")


def plan_key(problems: Iterable[Puzzle | Model], backends: list[str], limit: int) -> str:
    """The key of a whole benchmark."""
    return digest("".join(run_key(problem, repr(backends), limit) for problem in problems))


def first_plan_key(
    puzzles: Iterable[tuple[str, Puzzle]],
    backends: list[str],
    timeout: float,
    versions: dict[str, str],
) -> str:
    """The key that release 0.1.0 gave a whole benchmark."""
    listed = ", ".join(f"({name!a}, {_spelt(puzzle)})" for name, puzzle in puzzles)
    return digest(f"(1, [{listed}], {backends!a}, {timeout!a}, {versions!a})")


def _content(problem: Puzzle | Model) -> str:
    if isinstance(problem, Puzzle):
        return _keywords(problem) + _further_rules(problem)
    # The text leaves out long tables, and has only a function's name.
    rows = [each.rows for each in problem.constraints if isinstance(each, Table)]
    return f"{problem}; {problem.outputs}; {rows}"


def _spelt(puzzle: Puzzle) -> str:
    names = f"title={puzzle.title!a}, credit={puzzle.credit!a}"
    return f"Puzzle({_keywords(puzzle)}, {names}{_further_rules(puzzle)})"


def _further_rules(puzzle: Puzzle) -> str:
    return "".join(f", {rule.name}{rule.cells}={rule.value!a}" for rule in puzzle.rules)


def _keywords(puzzle: Puzzle) -> str:
    return (
        f"rows={puzzle.rows}, columns={puzzle.columns}, cages={_cages(puzzle.cages)}, "
        f"digits={puzzle.digits}, twin_cages={_cages(puzzle.twin_cages)}, "
        f"uncaged={puzzle.uncaged}, givens={puzzle.givens}, regions={puzzle.regions}, "
        f"diagonals={puzzle.diagonals}, distinct_cages={puzzle.distinct_cages}, "
        f"less_than={puzzle.less_than}, lead={puzzle.lead!a}, hidden={puzzle.hidden!a}"
    )


def _cages(cages: Iterable[Cage]) -> str:
    spelt = [f"Cage(operation={c.operation!a}, target={c.target}, cells={c.cells})" for c in cages]
    return f"({', '.join(spelt)}{',' if len(spelt) == 1 else ''})"
