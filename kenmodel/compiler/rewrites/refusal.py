"""How a rewrite or an encoding gives up on a constraint."""

from kenmodel.errors import TooLarge
from kenmodel.model.constraints import Constraint, scope


def too_large(constraint: Constraint, job: str) -> TooLarge:
    """The end of a job on a constraint that is too large for it."""
    return TooLarge(
        f"{_name(constraint)}, over {len(scope(constraint))} variables, is too large to {job}; "
        "the csp and constraint backends take it as it is"
    )


def over_budget(constraint: Constraint | None, limit: str) -> TooLarge:
    """The end of an encoding that has grown past its limit."""
    place = "" if constraint is None else f" at {_name(constraint)}"
    return TooLarge(f"the encoding passed its limit of {limit}{place}")


def _name(constraint: Constraint) -> object:
    return constraint.origin or f"a {type(constraint).__name__} constraint"
