"""tictactactic."""
