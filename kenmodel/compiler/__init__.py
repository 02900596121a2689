"""Takes a model only as far down as its backend or export needs. Start at `pipeline.py`."""

from kenmodel.compiler.pipeline import Compiled, compile_for, rewritten, translated
from kenmodel.compiler.target import Target

__all__ = ["Compiled", "Target", "compile_for", "rewritten", "translated"]
