"""Whether a puzzle is sound; if it has no solution, why, and which single clue would mend it."""
