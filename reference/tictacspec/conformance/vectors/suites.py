"""The suite of each game, by the game's name."""

from tictacspec.conformance.vectors import qubic, tactic, toe, turn

SUITES = {suite.game.name: suite for suite in (turn.SUITE, tactic.SUITE, qubic.SUITE, toe.SUITE)}
