"""The four games: immutable values and pure functions, with no I/O."""

from tictacspec.games import qubic, tactic, tic_tac_toe, turn
from tictacspec.games.core import Game
from tictacspec.games.errors import InvalidOption, one_of

GAMES = {game.name: game for game in (turn.GAME, tactic.GAME, qubic.GAME, tic_tac_toe.GAME)}


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise InvalidOption(one_of("game", name, GAMES))
    return GAMES[name]
