"""The errors for a constraint that is too large to rewrite or encode."""

from kenmodel.errors import TooLarge
from kenmodel.model.constraints import Constraint, scope


def too_large(constraint: Constraint, job: str) -> TooLarge:
    """The error for one constraint. `job` says what could not be done, such as "tabulate"."""
    return TooLarge(
        f"{_name(constraint)}, over {len(scope(constraint))} variables, is too large to {job}; "
        "the csp and constraint backends take it as it is"
    )


def over_budget(constraint: Constraint | None, limit: str) -> TooLarge:
    """The error for an encoding that has grown past its limit."""
    place = "" if constraint is None else f" at {_name(constraint)}"
    return TooLarge(f"the encoding passed its limit of {limit}{place}")


def _name(constraint: Constraint) -> object:
    return constraint.origin or f"a {type(constraint).__name__} constraint"
