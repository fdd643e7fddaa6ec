"""Positions as the protocol shows them. [protocol.observation] [protocol.board]"""

from collections.abc import Iterable, Iterator

from tictacspec.games.core import Game, Step
from tictacspec.records.record import Json
from tictacspec.records.session import WordStep


def observe(game: Game, steps: Iterable[Step], legal: bool = True) -> Iterator[Json]:
    """An observation for each step, with every key that the game has."""
    has_score, has_hand = "score" in game.keys, "hand" in game.keys
    has_legal = legal and "legal" in game.keys
    last_board = None
    for step in steps:
        position = step.position
        seen: Json
        if position.outcome is None:
            seen = {"board": position.board, "status": "playing", "to_move": position.to_move}
        elif winner := position.outcome.winner:
            seen = {"board": position.board, "status": "won", "winner": winner}
        else:
            seen = {"board": position.board, "status": "drawn"}
        if step.refusals:
            seen.update(refused=True, reason=step.refusals[0].reason)
        if has_score:
            seen["score"] = list(position.score)
        if has_hand:
            seen["hand"] = list(position.hand)
        if has_legal:
            seen["legal"] = position.legal_moves()
        last_board = step.latest_board if type(step) is WordStep else step.last_board or last_board
        if last_board:
            seen["last_board"] = last_board
        yield seen
