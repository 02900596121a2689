"""What can keep a draft from being finished."""

from enum import Enum


class Setback(Enum):
    """The text ends the refusal, if every draft fails."""

    NO_LAYOUT = "the cages would not fit. Allow more operations, cage sizes or single cells."
    AMBIGUOUS = "the clues said too little. Allow ×, smaller cages or more single cells."
    TOO_HARD = "all came out harder. Allow smaller cages or more single cells."
    TOO_EASY = "all came out easier. Try a larger grid, or fewer single cells."
    NEARLY = "the hardest fell one grade short. Try a larger grid, or a lower difficulty."

    @property
    def without_cages(self) -> str:
        """The same for a kind of puzzle that has no cages."""
        if self is Setback.NO_LAYOUT:
            return "its rule found no clue that is true of a grid."
        return f"{self.value.partition('. ')[0]}. Try another size or difficulty."
