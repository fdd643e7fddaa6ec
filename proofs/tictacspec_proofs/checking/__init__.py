"""What a theorem is, and how one is checked."""
