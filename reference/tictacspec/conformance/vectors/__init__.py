"""The cases of each game: scripts that build them, and a store of those already built."""
