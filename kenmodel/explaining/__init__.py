"""Step-by-step explanations by human solving techniques, and the grade that they give a puzzle.

`grading.py` applies the `techniques` to a `Board`. `explanation.py` checks the resulting moves
against a solver, prunes them and words them. `geometry.py` defines the bit sets that all use.
"""

from kenmodel.explaining.case_splits import fair_attempt
from kenmodel.explaining.explanation import Explanation, explain
from kenmodel.explaining.grading import DIFFICULTIES, QUESTIONS, Attempt, attempt
from kenmodel.explaining.steps import Step

__all__ = [
    "DIFFICULTIES",
    "QUESTIONS",
    "Attempt",
    "Explanation",
    "Step",
    "attempt",
    "explain",
    "fair_attempt",
]
