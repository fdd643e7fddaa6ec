"""Further questions to an engine, within a limit."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define, evolve

from tictacspec.conformance.engine.channel import AdapterError, Interrupted
from tictacspec.conformance.engine.client import Adapter, Reply
from tictacspec.conformance.run.compare import Keys, compare
from tictacspec.conformance.run.controls import controlled
from tictacspec.conformance.run.question import Question
from tictacspec.conformance.run.results import GameRun, Result, with_differences
from tictacspec.conformance.suites.playout import Playout

# A diagnosis may send as much as the run did, or this much after a short run.
LEAST_REQUESTS, LEAST_STEPS = 1_500, 40_000
_ERRORS_THAT_RESTART = 30
_NEARLY_ALL = 0.8


class LimitReached(Exception):
    """No more may be asked."""


@define
class Timeouts:
    """They are slow, so all the games of a run share two."""

    left: int = 2


class Asker:
    def __init__(
        self, adapter: Adapter, run: GameRun, timeouts: Timeouts, stop: threading.Event
    ) -> None:
        self.adapter, self.timeouts, self._run, self._stop = adapter, timeouts, run, stop
        self.most_requests = max(len(run.results), LEAST_REQUESTS)
        self.most_steps = max(run.steps, LEAST_STEPS)
        self.answers: list[Result] = []
        self.has_reached_limit = False
        self._requests = self._steps = self._restarts = 0
        self._ceiling = 1.0

    @property
    def _spent(self) -> float:
        return max(self._requests / self.most_requests, self._steps / self.most_steps)

    @contextmanager
    def using(self, share: float, is_vital: bool = True) -> Iterator[None]:
        """Do as much of the block as this share of what is left allows.

        If it isn't vital, running out of that share is no news while others have enough.
        """
        ceiling, self._ceiling = self._ceiling, self._spent + (self._ceiling - self._spent) * share
        try:
            yield
        except LimitReached:
            is_spent = self._spent >= (self._ceiling if is_vital else _NEARLY_ALL)
            self.has_reached_limit |= is_spent
        finally:
            self._ceiling = ceiling

    def send(self, question: Question) -> Reply:
        if self._stop.is_set() or self.adapter.is_lost or self._restarts >= _ERRORS_THAT_RESTART:
            raise LimitReached
        if self._spent >= self._ceiling:
            raise LimitReached
        self._requests += 1
        self._steps += len(question.playout.steps)
        try:
            reply = self.adapter.ask(question)
        except Interrupted:
            raise LimitReached from None
        if isinstance(reply, AdapterError):
            self._restarts += reply.kind != "error"
            self.timeouts.left -= reply.kind == "timeout"
            if reply.kind == "timeout" and self.timeouts.left <= 0:
                self._restarts = _ERRORS_THAT_RESTART
        return reply

    def _send_game(self, playout: Playout) -> Reply:
        return self.send(Question(playout))

    def ask(self, playout: Playout, with_keys: bool = False) -> Result:
        suite, reply = self._run.suite, self.send(question := Question(playout))
        result = Result("asked", 0, playout.terms, playout.options, (*playout.moves,), ())
        if isinstance(reply, AdapterError):
            return evolve(result, error=reply)
        keys = Keys() if with_keys or playout.has_words else None
        if found := compare(suite, playout, reply, keys) if reply else []:
            found = [controlled(suite, playout, it, self._send_game) for it in found]
            result = with_differences(suite, result, question, found)
        self.answers.append(result)
        return result if found else evolve(result, reply=zlib.compress(question.line, 1))
