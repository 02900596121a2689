"""Writing puzzles as text."""

from collections.abc import Iterable, Iterator
from itertools import islice

from kenmodel.errors import Unsupported
from kenmodel.files import StrPath, replacing
from kenmodel.formats.reading.text import byte_length
from kenmodel.formats.registry import FORMATS, Format, find_format
from kenmodel.limits import MAX_PUZZLE_BYTES
from kenmodel.puzzle import Puzzle


def dumps(puzzles: Puzzle | Iterable[Puzzle], format: str = "grid") -> str:
    """The text of a puzzle, or of several. Raises Unsupported if the format cannot hold them."""
    return "".join(_texts(puzzles, find_format(format)))


def save(puzzles: Puzzle | Iterable[Puzzle], path: StrPath, format: str = "grid") -> None:
    """Write puzzles to a file as they come. If anything fails, the file stays as it was."""
    texts = _texts(puzzles, find_format(format))
    with replacing(path) as stream:
        for text in texts:
            stream.write(text.encode())


def _texts(puzzles: Puzzle | Iterable[Puzzle], format: Format) -> Iterator[str]:
    if isinstance(puzzles, Puzzle):
        puzzles = [puzzles]
    if not format.many:
        puzzles = list(islice(puzzles, 2))
        if len(puzzles) != 1:
            others = ", ".join(name for name, each in FORMATS.items() if each.many)
            raise Unsupported(
                f"a {format.name} file holds exactly one puzzle. "
                f"Write a file for each, or use one of {others}."
            )
    for index, puzzle in enumerate(puzzles):
        text = (format.separator if index else "") + format.write(puzzle)
        if byte_length(text) > MAX_PUZZLE_BYTES:
            raise Unsupported(
                f"the puzzle's text would be past the limit of {MAX_PUZZLE_BYTES >> 20} MiB."
            )
        yield text
