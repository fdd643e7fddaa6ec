"""Reading an adapter's replies to `play` and `judge`. [protocol.lines] [protocol.observation]"""

import re
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from tictacspec.games.core import Game
from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.records.decode import BadInput, parse_json
from tictacspec.records.record import Json

# No valid value comes near these sizes, and a report has to carry whatever passes.
Text = Annotated[str, Meta(max_length=2_000)]
Counts = Annotated[list[int], Meta(max_length=200)]
Moves = Annotated[list[Text], Meta(max_length=200)]
Board = Annotated[str, Meta(pattern=r"\A[.0-9]*\Z")]
ShotData = dict[str, str | int | dict[str, str | None] | None]

_KEYS_OF_SOME_GAMES = frozenset({"score", "hand", "legal", "last_board"})
_LONGEST_ERROR = 1_000


class ErrorReply(Exception):
    """The adapter answered with an error, and this is its text. [protocol.error]"""


class Observation(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What an engine says of one position. A key that it leaves out is None."""

    status: Literal["playing", "won", "drawn"] | None = None
    board: Board | None = None
    to_move: int | None = None
    winner: int | None = None
    refused: bool | None = None
    reason: Text | None = None
    score: Counts | None = None
    hand: Counts | None = None
    legal: Moves | None = None
    last_board: Board | None = None
    key: Text | None = None
    choice: Text | ShotData | None = None

    def to_json(self) -> Json:
        values = {key: getattr(self, key) for key in Observation.__struct_fields__}
        return {key: value for key, value in values.items() if value is not None}


class _PlayReply(Struct, forbid_unknown_fields=True):
    id: int
    steps: list[Observation]


class _JudgeReply(Struct, forbid_unknown_fields=True):
    id: int
    winners: list[int | None]


Reply = TypeVar("Reply", _PlayReply, _JudgeReply)


def read_play(line: bytes, request_id: int, game: Game, count: int) -> list[Observation]:
    """Return the `count` observations of a reply, without the keys that aren't compared.

    Raises `BadInput` if the reply has the wrong form, and `ErrorReply` if it is an error.
    """
    steps = _decode(line, request_id, _PlayReply, game).steps
    if len(steps) != count:
        raise BadInput(f"has {len(steps)} steps, not {count}: the opening, and one for each move")
    size, has_score = len(game.grid.places), "score" in game.keys
    foreign_keys = _KEYS_OF_SOME_GAMES - game.keys
    for index, step in enumerate(steps):
        for key in foreign_keys:
            setattr(step, key, None)
        if step.status == "playing":
            is_whole = step.board is not None and step.to_move is not None
        else:
            for key in game.void_at_end:
                setattr(step, key, None)
            is_whole = False
        if not is_whole or (has_score and step.score is None):
            _check_required_keys(game, index, step)
        for board in (step.board, step.last_board):
            if board is not None and len(board) != size:
                key = "board" if board is step.board else "last_board"
                raise BadInput(f"has {quoted(board)} for steps[{index}].{key}, not {size} places")
        if step.choice is not None:
            _check_choice(game, index, step.choice)
    return steps


def read_judge(line: bytes, request_id: int, game: Game, count: int) -> list[int | None]:
    """Return the `count` winners of a reply. It raises the same errors as `read_play`."""
    winners = _decode(line, request_id, _JudgeReply, game).winners
    if len(winners) != count:
        raise BadInput(f"has {len(winners)} winners, not {count}: one for each board")
    return winners


def read_object(line: bytes, request_id: int | None = None) -> Json:
    """Return any reply as a JSON object, once it is known to answer the request and be no error."""
    try:
        reply = parse_json(line)
    except BadInput as error:
        raise BadInput(f"{error}: {quoted(line[:200])}") from None
    if not isinstance(reply, dict):
        raise BadInput(f"is {quoted(reply)}, not an object")
    given_id, error_text = reply.get("id"), reply.get("error")
    if request_id is not None and (type(given_id) is not int or given_id != request_id):
        also = f", and the error {quoted(error_text)}" if error_text is not None else ""
        raise BadInput(f"has the id {quoted(given_id)}, not the request's{also}")
    if error_text is not None:
        is_text = isinstance(error_text, str)
        raise ErrorReply(error_text[:_LONGEST_ERROR] if is_text else quoted(error_text))
    return reply


def _decode(line: bytes, request_id: int, form: type[Reply], game: Game) -> Reply:
    try:
        reply = msgspec.json.decode(line, type=form)
        if reply.id == request_id:
            return reply
    except (msgspec.DecodeError, UnicodeDecodeError):
        pass  # the protocol allows more than the types do, such as unknown keys and 1.0 for 1
    data = _known_keys(read_object(line, request_id), form.__struct_fields__)
    if isinstance(data.get("steps"), list):
        data["steps"] = [_compared_keys(game, step) for step in data["steps"]]
    try:
        return msgspec.convert(data, form)
    except msgspec.ValidationError as error:
        raise BadInput(_describe(error, data)) from None
    except UnicodeEncodeError as error:
        raise BadInput(f"has {quoted(error.object)}, which is no valid text") from None


def _known_keys(data: Json, known: tuple[str, ...]) -> Json:
    return {key: value for key, value in data.items() if key in known}


def _compared_keys(game: Game, step: object) -> object:
    """Drop the keys of a step that the runner ignores, since those may hold anything."""
    if not isinstance(step, dict):
        return step
    ignored = _KEYS_OF_SOME_GAMES - game.keys
    if step.get("status") != "playing":
        ignored |= game.void_at_end
    kept = _known_keys(step, Observation.__struct_fields__)
    if isinstance(kept.get("choice"), dict):
        shot_keys = ("direction", "travel", "deflected_at", "lands", "displaced")
        kept["choice"] = _known_keys(kept["choice"], shot_keys)
    return {key: value for key, value in kept.items() if key not in ignored}


def _describe(error: msgspec.ValidationError, data: Json) -> str:
    """Say which value is wrong and where, from a message such as "Expected … - at `$.steps[0]`"."""
    cause, _, place = str(error).partition(" - at `$.")
    cause = cause[0].lower() + cause[1:200]
    if not place:
        return f"is not in the protocol's form: {cause}"
    place = place.removesuffix("`").removesuffix("[...]").removesuffix("[...]")
    value: Any = data
    for part in re.findall(r"\w+", place):
        value = value[int(part) if part.isdigit() else part]
    if place.endswith("board"):
        cause = "expected a string with a character for each place, either . or a digit"
    elif place.endswith("status"):
        cause = "expected playing, won or drawn"
    return f"has {quoted(value)} for {place}: {cause}"


def _check_required_keys(game: Game, index: int, step: Observation) -> None:
    required = {"status", "board", "to_move"} | ({"score"} & game.keys)
    if step.status != "playing":
        required -= game.void_at_end
    if step.status == "won":
        required.add("winner")
    if missing := sorted(key for key in required if getattr(step, key) is None):
        raise BadInput(f"has no {' or '.join(missing)} in steps[{index}]")


def _check_choice(game: Game, index: int, choice: object) -> None:
    try:
        game.notation.from_data(choice)
    except MalformedMove as error:
        raise BadInput(f"has no move for steps[{index}].choice: {error}") from None
