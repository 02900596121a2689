"""A puzzle's `scene`, and its painters: the `terminal`, `pictures` and a `book`."""
