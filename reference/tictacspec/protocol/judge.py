"""The request `judge`: who has a line on each board. [protocol.judge]"""

import re

from attrs import frozen

from tictacspec.games import game_named
from tictacspec.games.core import Game
from tictacspec.games.errors import InvalidOption, quoted
from tictacspec.games.places import Grid
from tictacspec.protocol.play import MAX_PLAY_MOVES
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Json

_MOST_BOARDS = MAX_PLAY_MOVES + 1


def line_owners(grid: Grid, board: str) -> list[int]:
    """Return the players who have a line on a board that is written as the protocol's string."""
    present = [player for player in (1, 2, 3, 4) if str(player) in board]
    return [player for player in present if grid.completed_lines(grid.pieces(board, player))]


@frozen
class Judge:
    game: Game
    boards: tuple[str, ...]

    @classmethod
    def from_json(cls, request: Json) -> "Judge":
        try:
            game, boards = game_named(request.get("game")), request.get("boards")
        except InvalidOption as error:
            raise BadInput(str(error)) from None
        if not isinstance(boards, list) or len(boards) > _MOST_BOARDS:
            raise BadInput(f"boards is an array of up to {_MOST_BOARDS:,}, not {quoted(boards)}")
        size = len(game.grid.names)
        for index, board in enumerate(boards):
            if not isinstance(board, str) or not re.fullmatch(f"[.1-4]{{{size}}}", board):
                form = f"{size} characters, each . or a player's digit"
                raise BadInput(f"boards[{index}] is {quoted(board)}, not {form}")
        return cls(game, tuple(boards))

    def answer(self) -> Json:
        owners = [line_owners(self.game.grid, board) for board in self.boards]
        for index, players in enumerate(owners):
            if len(players) > 1:
                raise BadInput(f"on boards[{index}], more than one player has a line")
        return {"winners": [players[0] if players else None for players in owners]}
