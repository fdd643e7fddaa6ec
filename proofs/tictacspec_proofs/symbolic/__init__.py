"""Symbolic values, the following of paths, and the solver. Nothing here knows a game."""
