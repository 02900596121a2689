"""Runs work on an executor in chunks, and returns the results in order."""
