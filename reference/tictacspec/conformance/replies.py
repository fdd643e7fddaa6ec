"""Whether a reply to `play` has the protocol's form. [protocol.play] [protocol.observation]"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tictacspec.games.core import Game
from tictacspec.games.errors import quoted
from tictacspec.records.reading import BadInput
from tictacspec.records.record import Json

Checks = dict[str, tuple[Callable[[Any], object], str]]

_STATUSES = ("playing", "won", "drawn")
# No valid value comes near these sizes, and a report has to carry whatever passes.
_MOST_ITEMS, _LONGEST_TEXT = 200, 2_000


@cache
def _checks(game: Game) -> Checks:
    """For each key that the game has, a test of its value and how to say what it should be."""
    size = len(game.shape.places)
    is_board = re.compile(f"[.0-9]{{{size}}}").fullmatch
    board = (lambda it: type(it) is str and is_board(it), f"{size} characters, each . or a digit")
    player = (lambda it: type(it) is int, "a player's number")
    counts = (lambda it: _is_list(it, int), "a whole number for each player")
    optional: Checks = {
        "score": counts,
        "hand": counts,
        "legal": (
            lambda it: _is_list(it, str) and len("".join(it)) <= _LONGEST_TEXT,
            "a list of moves",
        ),
        "last_board": board,
    }
    return {
        "board": board,
        "status": (lambda it: it in _STATUSES, "playing, won or drawn"),
        "to_move": player,
        "winner": player,
        "refused": (lambda it: it is True, "true or false"),
        "reason": (lambda it: type(it) is str and len(it) <= _LONGEST_TEXT, "a word"),
    } | {key: check for key, check in optional.items() if key in game.keys}


def _is_list(value: object, kind: type) -> bool:
    return type(value) is list and len(value) <= _MOST_ITEMS and {*map(type, value)} <= {kind}


def read_steps(game: Game, count: int, reply: Json) -> list[Json]:
    """The observations, with only the keys that are compared."""
    steps = reply.get("steps")
    if not isinstance(steps, list):
        raise BadInput(f"has {quoted(steps)} for steps, not a list")
    if len(steps) != count:
        raise BadInput(f"has {len(steps)} steps, not {count}: the opening, and one for each move")
    checks, has_rounds = _checks(game), ("score" in game.keys)
    return [_observation(index, seen, checks, has_rounds) for index, seen in enumerate(steps)]


def _observation(index: int, seen: object, checks: Checks, has_rounds: bool) -> Json:
    if type(seen) is not dict:
        raise BadInput(f"has {quoted(seen)} for steps[{index}], not an object")
    status = seen.get("status")
    required, ignored = _keys(status if status in _STATUSES else None, has_rounds)
    kept = {}
    for key, value in seen.items():
        if key in checks and value is not None and key not in ignored:
            if checks[key][0](value):
                kept[key] = value
            elif key != "refused" or value is not False:
                raise BadInput(
                    f"has {quoted(value)} for steps[{index}].{key}, not {checks[key][1]}"
                )
    if not required <= kept.keys():
        raise BadInput(f"has no {' or '.join(sorted(required - kept.keys()))} in steps[{index}]")
    return kept


@cache
def _keys(status: str | None, has_rounds: bool) -> tuple[set[str], set[str]]:
    """The keys that are required, and those that are not compared."""
    required = {"status", "board", "to_move"}
    required |= {"score"} if has_rounds else set()
    required |= {"winner"} if status == "won" else set()
    ignored = set()
    if status != "playing":
        ignored = {"to_move", "board", "hand"} if has_rounds else {"to_move"}
    return required - ignored, ignored
