"""How a rewrite or an encoding refuses a constraint."""

from kenmodel.errors import Unsupported
from kenmodel.model.constraints import Constraint, scope


def too_large(constraint: Constraint, job: str) -> Unsupported:
    """The refusal of a constraint that is too large for a job."""
    name = constraint.origin or f"a {type(constraint).__name__} constraint"
    return Unsupported(
        f"{name}, over {len(scope(constraint))} variables, is too large to {job}. "
        "The csp and constraint backends take it as it is."
    )
