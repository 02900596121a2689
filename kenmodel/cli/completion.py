"""What the shell offers on Tab. typer keeps those that start with the word so far."""

# ruff: noqa: PTH112, PTH207

import os

from kenmodel.formats import FORMATS, bundled


def puzzles(incomplete: str) -> list[str]:
    """Bundled names. Offering any stops the shell from offering files, so those are added."""
    from glob import escape, glob

    names = [name for name in bundled() if name.startswith(incomplete)]
    paths = sorted(glob(f"{escape(incomplete)}*")) if names else []
    return names + [path + os.sep * os.path.isdir(path) for path in paths]


def backends() -> list[str]:
    from kenmodel.backends.registry import listings

    return ["auto", *listings()]


def formats() -> list[str]:
    return list(FORMATS)


def exports() -> list[str]:
    from kenmodel.exporting.targets import TARGETS

    return list(TARGETS)


def difficulties() -> list[str]:
    from kenmodel.explaining import DIFFICULTIES

    return list(DIFFICULTIES)


def kinds() -> list[str]:
    from kenmodel.generating import kinds

    return list(kinds.kinds())
