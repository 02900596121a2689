"""Solving as a person would, a step at a time, and the grade that follows from it."""

from kenmodel.explaining.explanation import Explanation, explain
from kenmodel.explaining.grading import Attempt, attempt
from kenmodel.explaining.ladder import DIFFICULTIES
from kenmodel.explaining.steps import Step

__all__ = ["DIFFICULTIES", "Attempt", "Explanation", "Step", "attempt", "explain"]
