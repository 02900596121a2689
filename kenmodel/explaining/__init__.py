"""Solving as a person would, a step at a time, and the grade that follows from it."""

from kenmodel.explaining.grading import Attempt, attempt
from kenmodel.explaining.ladder import DIFFICULTIES

__all__ = ["DIFFICULTIES", "Attempt", "attempt"]
