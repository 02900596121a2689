"""The table of export formats."""

import os
from pathlib import Path

from kenmodel._support.files import StrPath
from kenmodel.compiler.encodings.languages.dimacs import DIMACS
from kenmodel.compiler.encodings.languages.language import Language
from kenmodel.compiler.encodings.languages.lp import LP
from kenmodel.compiler.encodings.languages.minizinc import MINIZINC
from kenmodel.compiler.encodings.languages.mps import FIXED_MPS, MPS
from kenmodel.compiler.encodings.languages.opb import OPB
from kenmodel.compiler.encodings.languages.smtlib import SMTLIB
from kenmodel.compiler.encodings.languages.xcsp3 import XCSP3
from kenmodel.errors import InputError
from kenmodel.exporting.compression import split_compression

_ALL = (DIMACS, MPS, FIXED_MPS, LP, OPB, MINIZINC, SMTLIB, XCSP3)
TARGETS = {each.name: each for each in _ALL}


def find_target(name: str | None, path: StrPath) -> tuple[Language, str]:
    """The format and the compression (`.gz`, `.xz` or none) that are named, or else the file's."""
    bare_path, compression = split_compression(os.fspath(path).lower())
    bare_name, named_compression = split_compression((name or "").lower())
    suffix = f".{bare_name}" if name else Path(bare_path).suffix
    for target in TARGETS.values():
        if bare_name == target.name or suffix in target.suffixes:
            return target, named_compression or compression
    choices = f"Choose from {', '.join(TARGETS)}"
    if name:
        raise InputError(f"there is no export format {name!r}. {choices}.")
    raise InputError(f"the suffix names no export format. {choices}, with --to.", os.fspath(path))
