"""The solvers. Each takes a Model and never sees a puzzle. These names are for writing one."""

from kenmodel.backends.base import Backend, Run
from kenmodel.backends.options import Options
from kenmodel.errors import GaveUp

__all__ = ["Backend", "GaveUp", "Options", "Run"]
