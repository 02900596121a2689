"""Identifies this kenmodel's source, so that work never runs on a worker with other code."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import kenmodel
from kenmodel.errors import Unsupported


@cache
def build_id() -> str:
    """The version, and a digest of the Python source."""
    digest, root = sha256(), Path(kenmodel.__file__).parent
    sources = {*root.rglob("*.py"), *(root / "backends").rglob("*.py")}  # A link, in a checkout.
    for path in sorted(sources, key=lambda path: path.relative_to(root).parts):
        if path.parent != root / "puzzles":
            digest.update(path.read_text("utf-8").encode())
    return f"{kenmodel.__version__} ({digest.hexdigest()[:8]})"


def check_build_id(ours: str, theirs: str | None) -> None:
    if ours != theirs:
        found = f"kenmodel {theirs}" if theirs else "no kenmodel, or an older one"
        raise Unsupported(
            f"a worker has {found}, but the work is from kenmodel {ours}. "
            "Install the same one on the scheduler and on every worker."
        )
