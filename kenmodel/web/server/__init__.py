"""The game in the browser. `docs/play.md` describes it and its routes.

The page is in `web.page`. What its pack cannot answer it asks of `app.py`, which passes each
question to a function of `jobs.py` in a worker process.
"""
