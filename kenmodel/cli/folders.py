"""Output as one file a puzzle."""

import re
from collections import Counter
from pathlib import Path

from kenmodel._support.files import reason_for
from kenmodel.errors import InputError
from kenmodel.formats import Format
from kenmodel.formats.overwriting import Inputs


def names_folder(output: str) -> bool:
    """Whether the user plainly means a folder."""
    return output != "-" and (output.endswith(("/", "\\")) or Path(output).is_dir())


def needs_folder(output: str, target: Format, several: bool) -> bool:
    """Whether the output is a folder, by the user's wish or because one file will not do."""
    too_many = several and not target.many
    if too_many and output == "-":
        raise InputError(f"a {target.name} file holds one puzzle. For several, use -o FOLDER.")
    return too_many or names_folder(output)


class Folder:
    """Gives each puzzle a file of its own, named after it, and never one that is being read."""

    def __init__(self, path: str, inputs: Inputs) -> None:
        self._path = Path(path)
        self._taken: set[str] = set()
        self._copies: Counter[str] = Counter()
        self._inputs = inputs
        self._inputs.protect_folder(path)
        try:
            self._path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder: {reason_for(error)}.", path) from None

    def file_for(self, name: str, suffix: str) -> Path:
        """`week.txt#3` becomes `week-3` and the suffix."""
        source, _, position = name.rpartition("#") if re.search(r"#\d+$", name) else (name, "", "")
        stem = re.sub(r"[^\w.-]+", "_", Path(source).stem)[:60].lstrip("-.") or "puzzle"
        stem += f"-{position}" if position else ""
        plain = f"{stem}{suffix}".casefold()
        while True:
            copy = self._copies[plain] = self._copies[plain] + 1
            path = self._path / (f"{stem}_{copy}{suffix}" if copy > 1 else f"{stem}{suffix}")
            if path.name.casefold() not in self._taken and path not in self._inputs:
                self._taken.add(path.name.casefold())
                return path
