"""A record as one word of a command line, with no character that any shell takes for its own."""

import re

from tictacspec.games import game_named
from tictacspec.games.errors import InvalidOption, MalformedMove, quoted
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Record
from tictacspec.records.session import MisplacedWord, is_word


def to_word(record: Record) -> str:
    """Write a record as a word such as `tictactactic/first=2/a1/b2+ccw+a1:out`."""
    options = [f"{name}={value}" for name, value in record.options.items()]
    moves = [str(move).replace(" ", "+").replace(">", ":") for move in record.moves]
    return "/".join([record.game.name, *options, *moves])


def from_word(word: str) -> Record:
    name, *parts = word.split("/")
    options, moves = {}, []
    try:
        game = game_named(name)
        for part in filter(None, parts):
            if found := re.fullmatch(r"(\w+)=([\w-]+)", part):
                value = int(found[2]) if re.fullmatch("[0-9]{1,9}", found[2]) else found[2]
                options[found[1]] = game.option(found[1]).check(value)
            else:
                text = part.replace("+", " ").replace(":", ">")
                moves.append(text if is_word(text) else game.notation.read(text))
    except (InvalidOption, MalformedMove) as error:
        raise BadInput(f"--moves {quoted(word)}: {error}") from None
    record = Record(game, options, tuple(moves))
    played = 0
    try:
        for _ in record.steps():
            played += 1
    except MisplacedWord as error:
        raise BadInput(f"--moves {quoted(word)}: move {played}: {error}") from None
    return record
