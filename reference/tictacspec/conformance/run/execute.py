"""Sending one game's vectors to an engine, and keeping a result for each."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain

import msgspec
from attrs import define, evolve

from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.engine.client import Pool, Reply
from tictacspec.conformance.run.compare import SeenKeys, compare
from tictacspec.conformance.run.plan import Plan, rules_of
from tictacspec.conformance.run.readings import PROBES, detect_readings
from tictacspec.conformance.run.records import RECORD, record_requests
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun, Result, result_of, steady_part
from tictacspec.conformance.vectors import batches
from tictacspec.conformance.vectors.batches import KEYS, REPEATS, Batch
from tictacspec.conformance.vectors.family import first_playout
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.store import Store
from tictacspec.conformance.vectors.suite import KEY, STANDS_ALONE
from tictacspec.conformance.vectors.vector import PositionNumbers
from tictacspec.protocol.hello import Offer
from tictacspec.protocol.replies import Observation

_ERRORS_BEFORE_ANY_REPLY = 3
_RESTARTS_PER_FAMILY = 20
_REPEATED_CASES = 3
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
    """It sends the cases of one game, and fills `run` with the results.

    `listed` has the exact findings of a list of known failures, if there are any.
    """

    def __init__(self, listed: ChangedRules, offer: Offer, plan: Plan, sender: Sender) -> None:
        suite = listed.suite
        self._suite, self._listed, self._plan, self._sender = suite, listed, plan, sender
        capabilities = plan.capabilities(suite.game, offer)
        rules = [rule for rule in rules_of(suite, offer.can) if plan.wants(rule)]
        self.run = GameRun(suite, offer, capabilities, rules, plan.untested(capabilities, offer))
        self._seen_keys: dict[tuple[int, str], SeenKeys] = {}
        self._position_numbers: PositionNumbers = {}  # in the game with the listed findings
        self._restarts = Counter[str]()
        self._has_replied = False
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
            run.is_finished = True
        except GivenUp as why:
            run.untested.append(f"the remaining cases, as {why}")

    def _probe_engine(self) -> None:
        """Find out which optional keys the engine sends, and which readings it follows."""
        run, plan = self.run, self._plan
        ask = self._sender.pool.first.ask
        if not plan.records:
            # No reading is known yet, so nothing that depends on one may be judged.
            rulings = frozenset(ruling.rule for ruling in self._suite.game.rulings)
            opening = Request.of(first_playout(evolve(run.capabilities, unprobed=rulings)))
            opening.vector.id = f"{run.name}/{PROBES}/opening"
            self._keep_probe(opening, ask(opening))
            run.capabilities = evolve(run.capabilities, sends_legal="legal" in run.keys_sent)
        demands = plan.demands(self._suite.game, run.offer)
        detect_readings(run, self._listed, demands, plan.records, ask, self._keep_probe)

    def _keep_probe(self, request: Request, reply: Reply) -> None:
        """Count a probe as a case, if the filters choose it or it got no valid reply."""
        if isinstance(reply, AdapterError) or self._plan.chooses(request.vector):
            self._keep(request, reply)
        else:
            self._note_reply(reply)

    def _send_families(self) -> None:
        run, plan = self.run, self._plan
        for batch in batches.fixed_batches(self._suite, run.capabilities, self._sender.store):
            # The repeats are drawn from all the cases, so that a filter can't change them.
            is_needed = any(map(plan.wants, [*batch.tests, STANDS_ALONE]))
            if is_needed and (batch.name != KEYS or "key" in run.keys_sent):
                self._send(batch.name, self._noted(self._requests(batch)), batch.in_order)
        if plan.wants(STANDS_ALONE):
            self._send(REPEATS, self._repeats(), in_order=True)
        # These come last, so that what they leave in an engine can't make a seed matter elsewhere.
        if "play" in run.capabilities.can and not plan.only_rules:
            batch = batches.generated_batch(self._suite, run.capabilities, plan.seed, plan.cases)
            self._send(batch.name, self._requests(batch))

    def _requests(self, batch: Batch) -> Iterator[Request]:
        return (Request(batch.capabilities, vector) for vector in batch.vectors(self._sender.store))

    def _noted(self, requests: Iterable[Request]) -> Iterator[Request]:
        """Yield the requests, and remember those that are to be repeated."""
        for request in requests:
            vector = request.vector
            if len(self._to_repeat) < _REPEATED_CASES and len(vector.steps) > 1:
                self._to_repeat.append(request)
            if vector.ending and not request.capabilities.judged:
                self._endings.setdefault(vector.ending, request)
            yield request

    def _repeats(self) -> Iterator[Request]:
        """Yield some cases twice; and after each kind of ending, a game that shows what is left."""

        def repeated(name: str, request: Request) -> Request:
            case_id, tests = f"{self.run.name}/{REPEATS}/{name}", {STANDS_ALONE: 0}
            vector = msgspec.structs.replace(request.vector, id=case_id, tests=tests)
            return Request(request.capabilities, vector)

        for request in self._to_repeat:
            yield repeated(request.vector.name, request)
            yield repeated(f"{request.vector.name}~again", request)
        for name, ending in self._endings.items():
            if self._suite.audit:
                self._suite.audit(audit := Playout(ending.capabilities, ending.vector.options))
                yield repeated(f"ending-{name}", ending)
                yield repeated(f"after-ending-{name}", Request.of(audit))

    def _send(self, family: str, requests: Iterable[Request], in_order: bool = False) -> None:
        remaining = (request for request in requests if self._plan.chooses(request.vector))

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
        self._note_reply(reply)
        mismatches = compare(self._suite, request, reply, self._keys_for(request, "rules"))
        fits = self._fits_findings(request, reply, is_right=not mismatches)
        run.results.append(result_of(request, reply, mismatches, seconds, fits))

    def _fits_findings(self, request: Request, reply: list[Observation], is_right: bool) -> bool:
        """Say whether the whole reply is right in the game with all the listed findings."""
        listed, vector = self._listed, request.vector
        shares_keys = bool(listed.changes) and KEY in vector.tests
        if not shares_keys and not listed.may_alter(request.capabilities, vector):
            return is_right
        playout = listed.replay(request.capabilities, vector)
        if playout.left_out:
            return False  # that game allows no such request, so it has no right reply
        numbers = self._position_numbers if shares_keys else {} if playout.has_words else None
        changed = Request.of(playout, listed.vector(playout, numbers))
        return not compare(self._suite, changed, reply, self._keys_for(request, "findings"))

    def _keys_for(self, request: Request, judged_by: str) -> SeenKeys:
        """Return the keys to compare a case's with: those of earlier games, if it tests keys."""
        if KEY not in request.vector.tests:
            return SeenKeys()
        process = self._sender.pool.first.greetings
        return self._seen_keys.setdefault((process, judged_by), SeenKeys())

    def _note_reply(self, reply: Sequence[Observation]) -> None:
        self._has_replied = True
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
        varying = set(self._with_another_reply(wrong))
        run.results = [
            evolve(result, varies=True) if result in varying else result for result in run.results
        ]

    def _with_another_reply(self, results: Sequence[Result]) -> Iterator[Result]:
        """Send these cases to a new process, last first, and yield those whose reply changes."""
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
                    yield result
                elif reply != first_reply and steady_part(reply) != steady_part(first_reply):
                    yield result

    def _check_patience(self, error: AdapterError) -> None:
        """Raise `GivenUp` if this error is one too many."""
        self._sender.timeouts_left -= error.kind == "timeout"
        if error.fatal:
            raise GivenUp("the adapter could not be restarted")
        if error.kind == "timeout" and self._sender.timeouts_left <= 0:
            raise GivenUp("the adapter kept timing out")
        if not self._has_replied and len(self.run.results) >= _ERRORS_BEFORE_ANY_REPLY:
            raise GivenUp("the adapter gave no valid reply")
