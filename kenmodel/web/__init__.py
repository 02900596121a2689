"""The browser game: its `page`, and the `server` that does what the page cannot do alone."""
