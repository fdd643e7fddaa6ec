"""What kind of mistake a wrong step shows, and which rules could have caused it."""

from collections.abc import Sequence

from attrs import evolve

from tictacspec.conformance.run.mismatch import (
    GAME,
    LEGAL_EXTRA,
    OPTIONAL_KEYS,
    WINNER,
    Mismatch,
    Suspect,
)
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.vectors.checks import History, MismatchKind
from tictacspec.conformance.vectors.suite import JUDGE, KEY, OBSERVATION, Suite
from tictacspec.conformance.vectors.vector import Vector
from tictacspec.games.core import Move, Step
from tictacspec.protocol.fouls import JUDGING_RULES, TOLD_RULE
from tictacspec.protocol.replies import Observation
from tictacspec.records.session import WORDS, is_word

WORD_RANK = 1_000  # above that of any rule of a game


def of_step(
    suite: Suite,
    request: Request,
    at: int,
    keys: list[str],
    actual: Observation,
    was_hand_right: bool = False,
) -> Mismatch:
    """Describe a step at which one optional key is wrong, or at which the game goes astray."""
    aspect = keys[0] if OPTIONAL_KEYS.issuperset(keys) else GAME
    if aspect == "choice":
        think = Suspect(WORD_RANK, "protocol.think")
        return Mismatch(at, aspect, ("choice",), MismatchKind.OTHER, (think,))
    playout, expected = request.playout, request.vector.steps[at]
    steps = playout.steps[: at + 1]
    if aspect == "last_board" and actual.last_board == request.vector.steps[at - 1].last_board:
        kind = MismatchKind.OTHER  # it is only out of date, so it says nothing about this round
    elif not steps[-1].refusals:
        kind = _first_wrong_value(steps, keys, expected, actual)
    elif "refused" in keys or keys == ["reason"]:
        kind = MismatchKind.ALLOWED
    else:
        kind = MismatchKind.TRACE
    boards = zip(playout.game.grid.names, expected.board or "", actual.board or "", strict=False)
    places = [place for place, right, given in boards if right != given]
    history = History(steps, playout.moves[:at])
    suspects = _suspects(suite, request, history, kind, places)
    lookalikes = suite.lookalikes_of(_likeliest_now(suspects), kind, history, was_hand_right)
    if aspect == "last_board" and kind != MismatchKind.OTHER:
        lookalikes += (OBSERVATION,)  # the round may have been right, and only written down wrongly
    return Mismatch(at, aspect, tuple(keys), kind, suspects, lookalikes)


def of_listed_move(
    suite: Suite, request: Request, at: int, aspect: str, move: str, listed: list[str]
) -> Mismatch:
    """Describe a move that is wrongly in `legal` or missing from it, as if it had been played."""
    playout, kind = request.playout, MismatchKind.OTHER
    steps, moves = playout.steps[: at + 1], playout.moves[:at]
    if move in playout.game.moves and listed.count(move) < 2:
        steps.append(playout.game.explain(steps[-1].position, move))
        moves.append(move)
        kind = MismatchKind.ALLOWED if aspect == LEGAL_EXTRA else MismatchKind.DENIED
    history = History(steps, moves)
    suspects = _suspects(suite, request, history, kind)
    lookalikes = suite.lookalikes_of(_likeliest_now(suspects), kind, history, was_hand_right=False)
    return Mismatch(at, aspect, ("legal",), kind, suspects, lookalikes)


def of_key(request: Request, at: int, other_game: Vector, other_step: int) -> Mismatch:
    """Describe a key that contradicts the key of another step."""
    suspects = (*_words(request.playout.moves[:at]), Suspect(0, KEY))
    other = None if other_game is request.vector else other_game
    return Mismatch(at, "key", ("key",), MismatchKind.OTHER, suspects, (), other, other_step)


def of_winner(suite: Suite, request: Request, at: int, actual: Observation) -> Mismatch:
    """Describe a board that `judge` got wrong."""
    playout = request.playout
    kind = _wrong_win(request.vector.steps[at].winner is not None, actual.winner is not None)
    history = History(playout.steps[: at + 1], playout.moves[:at])
    found = _suspects(suite, request, history, kind)
    suspects = [suspect for suspect in found if suspect.rule in suite.line_rules]
    suspects = [*(suspects or [Suspect(0, suite.lines_rule)]), Suspect(0, JUDGE)]
    return Mismatch(at, WINNER, ("winner",), kind, tuple(suspects))


def _suspects(
    suite: Suite,
    request: Request,
    history: History,
    kind: MismatchKind,
    wrong_places: Sequence[str] = (),
) -> tuple[Suspect, ...]:
    """Return the rules that could make the history's last step wrong in this way."""
    suspects = [
        Suspect(rank, check.rule, check.is_lingering)
        for rank, check in enumerate(suite.ranked_checks)
        if check.kinds.value & kind.value and check.applies(history, wrong_places)
    ]
    if request.capabilities.is_told_fouls:
        suspects = [
            evolve(suspect, rule=TOLD_RULE) if suspect.rule in JUDGING_RULES else suspect
            for suspect in suspects
        ]
    if all(suspect.is_earlier for suspect in suspects):
        suspects.insert(0, Suspect(0, OBSERVATION))
    return (*_words(history.moves), *reversed(suspects))


def _likeliest_now(suspects: Sequence[Suspect]) -> str:
    return next(suspect.rule for suspect in suspects if not suspect.is_earlier)


def _words(moves: Sequence[Move]) -> list[Suspect]:
    """Return the rules of the words among these moves, the latest first."""
    rules = dict.fromkeys(f"protocol.{WORDS[move]}" for move in reversed(moves) if is_word(move))
    return [Suspect(WORD_RANK, rule, is_earlier=True) for rule in rules]


def _first_wrong_value(
    steps: list[Step], keys: list[str], expected: Observation, actual: Observation
) -> MismatchKind:
    """Name the first thing that is wrong, in the order of play.

    That order is legality, the board, rows and lines, ties, the hands, and then the turn.
    """
    step, has_score = steps[-1], expected.score is not None
    is_result_wrong = "status" in keys or "winner" in keys
    if "refused" in keys:
        return MismatchKind.DENIED
    if "last_board" in keys and step.last_board and "board" not in keys:
        return MismatchKind.BOARD
    if "score" in keys:
        return _wrong_score(list(steps[-2:][0].position.score), expected, actual)
    if has_score and is_result_wrong:
        return MismatchKind.MATCH
    if "board" in keys:
        if step.last_board:
            return MismatchKind.TIE
        is_cleared = has_score and not (actual.board or "").strip(".")
        return MismatchKind.TIE | MismatchKind.BOARD if is_cleared else MismatchKind.BOARD
    if is_result_wrong and "won" in (expected.status, actual.status):
        return _wrong_win(expected.status == "won", actual.status == "won")
    if "status" in keys:
        return MismatchKind.TIE
    if "to_move" in keys:
        # A hand that has been wrong all along mustn't hide a wrong turn.
        return MismatchKind.TURN | MismatchKind.HAND if "hand" in keys else MismatchKind.TURN
    is_hand = "hand" in keys and OPTIONAL_KEYS.issuperset(keys)
    return MismatchKind.HAND if is_hand else MismatchKind.OTHER


def _wrong_score(before: list[int], expected: Observation, actual: Observation) -> MismatchKind:
    def gainers(score: list[int] | None) -> list[bool]:
        if score == before:
            return []
        return [new > old for new, old in zip(score or (), before, strict=False)]

    due, given = gainers(expected.score), gainers(actual.score)
    return MismatchKind.PRIZE if due == given else _wrong_win(bool(due), bool(given))


def _wrong_win(is_due: bool, is_given: bool) -> MismatchKind:
    if is_due and is_given:
        return MismatchKind.WINNER
    return MismatchKind.MISSED_WIN if is_due else MismatchKind.FALSE_WIN
