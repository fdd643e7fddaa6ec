"""Whether a reply to `play` has the protocol's form. [protocol.play] [protocol.observation]"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tictacspec.games.core import Game
from tictacspec.games.errors import quoted
from tictacspec.wire.reading import BadInput
from tictacspec.wire.records import Json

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
    checks, has_score = _checks(game), "score" in game.keys
    return [_observation(index, seen, checks, has_score) for index, seen in enumerate(steps)]


def _observation(index: int, seen: object, checks: Checks, has_score: bool) -> Json:
    if type(seen) is not dict:
        raise BadInput(f"has {quoted(seen)} for steps[{index}], not an object")
    status = seen.get("status")
    required = ["status", "score"] if has_score else ["status"]
    ignored: tuple[str, ...] = ()
    if status == "playing":
        required += ("board", "to_move")
    else:
        ignored = ("to_move", "board", "hand") if has_score else ("to_move",)
        required += ["board"] * (not has_score) + ["winner"] * (status == "won")
    kept = {}
    for key, value in seen.items():
        if value is None or key not in checks or key in ignored:
            continue
        if checks[key][0](value):
            kept[key] = value
        elif key != "refused" or value is not False:
            raise BadInput(f"has {quoted(value)} for steps[{index}].{key}, not {checks[key][1]}")
    for key in required:
        if key not in kept:
            raise BadInput(f"has no {key} in steps[{index}]")
    return kept
