"""Constraint search in plain Python, after chapter 6 of Russell and Norvig's AIMA.

Start reading at `search.py`, then `ordering.py` and `inference.py`. See `docs/algorithms.md`.
"""

from kenmodel.backends.csp.backend import Csp
from kenmodel.backends.csp.events import Event
from kenmodel.backends.csp.network import Constraint
from kenmodel.backends.csp.state import State

__all__ = ["Constraint", "Csp", "Event", "State"]
