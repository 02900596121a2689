"""What a backend or a file format takes."""

from typing import NamedTuple

from kenmodel.model import Domain, Model
from kenmodel.model.constraints import KINDS, Constraint
from kenmodel.model.validation import MAX_LISTED, MAX_VALUE


class Limits(NamedTuple):
    """The sizes within which a solver's arithmetic is exact. Larger numbers are decomposed."""

    number: int
    """Of a variable, a constant or an intermediate value."""
    coefficient: int
    total: int = 2**60
    """Of the terms of one sum together."""
    big_m: int = 2**60
    """Of the range of a sum that need not hold, which a linear program turns into a coefficient."""


class Target(NamedTuple):
    """The form in which a solver takes a model. The defaults are the nine kinds, as they come."""

    accepts: frozenset[type[Constraint]] = KINDS
    """The kinds of constraint. With Intension among them, it takes expressions in normal form."""
    tighten: bool = False
    """Whether values that cannot be in any solution are removed from the domains first."""
    table_rows: int = 0
    """Constraints with at most this many rows become tables, even if their kind is accepted."""
    max_domain: int = MAX_LISTED
    """A variable with more values is written in digits, unless the target takes intervals."""
    intervals: bool = False
    """Whether a wider variable stays one variable, whose domain is a range."""
    global_constraints: frozenset[str] = frozenset()
    """Those that it takes where they are required. Under `~` or `|` they are decomposed."""
    as_written: bool = False
    """Whether it evaluates expressions itself, and so wants them unchanged."""
    limits: Limits | None = None
    """Only for a target that takes intervals. The others take numbers of any size."""

    @property
    def max_value(self) -> int:
        """The largest size of a variable that is an interval."""
        return min(MAX_VALUE, self.limits.number) if self.limits else MAX_VALUE

    def splits(self, domain: Domain) -> bool:
        """Whether a variable with these values is written in digits."""
        if self.intervals:
            is_stepped = isinstance(domain, range) and domain.step > 1
            return is_stepped or max(-domain[0], domain[-1]) > self.max_value
        return len(domain) > self.max_domain


def objective_fits(model: Model, limits: Limits) -> bool:
    """Whether a compiled objective is small enough. If it is no sum, the compiler saw to that."""
    assert model.objective, "only a model with an objective is optimised"
    _, variables, formula = model.objective
    if formula.root.sign == "number":
        return False
    if formula.root.sign != "sum":
        return True
    factors, constant = formula.root.value
    bounds = formula.bounds_of_nodes(
        [(model.domains[v][0], model.domains[v][-1]) for v in variables]
    )
    sizes = [max(map(abs, bounds[each] or ())) for each in formula.root.operands]
    total = abs(constant) + sum(abs(n) * size for n, size in zip(factors, sizes, strict=True))
    return total <= limits.total and bool(max(map(abs, factors)) <= limits.coefficient)
