"""The solvers. Each takes a Model and never sees a puzzle."""
