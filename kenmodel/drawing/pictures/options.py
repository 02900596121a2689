"""The options of a picture, a booklet or a game, and their validation."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from kenmodel._support.files import StrPath
from kenmodel.drawing.pictures.paper import Paper, paper_of
from kenmodel.drawing.pictures.words import Words
from kenmodel.errors import InputError

FORMATS = ("svg", "png", "pdf", "html")
MARGINS = "15mm"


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
    margins: str = MARGINS
    gutter: str = "none"
    sheets: int = 1
    words: Words = field(default_factory=Words)

    def __post_init__(self) -> None:
        _check("the format", self.format, FORMATS)
        _check("what to show", self.show, ("blank", "solved", "both"))
        _check("the number of puzzles to a page", self.per_page, (1, 2, 4, 6))
        paper_of(self.paper, self.margins, self.gutter)
        if not (isinstance(self.sheets, int) and self.sheets >= 1):
            raise InputError(f"the number of sheets must be 1 or more, not {self.sheets!r}.")
        if self.timeout is not None and not self.timeout >= 0:
            raise InputError(f"the time-out must be 0 seconds or more, not {self.timeout}.")
        for what, asked in [
            ("several puzzles to a page", self.per_page > 1),
            ("a name line", self.name_line),
            ("pages of answers", self.answers),
            ("margins", (self.margins, self.gutter) != (MARGINS, "none")),
            ("several sheets", self.sheets > 1),
        ]:
            if asked and self.format != "pdf":
                raise InputError(f"only a PDF has {what}.")
        if self.format == "html" and self.show != "blank":
            raise InputError("a game starts blank. Its player can ask for the solution.")
        if self.format == "html" and self.words.are_changed:
            raise InputError("a game's words cannot be replaced.")
        if self.format != "html" and not self.helps:
            raise InputError("only a game, in a .html file, has helps to leave out.")
        if self.answers_file is not None and format_of(self.answers_file) != "pdf":
            raise InputError("the answers' file must end in .pdf.", str(self.answers_file))

    @property
    def page(self) -> Paper:
        return paper_of(self.paper, self.margins, self.gutter)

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
