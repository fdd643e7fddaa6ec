"""The first place where an engine's reply parts from the reference, and what kind of parting."""

from collections.abc import Sequence
from enum import Flag, auto

from attrs import field, frozen

from tictacspec.conformance.playout import Playout
from tictacspec.games.core import Move, Step
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Json


class Symptom(Flag):
    ALLOWED = auto()  # an illegal move was played
    DENIED = auto()  # a legal move was refused
    TRACE = auto()  # a refused move changed something
    BOARD = auto()
    MISSED_WIN = auto()  # of the game, or of a round where there is a score
    FALSE_WIN = auto()
    WINNER = auto()  # the wrong player won, or won the wrong number of balls
    TIE = auto()  # a draw or the end of a round was missed or made up
    MATCH = auto()  # the score is right and the result is not
    HAND = auto()
    TURN = auto()
    KEY = auto()  # an optional key is wrong in a way that no rule of the game explains


@frozen
class Mismatch:
    step: int
    keys: tuple[str, ...]
    expected: Json
    actual: Json
    symptom: Symptom
    history: Sequence[Step] = field(eq=False)  # up to the step to blame
    moves: Sequence[Move] = field(eq=False)


def first_mismatch(playout: Playout, replies: Sequence[Json]) -> Mismatch | None:
    observed = observe(playout.game, playout.steps, legal=False)
    for index, (expected, actual) in enumerate(zip(observed, replies, strict=True)):
        step = playout.steps[index]
        if "legal" in actual:
            expected["legal"] = step.position.legal_moves()
        if actual.items() <= expected.items() and ("refused" in actual) == bool(step.refusals):
            continue
        if keys := tuple(_wrong_keys(playout, step, expected, actual)):
            symptom, history = _diagnose(
                playout, playout.steps[: index + 1], keys, expected, actual
            )
            return Mismatch(index, keys, expected, actual, symptom, history, playout.moves[:index])
    return None


def _wrong_keys(playout: Playout, step: Step, expected: Json, actual: Json) -> list[str]:
    keys = [key for key in ("refused", *actual) if actual.get(key) != expected.get(key)]
    keys = list(dict.fromkeys(keys))
    excused = set()
    reasons = {refusal.reason for refusal in step.refusals}
    if reasons and ("score" in playout.game.keys) and step.position.outcome:
        # The engine may have kept its last board, where the shot may find an indent taken.
        reasons.add("occupied")
    if actual.get("reason") in reasons:
        excused.add("reason")
    if "legal" in keys and not _disputed_moves(playout, step, actual["legal"]):
        excused.add("legal")
    return [key for key in keys if key not in excused]


def _disputed_moves(playout: Playout, step: Step, listed: list[str]) -> list[str]:
    """Moves listed twice, or on one list only, bar those that an unprobed ruling decides."""
    game, legal = playout.game, step.position.legal_moves()
    if sorted(listed) == sorted(legal):
        return []
    return sorted({move for move in listed if listed.count(move) > 1}) + [
        move
        for move in sorted({*listed} ^ {*legal})
        if move not in game.moves
        or playout.terms.unprobed.isdisjoint(game.explain(step.position, move).rules)
    ]


def _diagnose(
    playout: Playout, history: list[Step], keys: tuple[str, ...], expected: Json, actual: Json
) -> tuple[Symptom, list[Step]]:
    step = history[-1]
    if keys == ("legal",):
        move = _disputed_moves(playout, step, actual["legal"])[0]
        if move not in playout.game.moves or actual["legal"].count(move) > 1:
            return Symptom.KEY, history
        tried = playout.game.explain(step.position, move)
        return Symptom.ALLOWED if tried.refusals else Symptom.DENIED, [*history, tried]
    if step.refusals:
        return Symptom.ALLOWED if {"refused", "reason"} & {*keys} else Symptom.TRACE, history
    return _first_wrong_value(
        ("score" in playout.game.keys), history, keys, expected, actual
    ), history


def _first_wrong_value(
    has_rounds: bool, history: list[Step], keys: tuple[str, ...], expected: Json, actual: Json
) -> Symptom:
    """In the order of play: legality, the board, rows and lines, ties, hands, the turn."""
    step, before = history[-1], history[-2:][0].position
    if "refused" in keys:
        return Symptom.DENIED
    if "last_board" in keys and step.last_board and "board" not in keys:
        return Symptom.BOARD
    if "score" in keys:
        was = list(before.score)
        return _win_symptom(expected["score"] != was, actual["score"] != was)
    if has_rounds and {"status", "winner"} & {*keys}:
        return Symptom.MATCH
    if "board" in keys:
        if step.last_board:
            return Symptom.TIE
        cleared = has_rounds and not actual["board"].strip(".")
        return Symptom.TIE | Symptom.BOARD if cleared else Symptom.BOARD
    if "won" in (expected["status"], actual["status"]) and {"status", "winner"} & {*keys}:
        return _win_symptom(expected["status"] == "won", actual["status"] == "won")
    by_key = {"status": Symptom.TIE, "hand": Symptom.HAND, "to_move": Symptom.TURN}
    return next((symptom for key, symptom in by_key.items() if key in keys), Symptom.KEY)


def _win_symptom(due: bool, given: bool) -> Symptom:
    if due and given:
        return Symptom.WINNER
    return Symptom.MISSED_WIN if due else Symptom.FALSE_WIN
