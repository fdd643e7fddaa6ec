"""The cases of each game, and what the kit needs to know to judge and explain them."""

from tictacspec.conformance.suites import qubic, tactic, toe, turn

SUITES = {it.game.name: it for it in (turn.SUITE, tactic.SUITE, qubic.SUITE, toe.SUITE)}
