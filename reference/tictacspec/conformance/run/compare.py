"""Where a reply differs from the rules, what is wrong there, and which rules could cause that."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from tictacspec.conformance.run.plan import JUDGE, KEY
from tictacspec.conformance.suites.checks import History, Wrong
from tictacspec.conformance.suites.playout import Playout, judged_board
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games.core import Step
from tictacspec.protocol.judge import line_owners
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Json, Record

# While only these are wrong, the engine is still in the right position, so later steps count.
_OPTIONAL = frozenset({"legal", "hand", "last_board", "reason", "key", "choice"})
_MOST_LISTS = 3  # wrong lists of moves to note in a reply, each wrong in another way


class Cause(NamedTuple):
    rank: int  # the higher, the more specific
    rule: str
    is_broad: bool = False


@frozen
class Difference:
    step: int
    keys: tuple[str, ...]
    expected: Json
    actual: Json
    wrong: Wrong
    causes: tuple[Cause, ...] = ()  # the most specific first
    note: str | None = None
    other_game: Record | None = None  # that a `key` was compared with
    other_step: int | None = None  # or else the step of this game

    @property
    def rules(self) -> set[str]:
        return {cause.rule for cause in self.causes}

    @property
    def derails(self) -> bool:
        """The engine is in another position from here on, so later steps say nothing."""
        return not _OPTIONAL.issuperset(self.keys)


def only_cause(rule: str) -> tuple[Cause]:
    return (Cause(1_000, rule),)


class Keys:
    """The keys that one process has given. [protocol.key]"""

    def __init__(self) -> None:
        self._by_position: dict[object, tuple[str, Playout, int]] = {}
        self._by_key: dict[object, tuple[object, Playout, int]] = {}

    def difference(self, playout: Playout, at: int, actual: Json) -> Difference | None:
        position, key = playout.steps[at].position, actual["key"]
        if position.outcome and "board" in playout.game.void_at_end:
            return None  # the engine may keep any board, and so give any key
        first, other, then = self._by_position.setdefault(position, (key, playout, at))
        right: Json = {"key": first}
        note = "The same position had another key"
        if first == key:
            if position.outcome:
                return None
            shown, options = (position.board, position.to_move), (*playout.options.values(),)
            seen, other, then = self._by_key.setdefault((key, options), (shown, playout, at))
            if seen == shown:
                return None
            right, note = {"key": None}, "A different position had the same key"
        where = f"after move {then}" if other is playout else "at the end of the earlier game"
        game = None if other is playout else other.prefix(then).record
        found = Wrong.OTHER, only_cause(KEY), f"{note} {where}.", game, None if game else then
        return Difference(at, ("key",), actual | right, actual, *found)


def expected_steps(playout: Playout) -> list[Json]:
    if not playout.terms.judged:
        return list(observe(playout.game, playout.steps, legal=False))
    boards = map(judged_board, playout.steps)
    owners = ((board, line_owners(playout.game.grid, board)) for board in boards)
    return [{"board": board, "winner": next(iter(players), None)} for board, players in owners]


def compare(
    suite: Suite, playout: Playout, replies: Sequence[Json], keys: Keys | None = None
) -> list[Difference]:
    """The first difference of each sort, up to the one that derails the game."""
    found: dict[object, Difference] = {}
    lists = 0
    for at, (expected, actual) in enumerate(zip(expected_steps(playout), replies, strict=False)):
        if playout.terms.judged:
            if actual != expected and (wrong := _judgement(suite, playout, at, expected, actual)):
                found.setdefault(wrong.wrong, wrong)
            continue
        if "legal" in actual and lists >= _MOST_LISTS:
            expected["legal"] = actual["legal"]
        elif "legal" in actual:
            expected["legal"] = playout.steps[at].position.legal_moves()
        if wrong_keys := _wrong_keys(playout, at, expected, actual):
            if _OPTIONAL.issuperset(wrong_keys):
                wrong_keys = [key for key in wrong_keys if (key,) not in found]
            if wrong_keys == ["legal"]:
                difference = _difference(suite, playout, at, ("legal",), expected, actual)
                lists += 1
                found.setdefault(difference.causes, difference)
            elif wrong_keys:
                difference = _difference(suite, playout, at, (*wrong_keys,), expected, actual)
                if difference.derails:
                    return [*found.values(), difference]
                found[(next(key for key in wrong_keys if key != "legal"),)] = difference
        if keys and "key" in actual and (wrong := keys.difference(playout, at, actual)):
            found.setdefault("key", wrong)
    return list(found.values())


def _wrong_keys(playout: Playout, at: int, expected: Json, actual: Json) -> list[str]:
    step, game = playout.steps[at], playout.game
    keys = [key for key, value in actual.items() if expected.get(key) != value and key != "key"]
    if step.refusals and "refused" not in actual:
        keys.insert(0, "refused")
    has_thought = playout.has_words and at > 0 and playout.moves[at - 1] == "think"
    if not keys and not has_thought:
        return keys
    excused = {"choice"}
    reasons = {refusal.reason for refusal in step.refusals}
    if reasons and step.position.outcome and "board" in game.void_at_end:
        # The engine may have kept its last board, where the shot may find an indent taken.
        reasons.add("occupied")
    if actual.get("reason") in reasons:
        excused.add("reason")
    if "legal" in keys and not disputed_moves(playout, step, actual["legal"]):
        excused.add("legal")
    keys = [key for key in keys if key not in excused]
    if has_thought and not _is_legal(playout, step, actual.get("choice")):
        keys.append("choice")
    return keys


def _is_legal(playout: Playout, step: Step, choice: object) -> bool:
    if choice is None:
        return False
    tried = playout.game.explain(step.position, playout.game.notation.from_data(choice))
    return not tried.refusals or tried.refusals[0].rule in playout.terms.unprobed


def disputed_moves(playout: Playout, step: Step, listed: list[str]) -> list[str]:
    """Moves listed twice, or on one list only, bar those that an unprobed ruling decides."""
    game, legal = playout.game, step.position.legal_moves()
    if sorted(listed) == sorted(legal):
        return []
    twice = {it for it in listed if listed.count(it) > 1} if len({*listed}) < len(listed) else ()
    unprobed = playout.terms.unprobed
    return sorted(twice) + [
        move
        for move in sorted({*listed} ^ {*legal})
        if not unprobed
        or move not in game.moves
        or unprobed.isdisjoint(game.explain(step.position, move).rules)
    ]


def _difference(
    suite: Suite, playout: Playout, at: int, keys: tuple[str, ...], expected: Json, actual: Json
) -> Difference:
    steps, moves = playout.steps[: at + 1], playout.moves[:at]
    if keys == ("legal",):  # judged as if the move in dispute had been played
        move, wrong = disputed_moves(playout, steps[-1], actual["legal"])[0], Wrong.OTHER
        if move in playout.game.moves and actual["legal"].count(move) < 2:
            steps.append(playout.game.explain(steps[-1].position, move))
            moves.append(move)
            wrong = Wrong.ALLOWED if steps[-1].refusals else Wrong.DENIED
    elif steps[-1].refusals and not _OPTIONAL.issuperset(keys):
        wrong = Wrong.ALLOWED if "refused" in keys else Wrong.TRACE
    elif steps[-1].refusals:
        wrong = Wrong.ALLOWED if "reason" in keys else Wrong.TRACE
    else:
        wrong = _first_wrong_value(steps, keys, expected, actual)
    boards = zip(playout.game.grid.names, expected["board"], actual.get("board", ""), strict=False)
    places = [place for place, right, given in boards if right != given]
    causes = _causes(suite, History(steps, moves), len(moves), wrong, places)
    if keys == ("choice",):
        causes = only_cause("protocol.think")
    return Difference(at, keys, expected, actual, wrong, causes)


def _causes(
    suite: Suite, history: History, at: int, wrong: Wrong, places: Sequence[str] = ()
) -> tuple[Cause, ...]:
    causes = [
        Cause(rank, check.rule, check.is_broad)
        for rank, check in enumerate(suite.checks)
        if check.wrong.value & wrong.value and check.applies(history, at)
        if not (check.reaches and places) or check.reaches(history.moves[at - 1], places)
    ]
    if all(cause.is_broad for cause in causes):
        causes.insert(0, Cause(0, "protocol.observation"))
    return (*reversed(causes),)


def _first_wrong_value(
    steps: list[Step], keys: tuple[str, ...], expected: Json, actual: Json
) -> Wrong:
    """In the order of play: legality, the board, rows and lines, ties, hands, the turn."""
    step, has_score = steps[-1], "score" in expected
    is_result = "status" in keys or "winner" in keys
    if "refused" in keys:
        return Wrong.DENIED
    if "last_board" in keys and step.last_board and "board" not in keys:
        return Wrong.BOARD
    if "score" in keys:
        was = list(steps[-2:][0].position.score)
        due, given = (
            [new > old for new, old in zip(it["score"], was, strict=False)]
            if it["score"] != was
            else []
            for it in (expected, actual)
        )
        return Wrong.PRIZE if due == given else _wrong_win(bool(due), bool(given))
    if has_score and is_result:
        return Wrong.MATCH
    if "board" in keys:
        if step.last_board:
            return Wrong.TIE
        is_cleared = has_score and not actual["board"].strip(".")
        return Wrong.TIE | Wrong.BOARD if is_cleared else Wrong.BOARD
    if is_result and "won" in (expected["status"], actual["status"]):
        return _wrong_win(expected["status"] == "won", actual["status"] == "won")
    by_key = {"status": Wrong.TIE, "hand": Wrong.HAND, "to_move": Wrong.TURN}
    wrong = [by_key[key] for key in by_key if key in keys]
    # A hand that has been wrong all along mustn't hide a wrong turn.
    return wrong[0] | wrong[-1] if wrong[:1] == [Wrong.HAND] else (*wrong, Wrong.OTHER)[0]


def _wrong_win(due: bool, given: bool) -> Wrong:
    return Wrong.WINNER if due and given else Wrong.MISSED_WIN if due else Wrong.FALSE_WIN


def _judgement(
    suite: Suite, playout: Playout, at: int, expected: Json, actual: Json
) -> Difference | None:
    if actual["winner"] in line_owners(playout.game.grid, expected["board"]):
        return None
    wrong = _wrong_win(expected["winner"] is not None, actual["winner"] is not None)
    found = _causes(suite, History(playout.steps, playout.moves), at, wrong)
    causes = [cause for cause in found if cause.rule in suite.line_rules]
    causes += [Cause(0, suite.lines_rule, any(not it.is_broad for it in causes))]
    return Difference(at, ("winner",), expected, actual, wrong, (*causes, Cause(0, JUDGE, True)))
