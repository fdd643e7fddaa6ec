"""Qubic and tic-tac-toe."""
