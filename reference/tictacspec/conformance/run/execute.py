"""Sending one game's cases to an engine, and keeping a result for each."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial

from attrs import define, evolve

from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.engine.client import Pool, Reply
from tictacspec.conformance.run import verdict
from tictacspec.conformance.run.compare import Difference, Keys, compare
from tictacspec.conformance.run.controls import controlled
from tictacspec.conformance.run.plan import JUDGE, KEY, STANDS_ALONE, Plan, rules_of
from tictacspec.conformance.run.question import Question
from tictacspec.conformance.run.readings import detect_readings
from tictacspec.conformance.run.recheck import recheck
from tictacspec.conformance.run.results import (
    KEPT_GAMES,
    RECORD,
    GameRun,
    Result,
    tested_rules,
    with_differences,
)
from tictacspec.conformance.run.selection import KEYS, Batch, batches, for_judge
from tictacspec.conformance.suites.family import Case, spread
from tictacspec.conformance.suites.generated import GENERATED, generated
from tictacspec.conformance.suites.playout import Playout
from tictacspec.conformance.suites.suite import Suite
from tictacspec.protocol.hello import Offer
from tictacspec.records.record import Json
from tictacspec.records.session import WORDS, is_word

# Told what is being sent, and how many of the scripts that `Execution.size` counts are new.
Progress = Callable[[str, int], None]

_ERRORS_BEFORE_ANY_REPLY = 3
_RESTARTS_A_FAMILY = 20
_REPEATED_CASES = 3


class GivenUp(Exception):
    """The adapter has failed too often to be sent more. The message says how."""


@define
class Limits:
    """What the games of a run share."""

    is_exact: bool = False  # failures are compared with a list, so none may go unseen
    timeouts: int = 3  # after these, one more ends a game


class Execution:
    def __init__(self, suite: Suite, offer: Offer, plan: Plan, pool: Pool, limits: Limits) -> None:
        self._suite, self._offer, self._plan = suite, offer, plan
        self._pool, self._limits = pool, limits
        terms = plan.terms(suite.game, offer)
        rules = [rule for rule in rules_of(suite, offer.can) if plan.wants(rule)]
        self.run = GameRun(suite, terms, rules, plan.untested(terms, offer))
        self._tell: Progress = lambda *_: None
        self._keys, self._keys_process = Keys(), 0
        self._restarts = Counter[str]()
        self._uncontrolled: list[int] = []  # results that wait until the adapters are free
        self._endings: dict[object, Playout] = {}
        self._clock = time.perf_counter()

    def size(self) -> int:
        if self._plan.records:
            return len(self._plan.records)
        chosen = (it for it in batches(self._suite, self.run.terms) if self._selects(it.tests))
        return sum(it.size() for it in chosen) + self._plan.cases * ("play" in self._offer.can)

    def execute(self, tell: Progress) -> None:
        run, self._tell, self._clock = self.run, tell, time.perf_counter()
        try:
            if "play" in run.terms.can:
                demands = self._plan.demands(self._suite.game, self._offer)
                detect_readings(run, demands, self._plan.records, self._probe, self._note_probe)
            if self._plan.records:
                self._send(Batch(RECORD, (), self._records, in_order=True))
            else:
                self._send_all()
            recheck(run, self._ask_again, self._pool.first.close, self._limits.is_exact)
            run.is_complete = True
        except GivenUp as why:
            run.untested.append(f"the remaining cases, as {why}")

    def _selects(self, tests: Iterable[str]) -> bool:
        """Every case helps to test that a play stands alone."""
        plan, tests = self._plan, list(tests)
        if plan.only_rules and not plan.names(STANDS_ALONE):
            return any(map(plan.wants, tests))
        requests = {it for it in tests if it.startswith("protocol.")} - {*self._suite.checks_of}
        return not any(map(plan.skips, requests))

    def _send_all(self) -> None:
        run, suite, plan = self.run, self._suite, self._plan
        for batch in batches(suite, run.terms):
            if self._selects(batch.tests):
                self._send(batch, self._selects if plan.only_rules else None)
        if "play" in run.terms.can:
            run.generated = partial(generated, run.terms, suite.style, plan.seed, plan.cases)
            self._send(Batch(GENERATED, (), run.generated, lambda: plan.cases))
        # A reply may be wrong where no case looks. The cases of its other causes say whose it is.
        if others := verdict.rival_causes(run) if plan.only_rules else None:
            for batch in batches(suite, run.terms):
                if others.intersection(batch.tests):
                    self._send(
                        batch, lambda it: not others.isdisjoint(it) and not self._selects(it)
                    )
        if plan.wants(STANDS_ALONE):
            self._send(Batch("repeats", (), self._repeats, in_order=True))
        for family, restarts in self._restarts.items():
            if restarts >= _RESTARTS_A_FAMILY and not self._limits.is_exact:
                run.untested.append(
                    f"the rest of {family}, after {_RESTARTS_A_FAMILY} restarts in it"
                )

    def _records(self) -> Iterator[Case]:
        terms = self.run.terms
        if "play" not in terms.can or (self._plan.names(JUDGE) and "judge" in terms.can):
            terms, tests = for_judge(terms), [*self._suite.line_rules, JUDGE]
        else:
            tests = [*self._suite.checks_of, KEY, STANDS_ALONE]
        for record in self._plan.records:
            playout = Playout(terms, {**spread(terms, 0), **record.options}, record.moves)
            if count := len(playout.left_out):
                self.run.untested.append(f"{count} of the moves, which may not be sent")
            words = {f"protocol.{WORDS[move]}" for move in playout.moves if is_word(move)}
            yield Case(RECORD, playout, (*tests, *sorted(words)))

    def _repeats(self) -> Iterator[Case]:
        """Some cases twice; and after each kind of ending, a game that shows what is left over."""
        passed = [it for it in self.run.results if it.is_right and it.moves and it.tests]
        for result in passed[:_REPEATED_CASES]:
            yield from [Case(f"repeats/{result.name}", result.playout(), (STANDS_ALONE,))] * 2
        if audit := self._suite.audit:
            for number, ending in enumerate(list(self._endings.values())):
                audit(playout := Playout(ending.terms, ending.options))
                yield Case(f"repeats/ending-{number}", ending)
                yield Case(f"repeats/after-ending-{number}", playout, (STANDS_ALONE,))

    def _send(self, batch: Batch, selects: Callable[[Iterable[str]], bool] | None = None) -> None:
        waiting: dict[Question, Result] = {}
        scripts, last_name = batch.size(), None

        def questions() -> Iterator[Question]:
            nonlocal scripts, last_name
            for number, case in enumerate(batch.cases(), 1):
                is_new, last_name = case.name != last_name and scripts > 0, case.name
                scripts -= is_new
                self._tell(batch.name, is_new)
                result = self._result(case, number)
                if selects and not selects(result.tests):
                    continue
                if self._restarts[batch.name] >= _RESTARTS_A_FAMILY and not self._limits.is_exact:
                    self.run.results.append(evolve(result, was_sent=False))
                    continue
                waiting[question := Question(case.playout, not batch.in_order)] = result
                yield question

        if batch.in_order:
            answers = ((it, self._pool.first.ask(it)) for it in questions())
        else:
            answers = self._pool.ask(questions())
        with closing(answers):
            for question, reply in answers:
                self._take(waiting.pop(question), question, reply)
                if batch.name == KEYS and "key" not in self.run.keys_sent:
                    break
        self._control()
        self._tell(batch.name, scripts)

    def _result(self, case: Case, number: int) -> Result:
        playout, tests = case.playout, tested_rules(self._suite, case)
        if (end := playout.position).outcome and tests and not playout.terms.judged:
            self._endings.setdefault((end.outcome.reason, end.outcome.winner, end.score), playout)
        game = playout.terms, playout.options, (*playout.moves,)
        return Result(case.name, number, *game, tests, case.aim)

    def _take(self, result: Result, question: Question, reply: Reply) -> None:
        run, then, self._clock = self.run, self._clock, time.perf_counter()
        if isinstance(reply, AdapterError):
            run.results.append(evolve(result, error=reply, seconds=self._clock - then))
            self._bear(reply, result.family)
            return
        run.steps += len(result.moves) + 1
        run.keys_sent |= question.keys_sent
        if KEY in result.tests and "key" not in question.keys_sent:
            result = evolve(result, tests=tuple(it for it in result.tests if it != KEY))
        if reply and (found := self._compare(question.playout, reply, KEY in result.tests)):
            result = with_differences(self._suite, result, question, found)
            if question.playout.has_words or any(it.refusals for it in question.playout.steps):
                self._uncontrolled.append(len(run.results))
        elif result.family == GENERATED and result.number > KEPT_GAMES:
            result = evolve(result, moves=())
        run.results.append(evolve(result, seconds=self._clock - then))

    def _compare(self, playout: Playout, steps: list[Json], shares_keys: bool) -> list[Difference]:
        if self._keys_process != self._pool.first.greetings:
            self._keys, self._keys_process = Keys(), self._pool.first.greetings
        keys = self._keys if shares_keys else Keys() if playout.has_words else None
        return compare(self._suite, playout, steps, keys)

    def _control(self) -> None:
        results = self.run.results
        for index in self._uncontrolled:
            playout, found = results[index].playout(), results[index].differences
            found = tuple(controlled(self._suite, playout, wrong, self._ask) for wrong in found)
            results[index] = evolve(results[index], differences=found)
        self._uncontrolled.clear()

    def _ask(self, playout: Playout) -> Reply:
        if isinstance(reply := self._pool.first.ask(Question(playout)), AdapterError):
            self._bear(reply, "")
        return reply

    def _ask_again(self, result: Result) -> list[Difference] | None:
        self._tell("asking again", 0)
        reply = self._ask(playout := result.playout())
        return self._compare(playout, reply, False) if isinstance(reply, list) else None

    def _probe(self, playout: Playout) -> tuple[Question, Reply]:
        self._tell("detecting readings", 0)
        reply = self._pool.first.ask(question := Question(playout))
        if isinstance(reply, AdapterError):
            self._note_probe(question, reply)
        return question, reply

    def _note_probe(self, question: Question, reply: Reply) -> None:
        number = len(self.run.results) + 1
        self._take(
            self._result(Case(f"probes/{number}", question.playout), number), question, reply
        )

    def _bear(self, error: AdapterError, family: str) -> None:
        self._restarts[family] += error.kind != "error" and bool(family)
        self._limits.timeouts -= error.kind == "timeout"
        if error.fatal:
            raise GivenUp("the adapter could not be restarted")
        if error.kind == "timeout" and self._limits.timeouts <= 0:
            raise GivenUp("the adapter kept timing out")
        if not self.run.steps and len(self.run.results) >= _ERRORS_BEFORE_ANY_REPLY:
            raise GivenUp("the adapter gave no valid reply")
