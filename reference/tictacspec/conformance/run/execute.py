"""Sending one game's vectors to an engine, and keeping a result for each."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, cycle, islice

import msgspec
from attrs import define, evolve

from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.engine.client import Pool, Reply
from tictacspec.conformance.run.compare import SeenKeys, compare
from tictacspec.conformance.run.plan import Plan, rules_of
from tictacspec.conformance.run.readings import PROBES, detect_readings
from tictacspec.conformance.run.records import RECORD, record_requests
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun, Result, result_of
from tictacspec.conformance.vectors import batches
from tictacspec.conformance.vectors.batches import KEYS, REPEATS, THINK, Batch
from tictacspec.conformance.vectors.family import first_playout
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.store import Store
from tictacspec.conformance.vectors.suite import KEY, STANDS_ALONE, Suite
from tictacspec.conformance.vectors.thinking import ALWAYS_SENT
from tictacspec.protocol.hello import Offer
from tictacspec.protocol.replies import Observation

THINKING_SECONDS = 10.0  # for each game

_ERRORS_BEFORE_ANY_REPLY = 3
_RESTARTS_PER_FAMILY = 20
_REPEATED_CASES = 3
_REPEATED_CHOICES = 50
_WATCHED_KEYS = ("legal", "hand", "last_board", "key")


class GivenUp(Exception):
    """The adapter has failed too often to be sent more. The message says how."""


@define
class Sender:
    """What the games of a run share.

    Attributes:
        has_list: The run reads or writes a list of known failures, so no family is given up.
        timeouts_left: When this reaches 0, each timeout ends its game.
        diagnosis_timeouts_left: The same, for the questions of a diagnosis.
        on_case: It is told the game and the family of each case that is sent.
    """

    pool: Pool
    store: Store
    has_list: bool = False
    timeouts_left: int = 3
    diagnosis_timeouts_left: int = 2
    on_case: Callable[[str, str], None] = lambda _game, _family: None


class Execution:
    def __init__(self, suite: Suite, offer: Offer, plan: Plan, sender: Sender) -> None:
        self._suite, self._plan, self._sender = suite, plan, sender
        capabilities = plan.capabilities(suite.game, offer)
        rules = [rule for rule in rules_of(suite, offer.can) if plan.wants(rule)]
        self.run = GameRun(suite, offer, capabilities, rules, plan.untested(capabilities, offer))
        self._seen_keys: dict[int, SeenKeys] = {}  # by process
        self._restarts = Counter[str]()
        self._to_repeat: list[Request] = []
        self._endings: dict[str, Request] = {}
        self._clock = time.perf_counter()

    def execute(self) -> None:
        """Send every case. If the adapter keeps failing, the run is left unfinished."""
        run, plan = self.run, self._plan
        self._clock = time.perf_counter()
        try:
            if "play" in run.capabilities.can:
                self._probe_engine()
            if plan.records:
                self._send(RECORD, record_requests(run, plan), in_order=True)
            else:
                self._send_families()
            self._mark_varying_replies()
            if self._sender.has_list:
                self._note_random_choices()
            run.is_finished = True
        except GivenUp as why:
            run.untested.append(f"the remaining cases, as {why}")

    def ask_again(self, results: Sequence[Result]) -> Iterator[tuple[Result, Result]]:
        """Send these cases to a new process, last first. Yield each result with its new one.

        If the reply is the same as before, the new result is the old one.
        """
        self._sender.pool.first.close()
        waiting: dict[Request, tuple[Result, list[Observation]]] = {}

        def requests() -> Iterator[Request]:
            for result in reversed(results):
                self._sender.on_case(self.run.name, "asking again")
                request, first_reply = result.unpack()
                waiting[request] = result, first_reply
                yield request

        with closing(self._sender.pool.ask(requests(), one_process=True)) as answers:
            for request, reply in answers:
                result, first_reply = waiting.pop(request)
                if isinstance(reply, AdapterError):
                    self._check_patience(reply)
                    yield result, result_of(request, reply)
                elif reply == first_reply or _comparable(reply) == _comparable(first_reply):
                    yield result, result
                else:
                    yield result, result_of(request, reply, compare(self._suite, request, reply))

    def _probe_engine(self) -> None:
        """Find out which optional keys the engine sends, and which readings it follows."""
        run, plan = self.run, self._plan
        if not plan.records:
            opening = Request.of(first_playout(run.capabilities))
            opening.vector.id = f"{run.name}/{PROBES}/opening"
            self._keep(opening, self._sender.pool.first.ask(opening))
            run.capabilities = evolve(run.capabilities, sends_legal="legal" in run.keys_sent)
        demands = plan.demands(self._suite.game, run.offer)
        detect_readings(run, demands, plan.records, self._sender.pool.first.ask, self._keep)

    def _send_families(self) -> None:
        run, plan = self.run, self._plan
        for batch in batches.fixed_batches(self._suite, run.capabilities):
            if self._selects(batch.tests) and (batch.name != KEYS or "key" in run.keys_sent):
                self._send(batch.name, self._requests(batch, is_filtered=True), batch.in_order)
        if plan.wants(STANDS_ALONE):
            self._send(REPEATS, self._repeats(), in_order=True)
        # These come last, so that what they leave in an engine can't make a seed matter elsewhere.
        if "play" in run.capabilities.can:
            batch = batches.generated_batch(self._suite, run.capabilities, plan.seed, plan.cases)
            self._send(batch.name, self._requests(batch, is_filtered=False))

    def _selects(self, tests: Iterable[str]) -> bool:
        """Say whether `--rule` asks for a case. Every case helps to test that plays stand alone."""
        plan = self._plan
        return not plan.only_rules or plan.names(STANDS_ALONE) or any(map(plan.wants, tests))

    def _requests(self, batch: Batch, is_filtered: bool) -> Iterator[Request]:
        vectors = batch.vectors(self._sender.store)
        requests: Iterator[Request] = (Request(batch.capabilities, vector) for vector in vectors)
        if batch.name == THINK:
            requests = self._while_thinking_is_quick(requests)
        for request in requests:
            if not is_filtered or self._selects(request.vector.tests):
                yield request

    def _while_thinking_is_quick(self, requests: Iterator[Request]) -> Iterator[Request]:
        deadline = time.monotonic() + THINKING_SECONDS
        yield from islice(requests, ALWAYS_SENT)
        for tried, request in enumerate(requests, ALWAYS_SENT):
            if time.monotonic() > deadline:
                why = f"the first {tried:,} took over {THINKING_SECONDS:g} s"
                self.run.untested.append(f"think in further positions, as {why}")
                self.run.is_thinking_cut_short = True
                return
            yield request

    def _repeats(self) -> Iterator[Request]:
        """Yield some cases twice; and after each kind of ending, a game that shows what is left."""

        def repeated(name: str, request: Request) -> Request:
            case_id, tests = f"{self.run.name}/{REPEATS}/{name}", {STANDS_ALONE: 0}
            vector = msgspec.structs.replace(request.vector, id=case_id, tests=tests)
            return Request(request.capabilities, vector)

        for request in self._to_repeat[:]:
            yield repeated(request.vector.name, request)
            yield repeated(f"{request.vector.name}~again", request)
        for name, ending in list(self._endings.items()):
            if self._suite.audit:
                self._suite.audit(audit := Playout(ending.capabilities, ending.vector.options))
                yield repeated(f"ending-{name}", ending)
                yield repeated(f"after-ending-{name}", Request.of(audit))

    def _send(self, family: str, requests: Iterable[Request], in_order: bool = False) -> None:
        remaining = iter(requests)

        def until_given_up() -> Iterator[Request]:
            for request in remaining:
                is_hopeless = self._restarts[family] >= _RESTARTS_PER_FAMILY
                if is_hopeless and not self._sender.has_list:
                    why = f"after {_RESTARTS_PER_FAMILY} restarts in it"
                    self.run.untested.append(f"the rest of {family}, {why}")
                    unsent = chain([request], remaining)
                    self.run.results += [result_of(request, None) for request in unsent]
                    return
                self._sender.on_case(self.run.name, family)
                yield request

        with closing(self._sender.pool.ask(until_given_up(), in_order)) as answers:
            for request, reply in answers:
                self._keep(request, reply)
                self._note_for_repeats(request)

    def _note_for_repeats(self, request: Request) -> None:
        vector = request.vector
        if len(self._to_repeat) < _REPEATED_CASES and len(vector.steps) > 1:
            self._to_repeat.append(request)
        if vector.ending and not request.capabilities.judged:
            self._endings.setdefault(vector.ending, request)

    def _keep(self, request: Request, reply: Reply) -> None:
        """Compare a reply with its vector, and add the result to the run."""
        run, started, self._clock = self.run, self._clock, time.perf_counter()
        seconds = self._clock - started
        if isinstance(reply, AdapterError):
            run.results.append(result_of(request, reply, seconds=seconds))
            self._restarts[request.vector.family] += reply.kind != "error"
            self._check_patience(reply)
            return
        run.steps += len(reply)
        self._note_keys(reply)
        seen_keys = None
        if KEY in request.vector.tests:  # then its keys are compared with those of other games
            seen_keys = self._seen_keys.setdefault(self._sender.pool.first.greetings, SeenKeys())
        mismatches = compare(self._suite, request, reply, seen_keys)
        run.results.append(result_of(request, reply, mismatches, seconds))

    def _note_keys(self, reply: Sequence[Observation]) -> None:
        for key in _WATCHED_KEYS:
            if getattr(reply[0], key) is not None or getattr(reply[-1], key) is not None:
                self.run.keys_sent.add(key)

    def _mark_varying_replies(self) -> None:
        """Ask for every wrong reply again, since one that changes says nothing about the rules.

        An engine may think at random, so those cases are left out. [protocol.stands-alone]
        """
        run = self.run
        wrong = [
            result for result in run.wrong if result.mismatches and not result.vector.has_think
        ]
        if not wrong:
            return
        varying = {old for old, new in self.ask_again(wrong) if new is not old}
        run.results = [
            evolve(result, varies=True) if result in varying else result for result in run.results
        ]

    def _note_random_choices(self) -> None:
        """Ask for illegal choices again, since a list can name only the cases that stay wrong."""
        wrong = [result for result in self.run.wrong if result.has_illegal_choice]
        spread_out = wrong[:: len(wrong) // _REPEATED_CHOICES + 1]
        if spread_out:
            again = list(self.ask_again(list(islice(cycle(spread_out), _REPEATED_CHOICES))))
            self.run.chooses_at_random = not all(new.has_illegal_choice for _, new in again)

    def _check_patience(self, error: AdapterError) -> None:
        """Raise `GivenUp` if this error is one too many."""
        self._sender.timeouts_left -= error.kind == "timeout"
        if error.fatal:
            raise GivenUp("the adapter could not be restarted")
        if error.kind == "timeout" and self._sender.timeouts_left <= 0:
            raise GivenUp("the adapter kept timing out")
        if not self.run.steps and len(self.run.results) >= _ERRORS_BEFORE_ANY_REPLY:
            raise GivenUp("the adapter gave no valid reply")


def _comparable(reply: list[Observation]) -> list[Observation]:
    """Each process may choose its own keys, and its own order for the legal moves."""
    return [
        msgspec.structs.replace(step, key=None, legal=step.legal and sorted(step.legal))
        for step in reply
    ]
