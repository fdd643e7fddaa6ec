"""What became of each case."""

import json
import zlib
from collections.abc import Callable, Iterator

from attrs import Factory, define, evolve, frozen

from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.run.compare import Difference, expected_steps
from tictacspec.conformance.run.plan import STANDS_ALONE
from tictacspec.conformance.run.question import Question
from tictacspec.conformance.suites.checks import History
from tictacspec.conformance.suites.family import Case
from tictacspec.conformance.suites.generated import GENERATED
from tictacspec.conformance.suites.playout import Playout, Terms, judged_board
from tictacspec.conformance.suites.suite import Suite
from tictacspec.games.core import Move, Settings, Value
from tictacspec.protocol.judge import Judge
from tictacspec.protocol.play import Play, observation
from tictacspec.records.decode import parse_json
from tictacspec.records.record import Json, Record

RECORD = "record"  # the family of the games that a user gives
KEPT_GAMES = 500  # generated; to keep memory flat, later ones that pass are made again if needed


@frozen(eq=False)
class Result:
    name: str
    number: int  # in its family, from 1
    terms: Terms
    options: Settings
    moves: tuple[Move, ...]
    tests: tuple[str, ...]
    aim: str | None = None
    seconds: float = 0
    differences: tuple[Difference, ...] = ()
    unreached: frozenset[str] = frozenset()  # rules that it tests after the game went astray
    reply: bytes = b""  # compressed, and kept only if it is wrong
    error: AdapterError | None = None
    was_sent: bool = True
    repeats: bool = True  # as far as it was asked again, it got the same reply

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_right(self) -> bool:
        return self.was_sent and not self.differences and not self.error

    @property
    def causes(self) -> set[str]:
        """The rules that could have made it go wrong."""
        if not self.repeats:
            return {STANDS_ALONE}
        return {cause.rule for wrong in self.differences for cause in wrong.causes}

    def statuses(self) -> dict[str, str]:
        """For each rule that it tests: passed, failed, blocked or error."""
        if self.is_right or not self.differences:
            status = "passed" if self.is_right else "error" if self.error else "blocked"
            return dict.fromkeys(self.tests, status)
        if not self.repeats:
            return dict.fromkeys(self.tests, "blocked") | {STANDS_ALONE: "failed"}
        causes = self.causes
        return {
            rule: "failed" if rule in causes else "blocked" if rule in self.unreached else "passed"
            for rule in self.tests
        }

    @property
    def status(self) -> str:
        if self.is_right or self.error:
            return "error" if self.error else "passed"
        statuses = self.statuses().values()
        is_blocked = not self.was_sent or ("blocked" in statuses and "failed" not in statuses)
        return "blocked" if is_blocked else "failed"

    def playout(self) -> Playout:
        return Playout(self.terms, self.options, self.moves)

    def steps(self) -> list[Json]:
        """The engine's observations. Those of a right reply are worked out again."""
        game = self.terms.game
        if not self.reply:
            steps = expected_steps(self.playout())
            return steps if self.terms.judged else [observation(game, 0, seen) for seen in steps]
        reply = parse_json(zlib.decompress(self.reply))
        if self.terms.judged:
            return Judge(game, tuple(map(judged_board, self.playout().steps))).read(reply)
        return Play(Record(game, self.options, self.moves)).read(reply)


def tested_rules(suite: Suite, case: Case) -> tuple[str, ...]:
    """Those of the case's rules that one of its steps puts to the test."""
    playout, checks = case.playout, suite.checks_of
    history = History(playout.steps, playout.moves)
    return tuple(
        rule
        for rule in case.tests
        if rule not in playout.terms.unprobed
        and (
            any(check.is_tested(history, 0, _is_aim(rule, case.aim)) for check in checks[rule])
            if rule in checks
            else rule.startswith("protocol.")
        )
    )


def _is_aim(rule: str, aim: str | None) -> bool:
    return rule in (aim, "protocol.observation")


def with_differences(
    suite: Suite, result: Result, question: Question, found: list[Difference]
) -> Result:
    playout, last = question.playout, found[-1]
    history = History(playout.steps, playout.moves)

    def is_unreached(rule: str) -> bool:
        # Within the wrong step, all is seen up to and including the thing that is wrong.
        earliest = last.wrong.value & -last.wrong.value
        return rule not in suite.checks_of or any(
            check.is_tested(
                history, last.step + (check.wrong.value < 2 * earliest), _is_aim(rule, result.aim)
            )
            for check in suite.checks_of[rule]
        )

    is_astray = last.derails and not playout.terms.judged
    return evolve(
        result,
        differences=tuple(map(_slim, found)),
        unreached=frozenset(filter(is_unreached, result.tests if is_astray else ())),
        reply=zlib.compress(question.line, 1),
    )


def _slim(wrong: Difference) -> Difference:
    """Lists of moves would take most of the memory of a run in which all goes wrong."""
    if "legal" not in wrong.actual:
        return wrong
    expected, actual = dict(wrong.expected), dict(wrong.actual)
    if "legal" in wrong.keys:
        own = {move: move for move in expected["legal"]}
        actual["legal"] = [own.get(move, move) for move in actual["legal"]]
    else:
        del expected["legal"], actual["legal"]
    return evolve(wrong, expected=expected, actual=actual)


def fingerprint(differences: list[Difference] | tuple[Difference, ...]) -> str:
    """How a case went wrong. A process may choose its own keys, and a random move."""
    return json.dumps(
        [
            [it.step, {key: it.actual.get(key) for key in it.keys if key not in ("key", "choice")}]
            for it in differences
            if it.keys not in (("key",), ("choice",))
        ],
        sort_keys=True,
    )


@define
class GameRun:
    """All that was sent in one game, and what came back."""

    suite: Suite
    terms: Terms
    rules: list[str]  # those that were asked for
    untested: list[str]
    results: list[Result] = Factory(list)
    steps: int = 0
    keys_sent: set[str] = Factory(set)
    readings: dict[str, Value | None] = Factory(dict)
    misfits: dict[str, str] = Factory(dict)  # for the rule of a ruling that no reading fits, why
    is_complete: bool = False
    generated: Callable[[], Iterator[Case]] = lambda: iter(())

    @property
    def wrong(self) -> list[Result]:
        return [result for result in self.results if not result.is_right]

    def answered(self) -> Iterator[Result]:
        """The results that have a reply, each with its moves."""
        games = enumerate(self.generated(), 1)
        for result in self.results:
            if result.is_right and result.family == GENERATED and result.number > KEPT_GAMES:
                case = next(case for number, case in games if number == result.number)
                yield evolve(result, moves=tuple(case.playout.moves))
            elif result.was_sent and not result.error:
                yield result
