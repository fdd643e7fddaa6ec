"""What a record states about the end of its moves: any of `status`, `winner` and `score`."""

import re
from collections.abc import Mapping
from typing import Any

from tictacspec.games.core import Game, Position, dashed
from tictacspec.records.synonyms import read_number, read_player

Result = Mapping[str, Any]

_STATUSES = {"playing": "playing", "won": "won"} | dict.fromkeys(
    ("drawn", "the game is drawn", "draw", "tie", "1/2-1/2", "½-½"), "drawn"
)
_COUNTS = re.compile(r"[\[(]? ?[0-9]{1,9}(?:(?: ?[-:] ?| )[0-9]{1,9}){0,3} ?[\])]?")


def read_counts(text: str) -> list[int] | None:
    """Read a number for each player, written as `2-1`, `2 1` or `[2, 1]`."""
    return [*map(int, re.findall("[0-9]+", text))] if _COUNTS.fullmatch(text) else None


def read_result(game: Game, name: str, text: str) -> Result | None:
    """Return what a header claims, or None if it can't be checked, such as a person's name."""
    counts = read_counts(text) or []
    if name in ("score", "result") and len(counts) == 2:
        if "score" in game.keys:
            return {"score": counts}
        return {"winner": counts.index(1) + 1} if sorted(counts) == [0, 1] else None
    if name == "winner" and len(counts) == 1:
        return {"winner": counts[0]}
    player = read_player(game, re.sub(" (?:wins|won)$", "", text))
    # A bare number or mark could mean anything else, unless it is called the winner.
    is_bare = text in ("x", "o") or read_number(text) is not None
    if player is not None and (name == "winner" or not is_bare):
        return {"winner": player}
    return {"status": _STATUSES[text]} if text in _STATUSES else None


def result_of(position: Position) -> Result:
    winner = position.outcome and position.outcome.winner
    status = "won" if winner else "drawn" if position.outcome else "playing"
    return {"status": status, "winner": winner, "score": list(position.score)}


def contradiction(stated: Result, end: Position) -> str | None:
    """Say how a stated result differs from the position after the moves, if it does."""
    true = result_of(end)
    for key, value in stated.items():
        if value != true[key]:
            truth = key if key == "score" else "winner" if true["winner"] else "status"
            return f"the record states that {_told(key, value)}, but {_told(truth, true[truth])}"
    return None


def _told(key: str, value: Any) -> str:
    if key == "score":
        return f"the score is {dashed(value)}"
    if key == "winner":
        return f"player {value} wins"
    return "the game isn't over" if value == "playing" else f"the game is {value}"
