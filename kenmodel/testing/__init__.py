"""The conformance suite that every backend should pass, and its parts. It needs no test runner.

>>> check_backend("sat", examples=3)
"""

from kenmodel.testing.brute_force import brute_force
from kenmodel.testing.conformance import check_backend, check_solutions
from kenmodel.testing.random_models import random_model
from kenmodel.testing.random_puzzles import VARIANTS, random_puzzle

__all__ = [
    "VARIANTS",
    "brute_force",
    "check_backend",
    "check_solutions",
    "random_model",
    "random_puzzle",
]
