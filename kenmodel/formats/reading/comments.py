"""Comments, which every reader spells alike."""

import re

COMMENT_MARK = "#|//"
"""A pattern. `//` counts only at the start of a word, since web addresses hold it."""


def uncommented(line: str) -> str:
    """What stands before the line's comment."""
    if "//" in line and (mark := re.search(r"(?<!\S)//", line)):
        line = line[: mark.start()]
    return line.partition("#")[0].rstrip()
