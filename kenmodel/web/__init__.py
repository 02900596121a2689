"""The game: its `page`, and the `server` that answers what the page cannot."""
