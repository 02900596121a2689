"""The game's page, in `static/`, and the data about a puzzle that it plays from.

`kenmodel.web.server` serves the page, and `single_file` writes it out with its puzzles inside.
"""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
