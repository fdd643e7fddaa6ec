"""The other words that a record may use for a player, a number, a board's marks or a shot.

Most of them are what the play page shows. All text here is `plain`. [notation.record]
"""

import re

from tictacspec.games.core import Game, Option, Value
from tictacspec.records.spelling import squashed

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}

_MARKS = {"x": 1, "o": 2}
_COLOURS = {"black": 1, "white": 2}
_GAMES_WITH_BALLS = ("tictactactic", "tic-tac-toe")
_BOARD_MARKS = str.maketrans("xo-_", "12..", " /|")
_SHOT_WORDS = {
    "missed": "miss",
    "off the board": "off",
    "clockwise": "cw",
    "anticlockwise": "ccw",
    "counterclockwise": "ccw",
    "short": "travel=90",
    "just half way": "travel=180",
    "deflected early": "deflected=90",
}
_SHOT_WORD = re.compile(f"(?<![^ ])(?:{'|'.join(_SHOT_WORDS)})(?![^ ])")


def read_number(text: str) -> int | None:
    """Return the number that is written as `3` or `three`, or None for any other text."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else NUMBERS.get(text)


def read_player(game: Game, text: str) -> int | None:
    """Return the player that is written as `2`, `player two`, `o` or `white`, or else None."""
    name = re.sub("^player ?", "", text)
    if game.name in _GAMES_WITH_BALLS and name in _COLOURS:
        return _COLOURS[name]
    return _MARKS.get(name) or read_number(name)


def read_choice(game: Game, option: Option, text: str) -> Value | None:
    """Return the value of an option that the text names, by itself or by its label, or None."""
    for value, label in zip(option.values, option.labels, strict=True):
        if squashed(text) in (squashed(value), squashed(label.lower())):
            return value
    number = read_player(game, text) if option.name == "first" else read_number(text)
    return number if number in option.values else None


def standard_board(text: str) -> str:
    """Write a board as the protocol does: with digits and dots, and nothing between its rows."""
    return text.translate(_BOARD_MARKS)


def standard_shot(text: str) -> str:
    """Replace the words on the play page's buttons with the notation that they stand for."""
    return _SHOT_WORD.sub(lambda found: _SHOT_WORDS[found[0]], text)
