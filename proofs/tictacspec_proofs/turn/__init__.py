"""Tic Tac Turn. Its lemmas cover Qubic too, which runs the same code."""
