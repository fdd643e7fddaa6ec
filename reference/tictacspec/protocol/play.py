"""The request `play`, and the form of its reply. [protocol.play] [protocol.observation]"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from attrs import frozen

from tictacspec.games.core import Game, Position, Step
from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.protocol.observations import observe
from tictacspec.records.decode import BadInput
from tictacspec.records.record import Json, Record, move_to_json, record_from_json
from tictacspec.records.session import MisplacedWord

MAX_PLAY_MOVES = 2_000

_STATUSES = ("playing", "won", "drawn")
# No valid value comes near these sizes, and a report has to carry whatever passes.
_MOST_ITEMS, _LONGEST_TEXT = 200, 2_000


@frozen
class Play:
    record: Record

    def to_json(self) -> Json:
        game, options, moves = self.record.game, self.record.options, self.record.moves
        data = [move_to_json(game, move) for move in moves]
        return {"type": "play", "game": game.name, "options": dict(options), "moves": data}

    @classmethod
    def from_json(cls, request: Json) -> "Play":
        return cls(record_from_json(request, MAX_PLAY_MOVES))

    def answer(self) -> Json:
        game, steps = self.record.game, list(self._steps())
        observations = list(observe(game, steps))
        for move, step, seen in zip((None, *self.record.moves), steps, observations, strict=True):
            seen["key"] = _key(step.position)
            if type(move) is str and move == "think":
                seen["choice"] = move_to_json(game, step.position.legal_moves()[0])
        return {"steps": observations}

    def _steps(self) -> Iterator[Step]:
        count = 0
        try:
            for step in self.record.steps():
                yield step
                count += 1
        except MisplacedWord as error:
            raise BadInput(f"move {count}: {error}") from None

    def read(self, reply: Json) -> list[Json]:
        """The observations, with only the keys that are compared."""
        steps, count = reply.get("steps"), len(self.record.moves) + 1
        if not isinstance(steps, list):
            raise BadInput(f"has {quoted(steps)} for steps, not a list")
        if len(steps) != count:
            raise BadInput(
                f"has {len(steps)} steps, not {count}: the opening, and one for each move"
            )
        return [observation(self.record.game, *numbered) for numbered in enumerate(steps)]


def _key(position: Position) -> str:
    """[protocol.key]"""
    return f"{position.board}/{position.to_move}"


def observation(game: Game, index: int, seen: object) -> Json:
    if type(seen) is not dict:
        raise BadInput(f"has {quoted(seen)} for steps[{index}], not an object")
    status, forms = seen.get("status"), _forms(game)
    ignored = () if status == "playing" else game.void_at_end
    kept = {}
    for key, value in seen.items():
        if key in forms and value is not None and key not in ignored:
            is_valid, form = forms[key]
            if is_valid(value):
                kept[key] = value
            elif key != "refused" or value is not False:
                raise BadInput(f"has {quoted(value)} for steps[{index}].{key}, not {form}")
    if missing := required_keys(game)[kept.get("status")] - kept.keys():
        raise BadInput(f"has no {' or '.join(sorted(missing))} in steps[{index}]")
    return kept


@cache
def required_keys(game: Game) -> dict[str | None, frozenset[str]]:
    """By status."""
    playing = frozenset({"status", "board", "to_move"} | {"score"} & game.keys)
    over = playing - game.void_at_end
    return {"playing": playing, "won": over | {"winner"}, "drawn": over, None: over}


@cache
def _forms(game: Game) -> dict[str, tuple[Callable[[Any], object], str]]:
    """For each key that the game has, a test of its value and how to say what it should be."""
    size = len(game.grid.names)
    is_board = re.compile(f"[.0-9]{{{size}}}").fullmatch
    board = (lambda it: type(it) is str and is_board(it), f"{size} characters, each . or a digit")
    player = (lambda it: type(it) is int, "a player's number")
    counts = (lambda it: _is_list(it, int), "a whole number for each player")
    moves = (lambda it: _is_list(it, str) and _is_text("".join(it)), "a list of moves")
    optional = {"score": counts, "hand": counts, "legal": moves, "last_board": board}
    return {
        "board": board,
        "status": (lambda it: it in _STATUSES, "playing, won or drawn"),
        "to_move": player,
        "winner": player,
        "refused": (lambda it: it is True, "true or false"),
        "reason": (_is_text, "a word"),
        "key": (_is_text, f"a string of up to {_LONGEST_TEXT:,} characters"),
        "choice": (lambda it: _is_move(game, it), "a move"),
    } | {key: form for key, form in optional.items() if key in game.keys}


def _is_text(value: object) -> bool:
    return type(value) is str and len(value) <= _LONGEST_TEXT


def _is_list(value: object, kind: type) -> bool:
    return type(value) is list and len(value) <= _MOST_ITEMS and {*map(type, value)} <= {kind}


def _is_move(game: Game, value: object) -> bool:
    try:
        game.notation.from_data(value)
    except MalformedMove:
        return False
    return True
