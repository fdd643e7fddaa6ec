"""A game's record, and its JSON form. [notation.record]"""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from tictacspec.games import game_named
from tictacspec.games.core import Game, Move, Settings, Step
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.records.reading import BadInput
from tictacspec.records.session import Session, is_word

MAX_MOVES = 100_000

Json = dict[str, Any]


@frozen
class Record:
    game: Game
    options: Settings
    moves: tuple[Move, ...]

    def steps(self) -> Iterator[Step]:
        """The opening, then the result of each move."""
        opening = self.game.start(self.options)
        yield Step(opening, self.game.opening_rules)
        if any(map(is_word, self.moves)):
            yield from map(Session(self.game, opening).play, self.moves)
            return
        position = opening
        for move in self.moves:
            yield (step := self.game.explain(position, move))
            position = step.position

    def to_json(self) -> Json:
        moves = [move_to_json(self.game, move) for move in self.moves]
        return {"game": self.game.name, "options": dict(self.options), "moves": moves}

    def to_text(self) -> str:
        headers = {"game": self.game.name, **self.options}
        lines = [f"{name}: {value}" for name, value in headers.items()]
        moves, width = [*map(str, self.moves)], 1 if self.game.notation.one_a_line else 12
        lines += [" ".join(moves[at : at + width]) for at in range(0, len(moves), width)]
        return "\n".join(lines) + "\n"


class BadPart(BadInput):
    """A fault in one part of a JSON record, which `path` leads to."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


def move_to_json(game: Game, move: Move) -> object:
    return move if is_word(move) else game.notation.to_data(move)


def move_from_json(game: Game, data: object) -> Move:
    return data if is_word(data) else game.notation.from_data(data)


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
