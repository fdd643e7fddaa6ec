"""Reading a shot from JSON data, or as a person types it: `b2 ccw travel=170 b2>c3`."""

import re
from collections.abc import Mapping
from typing import Any

from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.games.tactic.model import DEFAULT_TRAVEL, PLAIN_SHOTS, Shot

SHOT_KEYS = ("direction", "travel", "deflected_at", "lands", "displaced")

_MOST_WORDS = 100  # the longest shot, with every sign spaced out, has 37
_DEGREES = re.compile(r"(travel|deflected)(?:_at)?=([0-9]{1,9})[°º]?")


def as_shot(move: object) -> Shot:
    """Return the shot that a move stands for, whether it is a `Shot`, text or JSON data."""
    if isinstance(move, Shot):
        return move
    if isinstance(move, str):
        return read_shot(move)
    if isinstance(move, Mapping):
        return from_data(dict(move))
    raise MalformedMove(
        f"{quoted(move)} is no shot: give a Shot, text such as 'b2 b2>c3', "
        "or a dictionary as in the protocol"
    )


def from_data(data: object) -> Shot:
    """Read a shot as the protocol writes it."""
    if not isinstance(data, dict):
        raise MalformedMove(f"a shot is an object with {', '.join(SHOT_KEYS)}, not {quoted(data)}")
    if missing := [key for key in SHOT_KEYS if key not in data]:
        raise MalformedMove(f"the shot has no {' or '.join(missing)}")
    if not isinstance(data["displaced"], dict):
        raise MalformedMove(f"displaced is an object, not {quoted(data['displaced'])}")
    return Shot(**{key: data[key] for key in SHOT_KEYS})


def read_shot(text: str) -> Shot:
    """Read a shot as a person types it, with its parts in any order. [notation.shot]"""
    if text in PLAIN_SHOTS:
        return PLAIN_SHOTS[text]
    words = text.lower().replace(",", " ").replace(";", " ").split(maxsplit=_MOST_WORDS)
    if len(words) > _MOST_WORDS:
        raise MalformedMove(f"{quoted(text)} is too long for a shot: write one shot a line")
    spaced = " ".join(words)
    joined = re.sub(" ?= ?", "=", re.sub(" ?(?:→|->|>) ?", ">", spaced)).replace(" °", "°")
    parts: dict[str, Any] = {}
    displaced = []
    for word in joined.split():
        if ">" in word:
            source, _, target = word.partition(">")
            displaced.append((source, target))
            continue
        name, value = _read_part(word)
        if name in parts:
            raise MalformedMove(f"{quoted(word)} repeats a part of the shot: write one shot a line")
        parts[name] = value
    if "lands" not in parts:
        raise MalformedMove("the shot doesn't say where it lands: write an indent, miss or off")
    parts.setdefault("travel", max(DEFAULT_TRAVEL, parts.get("deflected_at", 0)))
    return Shot(**parts, displaced=displaced)


def _read_part(word: str) -> tuple[str, str | int]:
    if word in PLAIN_SHOTS:
        return "lands", word
    if word in ("cw", "ccw"):
        return "direction", word
    if degrees := _DEGREES.fullmatch(word):
        return "travel" if degrees[1] == "travel" else "deflected_at", int(degrees[2])
    raise MalformedMove(
        f"{quoted(word)} is no part of a shot: write an indent from a1 to c3, miss or off, "
        "then any of cw, ccw, travel=270, deflected=200, b2>c3, a1>out"
    )
