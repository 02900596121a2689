"""What the user can ask of a picture or a booklet."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from kenmodel.errors import InputError
from kenmodel.files import StrPath

FORMATS = ("svg", "png", "pdf", "html")


class RenderWarning(UserWarning):
    """The file was drawn, but part of it may not be as the user hopes."""


@dataclass(frozen=True)
class RenderOptions:
    """The keywords of `render`, checked."""

    format: str
    show: str = "blank"
    per_page: int = 1
    paper: str = "a4"
    title: str = ""
    name_line: bool = False
    answers: bool | StrPath = False
    timeout: float | None = None
    helps: bool = True

    def __post_init__(self) -> None:
        _check("the format", self.format, FORMATS)
        _check("what to show", self.show, ("blank", "solved", "both"))
        _check("the number of puzzles to a page", self.per_page, (1, 2, 4, 6))
        _check("the paper", self.paper, ("a4", "letter"))
        if self.timeout is not None and not self.timeout >= 0:
            raise InputError(f"the time-out must be 0 seconds or more, not {self.timeout}.")
        for what, asked in [
            ("several puzzles to a page", self.per_page > 1),
            ("a name line", self.name_line),
            ("pages of answers", self.answers),
        ]:
            if asked and self.format != "pdf":
                raise InputError(f"only a PDF has {what}.")
        if self.format == "html" and self.show != "blank":
            raise InputError("a game starts blank. Its player can ask for the solution.")
        if self.format != "html" and not self.helps:
            raise InputError("only a game, in a .html file, has helps to leave out.")
        if self.answers_file is not None and format_of(self.answers_file) != "pdf":
            raise InputError("the answers' file must end in .pdf.", str(self.answers_file))

    @property
    def needs_answers(self) -> bool:
        """A blank drawing is never solved."""
        return self.show != "blank" or bool(self.answers) or self.format == "html"

    @property
    def holds_many(self) -> bool:
        return self.format in ("pdf", "html")

    @property
    def answers_file(self) -> StrPath | None:
        """Where the answers go, if not at the back."""
        return self.answers if self.answers and self.answers is not True else None


def format_of(path: StrPath) -> str | None:
    """The format that a file's name implies."""
    suffix = Path(path).suffix.lower()[1:]
    suffix = "html" if suffix == "htm" else suffix
    return suffix if suffix in FORMATS else None


def _check(what: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        *others, last = map(str, choices)
        raise InputError(f"{what} must be {', '.join(others)} or {last}, not {value!r}.")
