"""Makes a book from a TOML file. `docs/book.md` is the manual.

`reading` checks the file against `plan`, `selection` loads or generates its puzzles, `interior`
lays out the pages, and `preflight` checks them against a printer's limits.
"""
