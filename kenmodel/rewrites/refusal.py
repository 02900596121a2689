"""How a rewrite or an encoding refuses a constraint."""

from kenmodel.errors import GaveUp, Unsupported
from kenmodel.model.constraints import Constraint, scope


class _OverBudget(GaveUp, Unsupported):
    """A solve ends as "unknown", as when memory runs out. An export is refused."""


def too_large(constraint: Constraint, job: str) -> Unsupported:
    """The refusal of a constraint that is too large for a job."""
    return Unsupported(
        f"{_name(constraint)}, over {len(scope(constraint))} variables, is too large to {job}. "
        "The csp and constraint backends take it as it is."
    )


def over_budget(constraint: Constraint | None, limit: str) -> Unsupported:
    """The end of an encoding that has grown past its limit."""
    place = "" if constraint is None else f" at {_name(constraint)}"
    return _OverBudget(f"the encoding passed its limit of {limit}{place}")


def _name(constraint: Constraint) -> object:
    return constraint.origin or f"a {type(constraint).__name__} constraint"
