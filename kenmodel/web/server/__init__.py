"""The game's HTTP server. `docs/play.md` lists its routes.

`app` passes each request to `workers`, which runs one of the functions of `jobs` in a worker
process.
"""
