"""Writing puzzles and models as text."""

from collections.abc import Iterable, Iterator
from itertools import islice

from kenmodel._support.files import StrPath, replacing
from kenmodel._support.limits import MAX_MODEL_BYTES, MAX_PUZZLE_BYTES
from kenmodel.errors import Unsupported
from kenmodel.formats.reading.text import byte_length
from kenmodel.formats.registry import FORMATS, Format, find_format
from kenmodel.model import Model
from kenmodel.puzzle import Puzzle

Problems = Puzzle | Model | Iterable[Puzzle | Model]


def dumps(puzzles: Problems, format: str = "grid") -> str:
    """The text of puzzles or models. Raises Unsupported if the format cannot hold them."""
    return "".join(_texts(puzzles, find_format(format)))


def save(puzzles: Problems, path: StrPath, format: str = "grid") -> None:
    """Write puzzles or models as they come. If anything fails, the file stays as it was."""
    texts = _texts(puzzles, find_format(format))
    with replacing(path) as stream:
        for text in texts:
            stream.write(text.encode())


def _texts(puzzles: Problems, format: Format) -> Iterator[str]:
    if isinstance(puzzles, Puzzle | Model):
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
        if isinstance(puzzle, Model):
            yield _model_text(puzzle, format)
            continue
        text = (format.separator if index else "") + format.write(puzzle)
        if byte_length(text) > MAX_PUZZLE_BYTES:
            raise Unsupported(
                f"the puzzle's text would be past the limit of {MAX_PUZZLE_BYTES >> 20} MiB."
            )
        yield text


def _model_text(model: Model, format: Format) -> str:
    from kenmodel.formats.json.models import model_text

    if format.name != "json":
        raise Unsupported(f"{format.name} holds only puzzles. A model is saved as json.")
    if len(text := model_text(model)) > MAX_MODEL_BYTES:
        raise Unsupported(
            f"the model's text would be past the limit of {MAX_MODEL_BYTES >> 20} MiB."
        )
    return text
