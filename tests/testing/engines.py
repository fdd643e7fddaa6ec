"""Machines round the naive engines, sound or with faults from the zoo."""

import pytest
from hypothesis import Phase, seed, settings

from tests.naive.adapter import ENGINES, OPTIONS, observe
from tests.naive.words import Player
from tests.zoo.engines import FAULTS, WORD_FAULTS, patched
from tictacspec import testing

MACHINES = {
    "tic-tac-turn": testing.TicTacTurnMachine,
    "tictactactic": testing.TictactacticMachine,
    "qubic": testing.QubicMachine,
    "tic-tac-toe": testing.TicTacToeMachine,
}
FAULTS_IN_REACH = [*FAULTS, *(fault for fault in WORD_FAULTS if fault.rule == "protocol.undo")]


def fault_named(name):
    return next(fault for fault in FAULTS_IN_REACH if fault.name == name)


def naive_machine(game, fault=None, *, all_keys=False):
    """Return a machine that tries every option, and undo, on a naive engine."""
    engine, player = ENGINES[game], Player
    if fault in WORD_FAULTS:
        player = patched(player, fault)
    elif fault:
        engine = patched(engine, fault)

    class Naive(MACHINES[game]):
        options = OPTIONS[game]

        def start(self, options):
            self.player = player(engine, options)

        def play(self, move):
            return not self.player.do(move)

        def undo(self):
            self.player.undo()

        def observe(self):
            return observe(self.player.engine, all_keys=all_keys)

    return Naive


def run(machine, from_seed=0, *, shrink=False, **changes):
    """Run a machine's test case, with its own settings apart from the changes."""
    phases = [Phase.generate, Phase.shrink] if shrink else [Phase.generate]
    case = seed(from_seed)(machine).TestCase
    case.settings = settings(case.settings, database=None, phases=phases, **changes)
    case().runTest()


def report_on(machine, **arguments):
    """Return the report on a machine that must fail."""
    with pytest.raises(AssertionError) as caught:
        run(machine, **arguments)
    return str(caught.value)
