"""One move as the engine and the reference saw it, and where they differ."""

from collections.abc import Collection, Iterable, Mapping
from numbers import Real

from attrs import frozen

from tictacspec.games.core import Game, Move, Position, Step
from tictacspec.games.errors import quoted
from tictacspec.playtest.compare import wrong_keys
from tictacspec.protocol.replies import Observation
from tictacspec.records.record import Json

_MOST_PLACES = 4  # to name on a wrong board


class Violation(AssertionError):
    """One of the machine's own invariants doesn't hold."""

    def __init__(self, problems: Iterable[str], rules: Iterable[str]) -> None:
        super().__init__("\n".join(problems))
        self.rules = tuple(rules)


@frozen
class Comparison:
    """What the engine and the reference made of the latest move."""

    move: Move | None  # None at the opening, and when the engine is observed again between moves
    position_before: Position  # the reference's
    step: Step  # the reference's
    expected: Json
    accepted: bool  # whether the engine took the move
    before: Json  # the engine's observation before the move
    after: Json

    @property
    def both_accepted(self) -> bool:
        """Whether this is a move, not an undo, that the engine and the rules both allow."""
        return self.move not in (None, "undo") and self.accepted and not self.step.refusals


def read_observation(game: Game, observation: object, players: int) -> Json:
    """Return a copy of the keys that are compared. Raises `Violation` if one is ill-formed."""
    if not isinstance(observation, Mapping):
        raise _ill_formed(f"observe() returned {quoted(observation)}, not a dictionary")
    status = observation.get("status")
    if status not in ("playing", "won", "drawn"):
        raise _ill_formed(f"status is {quoted(status)}, not playing, won or drawn")
    seen: Json = {}
    for key in ("status", "board", "to_move", "winner", *sorted(game.keys)):
        value = observation.get(key)
        if value is None or (status != "playing" and key in game.void_at_end):
            continue
        if key in ("score", "hand", "legal"):
            if isinstance(value, str | Mapping) or not isinstance(value, Collection):
                raise _ill_formed(f"{key} is {quoted(value)}, not a list")
            value = list(value)  # the engine may go on to change its own list
        seen[key] = value
    if "legal" in seen:
        seen["legal"].sort(key=str)
    _check_sizes(game, seen, players)
    return seen


def _check_sizes(game: Game, seen: Json, players: int) -> None:
    """Raise `Violation` unless each board has all its places and each count all its players."""
    places = len(game.grid.names)
    void = () if seen["status"] == "playing" else game.void_at_end
    winner = ("winner",) if seen["status"] == "won" else ()
    for key in ("board", "to_move", *winner, *game.keys & {"score"}):
        if key not in seen and key not in void:
            raise _ill_formed(f"the observation has no {key}")
    for key in ("board", "last_board"):
        if key in seen and not (isinstance(seen[key], str) and len(seen[key]) == places):
            raise _ill_formed(f"{key} is {quoted(seen[key])}, not a string of {places} characters")
    for key in ("score", "hand"):
        if key in seen and [isinstance(count, Real) for count in seen[key]] != [True] * players:
            raise _ill_formed(f"{key} is {quoted(seen[key])}, not one number for each player")


def _ill_formed(problem: str) -> Violation:
    return Violation([problem], ["protocol.observation"])


def differences(game: Game, expected: Json, seen: Json) -> list[str]:
    """Return the keys in which an observation isn't as expected. Any lists of moves are sorted."""
    keys = wrong_keys(Observation(**expected), Observation(**seen))
    if "legal" in seen and seen["legal"] != expected.get("legal"):
        keys.append("legal")
    is_over = expected["status"] != "playing"
    return [key for key in keys if not (is_over and key in game.void_at_end)]


def describe(game: Game, keys: Iterable[str], expected: Json, seen: Json) -> list[str]:
    """Say how an observation differs from what was expected, in one line for each key."""
    return [_describe_key(game, key, expected, seen) for key in keys]


def _describe_key(game: Game, key: str, expected: Json, seen: Json) -> str:
    right, given = expected.get(key), seen.get(key)
    if right is None or given is None or key not in ("board", "legal"):
        return f"{key}: expected {_shown(right)}, got {_shown(given)}"
    if key == "board":
        places = zip(game.grid.names, right, given, strict=True)
        wrong = [
            f"{name} should be {due!r}, not {mark!r}" for name, due, mark in places if due != mark
        ]
        more = f"; and {len(wrong) - _MOST_PLACES} more" if len(wrong) > _MOST_PLACES else ""
        return f"board: {'; '.join(wrong[:_MOST_PLACES])}{more}"
    faults = {
        "lacks": [move for move in right if move not in given],
        "shouldn't have": [move for move in given if move not in right],
        "repeats": [move for move in right if given.count(move) > 1],
    }
    parts = [f"{fault} {quoted(moves)}" for fault, moves in faults.items() if moves]
    return f"legal: {'; '.join(parts)}"


def _shown(value: object) -> str:
    return "nothing" if value is None else repr(value)
