"""Hypothesis state machines that test an engine written in Python against the rules."""

from tictacspec.testing.machines import (
    QubicMachine,
    TictactacticMachine,
    TicTacToeMachine,
    TicTacTurnMachine,
)

__all__ = ["QubicMachine", "TicTacToeMachine", "TicTacTurnMachine", "TictactacticMachine"]
