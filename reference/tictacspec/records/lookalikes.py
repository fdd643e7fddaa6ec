"""Text that looks like a setting, so that skipping it could change the game."""

import re
from collections.abc import Iterator

from tictacspec.games import GAMES
from tictacspec.games.core import Game, Value
from tictacspec.records.spelling import is_slip_for, squashed

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}
_NUMBER = f"[0-9]|{'|'.join(_NUMBERS)}"
_SEAT = re.compile(f"(?:player ?)?(?:{_NUMBER})|black|white")
_ABOUT_SEATS = re.compile("player|first|start|turn|move")
_BOARD = re.compile("[.1-4]{9}|[.1-4]{64}")


def misspelt(game: Game, name: str) -> str | None:
    """The name that an unknown one was probably meant to be."""
    known = (*game.options, "options", "moves", "board", "to_move")
    return next((it for it in known if is_slip_for(squashed(name), squashed(it))), None)


def is_board(text: str) -> bool:
    return bool(_BOARD.fullmatch(re.sub("[ /|]", "", text)))


def is_setting(game: Game, name: str, value: str) -> bool:
    """Whether an unknown name has a value that only a setting would have."""
    for other in GAMES.values():
        for option in other.options.values():
            default, *others = map(squashed, option.values)
            is_named = squashed(name) == squashed(option.name)
            if is_named and other is not game and squashed(value) == default:
                return False  # such as `players: 2` in a game that is always for two
            if (is_named or (other is game and option.is_ruling)) and squashed(value) in others:
                return True
    return is_board(value) or bool(_ABOUT_SEATS.search(name) and _SEAT.fullmatch(value))


def mentions(game: Game, title: str) -> Iterator[tuple[str, Value]]:
    """Each option that stands next to a value, as in `a game for three players`."""
    words = re.sub("[^a-z0-9]+", " ", title)
    for option in game.options.values():
        name = option.name.replace("_", " ?")
        values = {squashed(value): value for value in option.values}
        spelt = "|".join(str(value).replace("-", " ?") for value in option.values)
        value = spelt if option.is_ruling else _NUMBER
        pattern = rf"\b(?:{name} (?:is )?({value})|({value}) {name.removesuffix('s')}s?)\b"
        for found in re.finditer(pattern, words):
            word = squashed(found[1] or found[2])
            yield option.name, values.get(word) or _NUMBERS.get(word) or int(word)
