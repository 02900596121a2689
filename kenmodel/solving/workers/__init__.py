"""The one way to run work elsewhere: chunks go to an executor, and results come back in order."""
