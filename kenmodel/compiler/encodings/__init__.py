"""Models as clauses and as linear programs, for solving backends and exported files alike."""
