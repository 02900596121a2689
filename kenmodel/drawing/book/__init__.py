"""A whole book from one file: its plan is read, stocked with puzzles, and laid out."""
