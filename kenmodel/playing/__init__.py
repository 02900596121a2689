"""The game in the browser. `docs/play.md` describes it and its routes.

The page, in `static/`, judges nothing itself. It asks `app.py`, which passes each question to a
function of `jobs.py` in a worker process.
"""
