"""Tic Tac Turn under every option, with illegal moves mixed in."""

from tests.games.lockstep import Lockstep, run
from tests.naive.cube import LINES, OPTIONS
from tictacspec.testing import TicTacTurnMachine


class TurnMachine(Lockstep, TicTacTurnMachine):
    game = "tic-tac-turn"
    options = OPTIONS

    def line_owners(self):
        board = self.position.board
        full = (board[a] for a, b, c, d in LINES if board[a] == board[b] == board[c] == board[d])
        return {int(mark) for mark in full if mark != "."}

    def check_position(self):
        position = self.position
        for player, tray in enumerate(position.hand, 1):
            assert tray >= 0
            assert tray + position.board.count(str(player)) == 16, "pegs are conserved"
        if not position.outcome:
            assert not self.line_owners(), "no live position holds a line"
            assert position.legal_moves(), "a live position has a move"

    def check_accepted(self, before, step):
        after = step.position
        if not before.hand[before.to_move - 1]:
            self.reached["a move with an empty tray"] += 1
        if outcome := after.outcome:
            owners = self.line_owners()
            assert outcome.winner in owners or outcome.winner is None
            assert (outcome.reason == "simultaneous") == (len(owners) > 1)
            assert bool(outcome.lines) == bool(owners)
            self.reached[f"{'won' if outcome.winner else 'drawn'}: {outcome.reason}"] += 1
            self.reached[f"an end for {self.options['players']}"] += 1
            if outcome.winner not in (None, before.to_move):
                self.reached["won by another's move"] += 1


def test_the_machine_keeps_every_invariant_and_gets_everywhere():
    goals = {
        *("occupied", "no-pegs", "fixed-level", "take-back", "game-over"),
        *("won: line", "won: simultaneous", "won by another's move"),
        *("drawn: simultaneous", "drawn: 24-rotations", "drawn: last-peg"),
        *("an end for 2", "an end for 3", "an end for 4"),
        "a move with an empty tray",
    }
    assert run(TurnMachine, goals) == goals
