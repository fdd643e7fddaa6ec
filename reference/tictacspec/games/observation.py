"""A position as plain data, with the keys of the protocol's observation."""

from typing import Any

from tictacspec.games.core import Game, Step


def observation(game: Game, step: Step, legal: bool = True) -> dict[str, Any]:
    """Return what can be seen after a step. The legal moves may be left out, to save time."""
    position = step.position
    seen: dict[str, Any]
    if position.outcome is None:
        seen = {"board": position.board, "status": "playing", "to_move": position.to_move}
    elif position.outcome.winner:
        seen = {"board": position.board, "status": "won", "winner": position.outcome.winner}
    else:
        seen = {"board": position.board, "status": "drawn"}
    if step.refusals:
        seen.update(refused=True, reason=step.refusals[0].reason)
    if "score" in game.keys:
        seen["score"] = list(position.score)
    if "hand" in game.keys:
        seen["hand"] = list(position.hand)
    if legal and "legal" in game.keys:
        seen["legal"] = position.legal_moves()
    return seen
