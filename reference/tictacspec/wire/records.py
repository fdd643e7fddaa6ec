"""A game's record, and its JSON form. [notation.record]"""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from tictacspec.games import game_named
from tictacspec.games.core import Game, Settings, Step
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.games.tactic.model import Shot
from tictacspec.wire.reading import BadInput

MAX_MOVES = 100_000
SHOT_KEYS = ("direction", "travel", "deflected_at", "lands", "displaced")

Move = str | Shot
Json = dict[str, Any]


@frozen
class Record:
    game: Game
    options: Settings
    moves: tuple[Move, ...]

    def steps(self) -> Iterator[Step]:
        """The opening, then the result of each move."""
        step = Step(self.game.start(self.options), self.game.opening_rules)
        yield step
        for move in self.moves:
            step = self.game.explain(step.position, move)
            yield step

    def to_json(self) -> Json:
        moves = [move_to_json(move) for move in self.moves]
        return {"game": self.game.name, "options": dict(self.options), "moves": moves}

    def to_text(self) -> str:
        headers = {"game": self.game.name, **self.options}
        lines = [f"{name}: {value}" for name, value in headers.items()]
        moves, width = [str(move) for move in self.moves], 12 if self.game.moves else 1
        lines += [" ".join(moves[at : at + width]) for at in range(0, len(moves), width)]
        return "\n".join(lines) + "\n"


class BadPart(BadInput):
    """A fault in one part of a JSON record, which `path` leads to."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


def move_to_json(move: Move) -> str | Json:
    if isinstance(move, str):
        return move
    return {
        "direction": move.direction,
        "travel": move.travel,
        "deflected_at": move.deflected_at,
        "lands": move.lands,
        "displaced": dict(move.displaced),
    }


def move_from_json(game: Game, data: object) -> Move:
    if game.moves:
        move: str = game.read_move(data if isinstance(data, str) else quoted(data))
        if move != data:
            raise MalformedMove(f"{quoted(data)} is no move: write {move!r}")
        return move
    if not isinstance(data, dict):
        raise MalformedMove(f"a shot is an object with {', '.join(SHOT_KEYS)}, not {quoted(data)}")
    if missing := [key for key in SHOT_KEYS if key not in data]:
        raise MalformedMove(f"the shot has no {' or '.join(missing)}")
    if not isinstance(data["displaced"], dict):
        raise MalformedMove(f"displaced is an object, not {quoted(data['displaced'])}")
    return Shot(**{key: data[key] for key in SHOT_KEYS})


def record_from_json(data: object, max_moves: int = MAX_MOVES) -> Record:
    if not isinstance(data, dict):
        raise BadPart("a record is an object with game, options and moves")
    for key in ("game", "moves"):
        if key not in data:
            raise BadPart(f"the record has no {key}")
    try:
        game = game_named(data["game"])
    except InvalidOption as error:
        raise BadPart(str(error), "game") from None
    return Record(game, _options(game, data.get("options")), _moves(game, data["moves"], max_moves))


def _options(game: Game, data: object) -> Settings:
    if not isinstance(data, dict | None):
        raise BadPart(f"options is an object, not {quoted(data)}", "options")
    options = {}
    for name, value in (data or {}).items():
        try:
            options[name] = game.option(name).check(value)
        except InvalidOption as error:
            raise BadPart(str(error), "options", name) from None
    return options


def _moves(game: Game, data: object, limit: int) -> tuple[Move, ...]:
    if not isinstance(data, list):
        raise BadPart(f"moves is an array, not {quoted(data)}", "moves")
    if len(data) > limit:
        raise BadPart(f"there are more moves than the limit of {limit:,}", "moves")
    moves = []
    for index, move in enumerate(data):
        try:
            moves.append(move_from_json(game, move))
        except MalformedMove as error:
            raise BadPart(f"move {index + 1}: {error}", "moves", index) from None
    return tuple(moves)
