"""The executable rules of Tic Tac Turn, tictactactic, Qubic and tic-tac-toe."""

from tictacspec import games as _games
from tictacspec.games.core import Outcome, Position, Step
from tictacspec.games.errors import IllegalMove, InvalidOption, MalformedMove, Refusal
from tictacspec.games.tactic.model import Shot

__all__ = [
    "IllegalMove",
    "InvalidOption",
    "MalformedMove",
    "Outcome",
    "Position",
    "Refusal",
    "Shot",
    "Step",
    "explain",
    "new_game",
]
__version__ = "1.0.0"


def new_game(game: str, /, **options: int | str) -> Position:
    """The opening position of a game.

    Args:
        game: `tic-tac-turn`, `tictactactic`, `qubic` or `tic-tac-toe`.
        **options: Set-up options and readings, such as `players=3` or `ending="never"`.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
    """
    return _games.game_named(game).start(options)


def explain(position: Position, move: str | Shot) -> Step:
    """Try a move and say which rules decided it. An illegal move is reported, not raised.

    Raises:
        MalformedMove: It is no move of this game.
    """
    return _games.GAMES[position.game].explain(position, move)
