"""Positions as the protocol shows them. [protocol.observation] [protocol.board]"""

from collections.abc import Iterable, Iterator

from tictacspec.games.core import Game, Step
from tictacspec.games.observation import observation
from tictacspec.records.record import Json
from tictacspec.records.session import WordStep


def observe(game: Game, steps: Iterable[Step], legal: bool = True) -> Iterator[Json]:
    """Yield an observation for each step, with every key that the game has."""
    last_board = None
    for step in steps:
        seen = observation(game, step, legal)
        last_board = step.latest_board if type(step) is WordStep else step.last_board or last_board
        if last_board:
            seen["last_board"] = last_board
        yield seen
