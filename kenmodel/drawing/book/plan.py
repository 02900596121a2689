"""The schema of a book's TOML file."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from kenmodel.drawing.pictures.options import MARGINS
from kenmodel.drawing.pictures.paper import Paper, gutter_size, margin_sizes, paper_of, paper_size
from kenmodel.drawing.pictures.words import SHEET_WORDS
from kenmodel.errors import InputError

MOST_PUZZLES = 5000
_OTHER_KINDS = ("killer", "twins", "sudoku", "futoshiki", "skyscrapers", "kropki")
BOOK_WORDS = SHEET_WORDS | {
    "caption": "Puzzle {number} {title}",
    "answer_page": "Answer on page {page}",
    "answer_caption": "{number}",
    "puzzle_page": "p. {page}",
    "left_head": "{title}",
    "right_head": "{section}",
    "section": "{size} {grade} {kind}",
    "section_puzzles": "Puzzles {first} to {last}",
    "copyright": "Copyright © {year} {author}",
    "rights": "All rights reserved.",
    "publisher": "Published by {publisher}",
    "isbn": "ISBN {isbn}",
    "imprint": "",
    "contents": "Contents",
    "how_to_play": "How to play",
    "introduction": "",
    "kind_kenken": "KenKen",
    **{f"kind_{name}": name.capitalize() for name in _OTHER_KINDS},
    "latin_square": "Latin square",
    "adding": "7+ means that the cage's digits add up to 7.",
    "subtracting": "2− means that one digit less the other is 2.",
    "multiplying": "12× means that the digits multiply to 12.",
    "dividing": "3÷ means that one digit divided by the other is 3.",
    "single": "A number with no sign is the cell's digit.",
    "repeats": "The digits may stand in any order. One may come twice in a cage, "
    "if not in the same row or column.",
    "further_rules": "Any further rules are stated with the puzzles.",
    "unique": "Every puzzle has exactly one solution.",
    "example": "A worked example",
    "example_lacks": "This example leaves out {kind}.",
    "example_start": "Rows are counted from the top, and columns from the left. "
    "Each step fills the shaded cell.",
    "example_end": "The rest follows in the same way.",
}
"""The keys of `[words]`, and their usual texts."""

_BOOK_PAGE, _SHEET_PAGE = ("6x9in", "0.5in", "auto"), ("a4", MARGINS, "none")


def _checked_by(check: Callable[[str], object]) -> AfterValidator:
    def checked(text: str) -> str:
        check(text)
        return text

    return AfterValidator(checked)


def _file_name(name: str) -> str:
    if "\0" in name:
        raise InputError("a file's name cannot hold a NUL character.")
    return name


def _as_text(value: object) -> object:
    """Take a number or a list as text, so that `1984` and `[4, 6]` need no quotes."""
    listed = value if isinstance(value, list) else [value]
    if all(type(each) in (str, int, float) for each in listed):
        return ", ".join(map(str, listed))
    return value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_answers(value: object) -> object:
    return ("digits" if value else "none") if isinstance(value, bool) else value


Text = Annotated[str, BeforeValidator(_as_text), Field(max_length=20_000)]
FileName = Annotated[str, AfterValidator(_file_name)]
Count = Annotated[int, Field(ge=1, le=MOST_PUZZLES)]
PerPage = Literal[1, 2, 4, 6]
Front = Literal["title", "copyright", "contents", "how-to-play"]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Section(_Table):
    """Puzzles from files, or else generated: `count` of each kind, size and grade."""

    title: Text | None = None
    text: Text = ""
    per_page: PerPage | None = None
    count: Count | None = None
    sources: Annotated[list[FileName], BeforeValidator(_as_list)] = Field([], alias="from")
    kind: Text = "kenken"
    size: Text = ""
    grade: Text = Field("", validation_alias=AliasChoices("grade", "difficulty"))
    min_cage: int = 1
    max_cage: int | None = None
    max_product: int | None = None
    singles: float | None = None
    symmetric: bool = False
    operations: Text = "+-x/"
    beyond_pairs: bool = False
    hidden: bool = False
    digits: Text = ""
    boxes: Text = ""
    all_clues: bool | None = None

    @property
    def options(self) -> dict[str, object]:
        """The generator's further options, where they are not the usual ones."""
        others = {"title", "text", "per_page", "count", "sources", "kind", "size", "grade"}
        return self.model_dump(exclude=others, exclude_defaults=True)


class Plan(_Table):
    """A book, or with `sheets` a class set."""

    title: Text = ""
    subtitle: Text = ""
    author: Text = ""
    publisher: Text = ""
    year: Text = ""
    isbn: Text = ""
    seed: int = 1
    saved: FileName = ""
    paper: Annotated[Text, _checked_by(paper_size)] = ""
    margins: Annotated[Text, _checked_by(margin_sizes)] = ""
    gutter: Annotated[Text, _checked_by(gutter_size)] = ""
    per_page: PerPage | None = None
    front: Annotated[list[Front], BeforeValidator(_as_list)] = Field(
        ["title", "copyright", "contents", "how-to-play"]
    )
    example: bool = True
    dividers: bool = True
    answers: Annotated[Literal["digits", "clues", "none"], BeforeValidator(_as_answers)] = "digits"
    sheets: Count | None = None
    sections: list[Section] = Field([], alias="section", max_length=MOST_PUZZLES)
    words: dict[str, Text] = Field({})

    @property
    def page_words(self) -> list[str]:
        """The paper, the margins and the gutter."""
        asked = self.paper, self.margins, self.gutter
        usual = _SHEET_PAGE if self.sheets else _BOOK_PAGE
        return [own or ours for own, ours in zip(asked, usual, strict=True)]

    @property
    def page(self) -> Paper:
        return paper_of(*self.page_words)

    @property
    def has_example(self) -> bool:
        return self.example and "how-to-play" in self.front and not self.sheets
