"""OpenSpiel's tic-tac-toe under a state machine, with a rule and an invariant of its own."""

from typing import Any

import pyspiel
from hypothesis.stateful import invariant, rule

from tictacspec.testing import TicTacToeMachine

TIC_TAC_TOE = pyspiel.load_game("tic_tac_toe")
INDENTS = [column + row for row in "123" for column in "abc"]


class OpenSpiel(TicTacToeMachine):
    state: Any

    @rule()
    def save_and_load(self) -> None:
        self.state = TIC_TAC_TOE.deserialize_state(self.state.serialize())

    @invariant()
    def the_returns_add_up_to_zero(self) -> None:
        assert sum(self.state.returns()) == 0

    def start(self, options: dict[str, Any]) -> None:
        self.state = TIC_TAC_TOE.new_initial_state()

    def play(self, move: str) -> bool:
        try:
            self.state.apply_action(INDENTS.index(move))
        except pyspiel.SpielError:
            return False
        return True

    def undo(self) -> None:
        last = self.state.full_history()[-1]
        self.state.undo_action(last.player, last.action)

    def observe(self) -> dict[str, Any]:
        board = str(self.state).replace("\n", "").replace("x", "1").replace("o", "2")
        seen = {"board": board, "legal": [INDENTS[action] for action in self.state.legal_actions()]}
        if not self.state.is_terminal():
            return {**seen, "status": "playing", "to_move": self.state.current_player() + 1}
        if 1 in self.state.returns():
            return {**seen, "status": "won", "winner": self.state.returns().index(1) + 1}
        return {**seen, "status": "drawn"}


TestOpenSpiel = OpenSpiel.TestCase
