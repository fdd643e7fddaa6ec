"""The request `hello`: what an engine says that it can do. [protocol.hello]"""

from collections.abc import Mapping

from attrs import frozen

from tictacspec import __version__
from tictacspec.games import GAMES, game_named
from tictacspec.games.core import Game, Value
from tictacspec.games.errors import InvalidOption, one_of, quoted
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Json

PROTOCOL = 1
CAPABILITIES = ("play", "undo", "copy", "save", "reset", "think", "judge")

_REFUSES = ("all", "in-play", "none")
_FOULS = ("judged", "told")
_NAME_LENGTH = 200


@frozen
class Offer:
    options: Mapping[str, tuple[Value, ...]]
    refuses: str
    can: frozenset[str]
    is_told_fouls: bool = False


@frozen
class Engine:
    name: str
    version: str | None
    games: Mapping[str, Offer]

    def __str__(self) -> str:
        return " ".join(f"{self.name} {self.version or ''}".split())


@frozen
class Hello:
    def to_json(self) -> Json:
        return {"type": "hello", "protocol": PROTOCOL}

    @classmethod
    def from_json(cls, request: Json) -> "Hello":
        protocol = request.get("protocol")
        if type(protocol) is not int or protocol != PROTOCOL:
            raise BadInput(f"this is protocol {PROTOCOL}, not {quoted(protocol)}")
        return cls()

    def answer(self) -> Json:
        games: Json = {name: {"can": list(CAPABILITIES)} for name in GAMES}
        for name, game in GAMES.items():
            if game.options:
                games[name]["options"] = {key: [*own.values] for key, own in game.options.items()}
        return {"protocol": PROTOCOL, "name": "tictacspec", "version": __version__, "games": games}

    def read(self, reply: Json) -> Engine:
        protocol, name, version, games = map(reply.get, ("protocol", "name", "version", "games"))
        if type(protocol) is not int or protocol != PROTOCOL:
            raise BadInput(
                f"protocol is {quoted(protocol)}, and this kit speaks protocol {PROTOCOL}"
            )
        if not isinstance(name, str):
            raise BadInput(f"name is {quoted(name)}: give the engine's name as a string")
        if not isinstance(version, str | None):
            raise BadInput(f"version is {quoted(version)}: give a string, or leave it out")
        if not isinstance(games, dict) or not _present(games):
            example = '{"tic-tac-toe":{}}'
            raise BadInput(f"games is {quoted(games)}: name one or more, as in {example}")
        try:
            offers = {
                game: _offer(game_named(game), data) for game, data in _present(games).items()
            }
        except InvalidOption as error:
            raise BadInput(str(error)) from None
        return Engine(name[:_NAME_LENGTH], version and version[:_NAME_LENGTH], offers)


def _present(data: Json) -> Json:
    return {key: value for key, value in data.items() if value is not None}


def _offer(game: Game, data: object) -> Offer:
    if not isinstance(data, dict):
        raise BadInput(f"{game.name} is {quoted(data)}: give an object, if only {{}}")
    offer = {"options": {}, "refuses": _REFUSES[0], "can": ["play"], "fouls": _FOULS[0]}
    offer |= _present(data)
    options, refuses = offer["options"], offer["refuses"]
    if not isinstance(refuses, str) or refuses not in _REFUSES:
        raise BadInput(one_of("value of refuses", refuses, _REFUSES))
    if not isinstance(offer["fouls"], str) or offer["fouls"] not in _FOULS:
        raise BadInput(one_of("value of fouls", offer["fouls"], _FOULS))
    if offer["fouls"] == "told" and game.name != "tictactactic":
        raise BadInput(f'{game.name} has no fouls: leave "fouls" out')
    if not isinstance(options, dict):
        raise BadInput(f"options of {game.name} is {quoted(options)}: give an object")
    listed = {}
    for name, values in _present(options).items():
        option = game.option(name)
        if not isinstance(values, list) or not values:
            example = list(option.values[:1])
            raise BadInput(f"{name} is {quoted(values)}: list one value or more, such as {example}")
        accepted = {option.check(value) for value in values}
        listed[name] = tuple(value for value in option.values if value in accepted)
    return Offer(listed, refuses, _capabilities(game, offer["can"]), offer["fouls"] == "told")


def _capabilities(game: Game, can: object) -> frozenset[str]:
    if not isinstance(can, list) or not can:
        raise BadInput(f'can of {game.name} is {quoted(can)}: list one or more, such as ["play"]')
    for word in can:
        if word not in CAPABILITIES:
            raise BadInput(one_of("value of can", word, CAPABILITIES))
        if word != "judge" and "play" not in can:
            raise BadInput(f'can of {game.name} has "{word}", which comes in a play: add "play"')
    return frozenset(can)
