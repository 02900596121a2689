"""Which backends suit a model, for `auto`."""

from kenmodel.model import Model
from kenmodel.model.constraints import Intension

_SMALL_DOMAIN = 64


def preferences(model: Model) -> list[str]:
    """The backends to try first. `native` is quickest on small domains and short constraints."""
    if max(map(len, model.domains), default=0) > _SMALL_DOMAIN:
        return ["cpsat", "sat"]
    if model.objective or any(
        isinstance(x, Intension) and _is_arithmetic(x) for x in model.constraints
    ):
        return ["cpsat"]
    return []


def _is_arithmetic(intension: Intension) -> bool:
    return False
