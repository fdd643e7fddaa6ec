"""What an engine says that it can do. [protocol.hello]"""

from collections.abc import Mapping

from attrs import frozen

from tictacspec.games import game_named
from tictacspec.games.core import Game, Value
from tictacspec.games.errors import InvalidOption, one_of, quoted
from tictacspec.protocol.serving import PROTOCOL
from tictacspec.records.reading import BadInput
from tictacspec.records.record import Json

_REFUSES = ("all", "in-play", "none")
_NAME_LENGTH = 200


@frozen
class Offer:
    options: Mapping[str, tuple[Value, ...]]
    refuses: str


@frozen
class Engine:
    name: str
    version: str | None
    games: Mapping[str, Offer]

    def __str__(self) -> str:
        return " ".join(f"{self.name} {self.version or ''}".split())


def read_hello(reply: Json) -> Engine:
    protocol, name, version, games = map(reply.get, ("protocol", "name", "version", "games"))
    if type(protocol) is not int or protocol != PROTOCOL:
        raise BadInput(f"protocol is {quoted(protocol)}, and this kit speaks protocol {PROTOCOL}")
    if not isinstance(name, str):
        raise BadInput(f"name is {quoted(name)}: give the engine's name as a string")
    if not isinstance(version, str | None):
        raise BadInput(f"version is {quoted(version)}: give a string, or leave it out")
    if not isinstance(games, dict) or not _present(games):
        raise BadInput(f'games is {quoted(games)}: name one or more, as in {{"tic-tac-toe":{{}}}}')
    try:
        offers = {game: _offer(game_named(game), offer) for game, offer in _present(games).items()}
    except InvalidOption as error:
        raise BadInput(str(error)) from None
    return Engine(name[:_NAME_LENGTH], version and version[:_NAME_LENGTH], offers)


def _present(data: Json) -> Json:
    return {key: value for key, value in data.items() if value is not None}


def _offer(game: Game, data: object) -> Offer:
    if not isinstance(data, dict):
        raise BadInput(f"{game.name} is {quoted(data)}: give an object, if only {{}}")
    offer = {"options": {}, "refuses": _REFUSES[0]} | _present(data)
    options, refuses = offer["options"], offer["refuses"]
    if not isinstance(refuses, str) or refuses not in _REFUSES:
        raise BadInput(one_of("value of refuses", refuses, _REFUSES))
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
    return Offer(listed, refuses)
