"""The public names of the package."""

from collections.abc import Mapping
from typing import Any

from tictacspec import games
from tictacspec.games.core import Outcome, Position, Step
from tictacspec.games.errors import IllegalMove, InvalidOption, MalformedMove, Refusal
from tictacspec.games.from_position import InvalidPosition, position_from
from tictacspec.games.observation import observation
from tictacspec.games.tactic.model import Shot

__all__ = [
    "IllegalMove",
    "InvalidOption",
    "InvalidPosition",
    "MalformedMove",
    "Outcome",
    "Position",
    "Refusal",
    "Shot",
    "Step",
    "explain",
    "lines",
    "new_game",
    "new_position",
    "observe",
]


def new_game(game: str, /, **options: int | str) -> Position:
    """Return the opening position of a game.

    Args:
        game: `tic-tac-turn`, `tictactactic`, `qubic` or `tic-tac-toe`.
        **options: Set-up options and readings, such as `players=3` or `ending="never"`.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
    """
    return games.game_named(game).start(options)


def new_position(game: str, keys: Mapping[str, object], /, **options: int | str) -> Position:
    """Return a position to play on from, written with an observation's keys.

    Args:
        game: As for `new_game`.
        keys: The `board`, and whatever else the game needs, such as `to_move` or `score`. The
            spec's page on positions lists them, and `observe` gives them all.
        **options: As for `new_game`.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
        InvalidPosition: A key is missing or ill-formed, or the position is against the rules.
    """
    return position_from(games.game_named(game), options, keys)


def explain(position: Position, move: str | Shot | Mapping[str, Any]) -> Step:
    """Try a move and say which rules decided it. An illegal move is reported, not raised.

    A move is text. In tictactactic it may also be a `Shot`, or a dictionary as in the protocol.

    Raises:
        MalformedMove: It is no move of this game.
    """
    return games.GAMES[position.game].explain(position, move)


def lines(game: str) -> tuple[tuple[str, ...], ...]:
    """Return the lines that win a game, or a round of tictactactic, as the names of their places.

    Raises:
        InvalidOption: The game is unknown.
    """
    return tuple(line.names for line in games.game_named(game).grid.lines)


def observe(position: Position) -> dict[str, Any]:
    """Return a position as plain data, from which `new_position` makes the same position again.

    It is the protocol's observation, with `hand` in Tic Tac Turn and tictactactic, and `legal` in
    all games but tictactactic. It also has what an observation doesn't show: `rotations` and any
    `last_rotation` in Tic Tac Turn, and `starter` in tictactactic. The options are not in it. A
    finished game comes back with its winner and score, but may not be equal.
    """
    game = games.GAMES[position.game]
    return observation(game, Step(position, ())) | game.hidden_values(position)
