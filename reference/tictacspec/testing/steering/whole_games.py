"""The claims still import this."""

from tictacspec.playtest.steering.whole_games import whole_game

__all__ = ["whole_game"]
