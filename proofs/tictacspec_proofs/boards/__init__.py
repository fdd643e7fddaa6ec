"""What the games share: their geometry, and what a position shows."""
