"""Why a puzzle has no solution, and which single clue would mend it."""
