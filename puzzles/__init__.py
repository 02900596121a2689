"""The puzzles that come with kenmodel."""
