"""Text that looks like a setting, so that skipping it could change the game."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tictacspec.games import GAMES
from tictacspec.games.core import Game, Value
from tictacspec.records.decode import BadInput
from tictacspec.records.spelling import is_slip_for, squashed
from tictacspec.records.synonyms import NUMBERS

_NUMBER = f"[0-9]|{'|'.join(NUMBERS)}"
_SEAT = re.compile(f"(?:player ?)?(?:{_NUMBER})|black|white")
_ABOUT_SEATS = re.compile("player|first|start|turn|move")
_BOARD = re.compile("[.1-4xo]{9}|[.1-4xo]{64}")


def misspelt(game: Game, name: str) -> str | None:
    """Return the name that an unknown one was probably meant to be."""
    known = (*game.options, "options", "moves", "board", "to_move")
    return next((meant for meant in known if is_slip_for(squashed(name), squashed(meant))), None)


def is_board(text: str) -> bool:
    return bool(_BOARD.fullmatch(re.sub("[ /|]", "", text)))


def refuse_bare_board(text: str) -> None:
    if is_board(text):
        raise BadInput("this looks like a position: write 'board:' before it")


def is_setting(game: Game, name: str, value: str) -> bool:
    """Say whether an unknown name has a value that only a setting would have."""
    typed_name, typed_value = squashed(name), squashed(value)
    for option in _all_options():
        is_named = typed_name == option.name
        if is_named and option.game is not game and typed_value in option.default:
            return False  # such as `players: 2` in a game that is always for two
        is_own_ruling = option.game is game and option.is_ruling
        if (is_named or is_own_ruling) and typed_value in option.other_values:
            return True
    return is_board(value) or bool(_ABOUT_SEATS.search(name) and _SEAT.fullmatch(value))


class _SquashedOption(NamedTuple):
    game: Game
    name: str
    is_ruling: bool
    default: set[str]  # its value and its label
    other_values: set[str]


@cache
def _all_options() -> list[_SquashedOption]:
    """List every game's options, squashed only once, as a file may have a million keys to check."""
    found = []
    for game in GAMES.values():
        for option in game.options.values():
            value, *others = map(squashed, option.values)
            name, default = squashed(option.name), {value, squashed(option.labels[0].lower())}
            found.append(_SquashedOption(game, name, option.is_ruling, default, set(others)))
    return found


def mentions(game: Game, title: str) -> Iterator[tuple[str, Value]]:
    """Yield each option that stands next to a value, as in `a game for three players`."""
    words = re.sub("[^a-z0-9]+", " ", title)
    for option in game.options.values():
        name = option.name.replace("_", " ?")
        values = {squashed(value): value for value in option.values}
        spelt = "|".join(str(value).replace("-", " ?") for value in option.values)
        value = spelt if option.is_ruling else _NUMBER
        pattern = rf"\b(?:{name} (?:is )?({value})|({value}) {name.removesuffix('s')}s?)\b"
        for found in re.finditer(pattern, words):
            word = squashed(found[1] or found[2])
            yield option.name, values.get(word) or NUMBERS.get(word) or int(word)
