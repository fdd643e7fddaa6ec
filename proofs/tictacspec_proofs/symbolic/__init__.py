"""Truth values and numbers that depend on unknowns, and the solver. Nothing here knows a game."""
