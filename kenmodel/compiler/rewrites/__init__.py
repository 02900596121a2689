"""Functions from a model to one with the same variables and the same solutions."""

from kenmodel.compiler.rewrites.pipeline import rewrite

__all__ = ["rewrite"]
