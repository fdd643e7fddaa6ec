"""Starting from a position written with an observation's keys, as spec/positions.md says."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import zip_longest
from operator import and_
from typing import Any

from attrs import evolve, frozen

from tictacspec.games.core import Game, Position, Settings, caption
from tictacspec.games.errors import one_of, quoted
from tictacspec.games.places import Grid, Places

# An observation may hold these too, but they say nothing that a position needs.
_UNUSED = ("refused", "reason", "legal", "last_board", "key", "choice")


class InvalidPosition(ValueError):
    """The position is ill-formed, incomplete, or against the rules. The message says which."""


@frozen
class Start:
    """These are the keys of a position, each well-formed, but not yet checked against the rules."""

    grid: Grid
    pieces: tuple[Places, ...]  # for each player
    status: str | None = None
    winner: int | None = None
    to_move: int | None = None
    hand: tuple[int, ...] | None = None
    score: tuple[int, ...] | None = None
    starter: int | None = None
    rotations: int | None = None
    last_rotation: str | None = None

    @property
    def counts(self) -> list[int]:
        return [len(own) for own in self.pieces]

    @property
    def lines(self) -> list[Places]:
        return [line for own in self.pieces for line in self.grid.completed_lines(own)]

    @property
    def owners(self) -> list[int]:
        """These are the players who have a line."""
        numbered = enumerate(self.pieces, 1)
        return [player for player, own in numbered if self.grid.completed_lines(own)]

    @property
    def on_every_line(self) -> Places:
        """In any of these places, one last piece could have completed all the lines."""
        return reduce(and_, self.lines, Places.union(self.pieces))

    def mover(self) -> int:
        if self.to_move is None:
            raise InvalidPosition(
                "the position needs to_move: the board can't tell whose turn it is"
            )
        return self.to_move


def demand(holds: object, reason: str, rule: str) -> None:
    """Refuse the position, for this reason, unless the condition holds."""
    if not holds:
        raise InvalidPosition(f"the position can't arise: {reason} [{rule}]")


def position_from(
    game: Game,
    settings: Settings,
    keys: Mapping[str, object],
    result: Mapping[str, Any] | None = None,
) -> Position:
    """Return the position that the keys describe.

    `result` may say how the game ended where the board can't. The caller must check it.
    """
    opening = game.start(settings)
    start = _read(game, len(opening.hand), keys)
    ending = {key: value for key, value in (result or {}).items() if key in ("status", "winner")}
    position = game.resume(opening, evolve(start, **ending))
    winner = position.outcome and position.outcome.winner
    status = "won" if winner else "drawn" if position.outcome else "playing"
    for key, stated, true in (("status", start.status, status), ("winner", start.winner, winner)):
        if stated not in (None, true):
            raise InvalidPosition(f"{key} is {stated}, but the position is: {caption(position)}")
    return position


def _read(game: Game, players: int, keys: Mapping[str, object]) -> Start:
    if not isinstance(keys, Mapping):
        raise InvalidPosition(f"a position is a mapping with a board, not {quoted(keys)}")
    given = {key: value for key, value in keys.items() if value is not None and key not in _UNUSED}
    shown = sorted(game.keys.difference(_UNUSED))
    known = ["board", "status", "winner", "to_move", *shown, *game.hidden_keys]
    for key in given:
        if key not in known:
            raise InvalidPosition(one_of(f"key of a position of {game.name}", key, known))
    pieces = _pieces(game.grid, players, given.pop("board", None))
    values = {key: _value(key, value, players) for key, value in given.items()}
    return Start(game.grid, pieces, **values)


def _pieces(grid: Grid, players: int, board: object) -> tuple[Places, ...]:
    digits, size = "1234"[:players], len(grid.places)
    if not isinstance(board, str):
        raise InvalidPosition(f"the position needs a board: a string of {size} characters")
    if len(board) != size:
        raise InvalidPosition(f"the board needs {size} places, and has {len(board)}")
    for place, piece in zip(grid.names, board, strict=True):
        if piece not in f".{digits}":
            expected = f"write '.' or a player from 1 to {players}"
            raise InvalidPosition(f"the board has {quoted(piece)} at {place}: {expected}")
    return tuple(grid.pieces(board, player) for player in range(1, players + 1))


def _value(key: str, value: object, players: int) -> Any:
    if key in ("hand", "score"):
        if isinstance(value, list | tuple) and len(value) == players and all(map(_is_count, value)):
            return tuple(value)
        expected = f"a count for each of the {players} players"
    elif key == "status":
        if value in ("playing", "won", "drawn"):
            return value
        expected = "playing, won or drawn"
    elif key == "rotations":
        if _is_count(value):
            return value
        expected = "a count"
    elif key == "last_rotation":
        if isinstance(value, str):
            return value
        expected = "a rotation such as 3cw"
    else:
        if _is_count(value) and value in range(1, players + 1):
            return value
        expected = f"a player from 1 to {players}"
    raise InvalidPosition(f"{key} is {expected}, not {quoted(value)}")


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def by_placing(opening: Position, start: Start, *, turns: str, end: str) -> Position:
    """Reach a position of a classic by playing its pieces in turn.

    `turns` and `end` are the ids of the game's rules on taking turns and on moves after the end.
    """
    first, second = start.counts
    reason = f"the players move in turn, but player 1 has {first} pieces and player 2 has {second}"
    demand(first - second in (0, 1), reason, turns)
    last_mover = 1 if first > second else 2
    for owner in start.owners:
        demand(owner == last_mover, f"play went on after player {owner} had a line", end)
    winning = start.on_every_line
    demand(winning or not start.lines, "no one move makes all the lines on the board", end)

    def winning_last(own: Places) -> Sequence[str]:
        return (own - winning).names + (own & winning).names

    position = opening
    for pair in zip_longest(*map(winning_last, start.pieces)):
        for move in filter(None, pair):
            position = position.play(move)
    if not position.outcome:
        reason = f"by the count of pieces, player {position.to_move} is to move"
        demand(start.to_move in (None, position.to_move), reason, turns)
    return position
