"""The example engine under a state machine. In this folder: `python -m pytest test_engine.py`."""

from typing import Any, ClassVar

import engine

from tictacspec.testing import TicTacTurnMachine


class MyEngine(TicTacTurnMachine):
    options: ClassVar = {"players": [2, 3, 4]}

    def start(self, options: dict[str, Any]) -> None:
        self.game = engine.Game(options["players"])

    def play(self, move: str) -> bool:
        level = int(move[0]) - 1
        if move.endswith("cw"):
            return self.game.rotate(level, clockwise=move[1:] == "cw")
        return self.game.place((level, int(move[2]) - 1, "abcd".index(move[1])))

    def undo(self) -> None:
        self.game.undo()

    def observe(self) -> dict[str, Any]:
        owners = {hole: str(seat) for seat, pegs in enumerate(self.game.pegs, 1) for hole in pegs}
        board = "".join(owners.get(hole, ".") for hole in engine.HOLES)
        if self.game.winner is None:
            return {"board": board, "status": "playing", "to_move": self.game.turn + 1}
        return {"board": board, "status": "won", "winner": self.game.winner + 1}


TestMyEngine = MyEngine.TestCase
