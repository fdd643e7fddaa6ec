"""Plans that steer a game toward positions that random moves rarely reach.

A plan is a generator of legal moves. Whoever follows it plays each move before asking for the
next, and stops when the game ends. A plan only aims: an earlier piece may be in its way, and then
it gives up or arrives somewhere else. No check relies on a plan's success.
"""

from collections.abc import Callable, Iterator
from random import Random

from tictacspec.games.core import Move
from tictacspec.records.session import Session

Plan = Callable[[Session, Random], Iterator[Move]]


def follow(plan: Plan, game: Session, random: Random) -> Iterator[Move]:
    """Yield the moves of a plan until it is done or the game is over."""
    moves = plan(game, random)
    while not game.position.outcome and (move := next(moves, None)) is not None:
        yield move
