"""Writes a problem for another solver, and turns that solver's answer back into a grid."""
