"""What a book says, besides what a worksheet does."""

from kenmodel.drawing.pictures.words import SHEET_WORDS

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
    "adding": "7+ means that the cage's digits add up to 7.",
    "subtracting": "2− means that one digit less the other is 2.",
    "multiplying": "12× means that the digits multiply to 12.",
    "dividing": "3÷ means that one digit divided by the other is 3.",
    "single": "A number with no sign is the cell's digit.",
    "repeats": "The digits may stand in any order. One may come twice in a cage, "
    "if not in the same row or column.",
    "unique": "Every puzzle has exactly one solution.",
    "example": "A worked example",
    "example_start": "Rows are counted from the top, and columns from the left. "
    "Each step fills the shaded cell.",
    "example_end": "The rest follows in the same way.",
}
