"""A game's record, and its JSON form. [notation.record]"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import field, frozen

from tictacspec.games import game_named
from tictacspec.games.core import Game, Move, Position, Settings, Step, dashed
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.games.from_position import position_from
from tictacspec.records.decode import BadInput
from tictacspec.records.results import Result
from tictacspec.records.session import Session, is_word

MAX_MOVES = 100_000

Json = dict[str, Any]


@frozen
class Skipped:
    """A line or a key of a file that is no part of the record."""

    place: str
    text: str

    def __str__(self) -> str:
        return f"skipped {self.place}: {self.text!r}"


@frozen
class Record:
    game: Game
    options: Settings
    moves: tuple[Move, ...]
    start: Mapping[str, Any] | None = None  # an observation's keys, if not the usual opening
    result: Result | None = None  # as stated, and not yet checked
    skipped: tuple[Skipped, ...] = field(default=(), eq=False)

    def opening(self) -> Position:
        """Return the position before the moves, or raise `InvalidPosition`."""
        if self.start is None:
            return self.game.start(self.options)
        result = None if self.moves else self.result
        return position_from(self.game, self.options, self.start, result)

    def steps(self) -> Iterator[Step]:
        """Yield the opening, then the result of each move."""
        session = Session(self.game, self.opening())
        yield Step(session.position, ()) if self.start else session.steps[0]
        for move in self.moves:
            session.play(move)
            yield session.steps[-1]

    def to_json(self) -> Json:
        moves = [move_to_json(self.game, move) for move in self.moves]
        data = {"game": self.game.name, "options": dict(self.options), **(self.start or {})}
        return data | {"moves": moves} | ({"result": dict(self.result)} if self.result else {})

    def to_text(self) -> str:
        headers = {"game": self.game.name, **self.options, **(self.start or {})}
        lines = [_header(name, value) for name, value in headers.items()]
        moves, width = [*map(str, self.moves)], 1 if self.game.notation.one_a_line else 12
        lines += [" ".join(moves[at : at + width]) for at in range(0, len(moves), width)]
        for key, value in (self.result or {}).items():
            lines.append(_header("winner" if key == "winner" else "result", value))
        return "\n".join(lines) + "\n"


def _header(name: str, value: object) -> str:
    return f"{name}: {dashed(value) if isinstance(value, list) else value}"


def move_to_json(game: Game, move: Move) -> object:
    return move if is_word(move) else game.notation.to_data(move)


def move_from_json(game: Game, data: object) -> Move:
    return data if is_word(data) else game.notation.from_data(data)


def record_from_json(data: object, max_moves: int = MAX_MOVES) -> Record:
    """Read a request's game, options and moves, which must be exact. Other keys are ignored."""
    if not isinstance(data, dict):
        raise BadInput("a record is an object with game, options and moves")
    for key in ("game", "moves"):
        if key not in data:
            raise BadInput(f"the record has no {key}")
    if not isinstance(given := data.get("options"), dict | None):
        raise BadInput(f"options is an object, not {quoted(given)}")
    try:
        game = game_named(data["game"])
        options = game.check(given or {})
    except InvalidOption as error:
        raise BadInput(str(error)) from None
    return Record(game, options, moves_from_json(game, data["moves"], max_moves))


def moves_from_json(
    game: Game, data: object, limit: int = MAX_MOVES, tidy: Callable[[object], object] | None = None
) -> tuple[Move, ...]:
    if not isinstance(data, list):
        raise BadInput(f"moves is an array, not {quoted(data)}")
    if len(data) > limit:
        raise BadInput(f"there are more moves than the limit of {limit:,}")
    moves = []
    for number, move in enumerate(map(tidy, data) if tidy else data, 1):
        try:
            moves.append(move_from_json(game, move))
        except MalformedMove as error:
            raise BadInput(f"move {number}: {error}") from None
    return tuple(moves)
