"""Further questions to an engine, within a budget."""

from collections.abc import Iterator
from contextlib import contextmanager

from tictacspec.conformance.engine.channel import AdapterError, Interrupted
from tictacspec.conformance.engine.client import Reply
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun, Result, result_of
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.vector import build_vector

# A diagnosis may send as much as the run did, or this much after a short run.
_LEAST_REQUESTS, _LEAST_STEPS = 1_500, 40_000
_MOST_CRASHES = 30
_MOST_RESTARTS = 1_000  # for the questions that need a new process each
_NEARLY_ALL = 0.8


class LimitReached(Exception):
    """No more may be asked."""


class BudgetedClient:
    """It asks the first adapter, and keeps the answers.

    Attributes:
        restarts_each_time: Set it for an engine whose games spoil one another.
    """

    def __init__(self, sender: Sender, run: GameRun) -> None:
        self._sender, self._adapter, self._suite = sender, sender.pool.first, run.suite
        self.most_requests = max(len(run.results), _LEAST_REQUESTS)
        self.most_steps = max(run.steps, _LEAST_STEPS)
        self.answers: list[Result] = []
        self.has_reached_limit = False
        self.restarts_each_time = False
        self._requests = self._steps = self._crashes = self._restarts = 0
        self._ceiling = 1.0

    @property
    def may_time_out(self) -> bool:
        return self._sender.diagnosis_timeouts_left > 0

    @property
    def _spent(self) -> float:
        """Return the share of the budget that has been used, from 0 to 1."""
        restarts = self._restarts / _MOST_RESTARTS
        return max(self._requests / self.most_requests, self._steps / self.most_steps, restarts)

    @contextmanager
    def spending(self, share: float, is_vital: bool = True) -> Iterator[None]:
        """Do as much of the block as this share of the remaining budget allows.

        If the block isn't vital, the report mentions its end only when little is left in all.
        """
        ceiling = self._ceiling
        self._ceiling = self._spent + (ceiling - self._spent) * share
        try:
            yield
        except LimitReached:
            self.has_reached_limit |= self._spent >= (self._ceiling if is_vital else _NEARLY_ALL)
        finally:
            self._ceiling = ceiling

    def ask(self, playout: Playout) -> Result:
        if self.restarts_each_time:
            return self.ask_after([], playout)
        self.answers.append(result := self._result(playout))
        return result

    def ask_after(self, earlier: list[Playout], playout: Playout) -> Result:
        """Start a new process, send it the earlier games, and return the result of the last."""
        self._restarts += 1
        self._adapter.close()
        for game in earlier:
            self._send(Request.of(game))
        return self._result(playout)

    def _result(self, playout: Playout) -> Result:
        request = Request.of(playout, build_vector("", playout, {}, position_numbers={}))
        reply = self._send(request)
        if isinstance(reply, AdapterError):
            return result_of(request, reply)
        return result_of(request, reply, compare(self._suite, request, reply))

    def _send(self, request: Request) -> Reply:
        if self._adapter.is_lost or self._crashes >= _MOST_CRASHES or self._spent >= self._ceiling:
            raise LimitReached
        self._requests += 1
        self._steps += len(request.vector.steps)
        try:
            reply = self._adapter.ask(request)
        except Interrupted:
            raise LimitReached from None
        if isinstance(reply, AdapterError) and reply.kind != "error":
            self._crashes += 1
            self._sender.diagnosis_timeouts_left -= reply.kind == "timeout"
            if reply.kind == "timeout" and not self.may_time_out:
                self._crashes = _MOST_CRASHES
        return reply
