"""The cases: fixed families for each game, and generated games."""
