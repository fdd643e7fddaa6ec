"""Adapters that are greeted, asked to play, and started again when they misbehave."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import LifoQueue
from typing import TextIO, TypeVar

from attrs import field, frozen

from tictacspec.conformance.cases.family import Case
from tictacspec.conformance.channels import Channel, Fault, Function, Handler, Interrupted, Process
from tictacspec.conformance.hello import Engine, read_hello
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.replies import read_steps
from tictacspec.games.errors import quoted
from tictacspec.wire.reading import BadInput, inert, parse_json
from tictacspec.wire.records import Json, move_to_json
from tictacspec.wire.serving import PROTOCOL, to_line

Reply = list[Json] | Fault
Result = TypeVar("Result")

_EXIT_SECONDS = 1
_ERROR_LENGTH = 1_000


@frozen
class Launch:
    """How to reach the engine."""

    target: Sequence[str] | Handler
    timeout: float = 10
    startup_timeout: float = 60
    jobs: int = 1
    trace: TextIO | None = None
    stop: threading.Event = field(factory=threading.Event)


class Adapter:
    def __init__(self, launch: Launch, number: int) -> None:
        self._launch = launch
        self._number = number
        self._channel: Channel | None = None
        self._ids = count(1)

    def start(self) -> Engine:
        """Start afresh and say hello."""
        self.close()
        launch = self._launch
        target = launch.target
        self._channel = Function(target) if callable(target) else Process(target, launch.stop)
        hello = {"type": "hello", "protocol": PROTOCOL}
        return self._ask(hello, launch.startup_timeout, read_hello)

    def play(self, playout: Playout) -> Reply:
        if self._channel is None:
            try:
                self.start()
            except Fault as fault:
                return Fault("crash", f"hello failed after a restart: {fault}", fatal=True)
        request = {
            "type": "play",
            "id": next(self._ids),
            "game": playout.game.name,
            "options": {k: v for k, v in playout.options.items() if k in playout.terms.listed},
            "moves": [move_to_json(move) for move in playout.moves],
        }
        try:
            return self._ask(
                request,
                self._launch.timeout,
                lambda reply: read_steps(playout.game, reply, len(playout.steps)),
            )
        except Fault as fault:
            return Fault(fault.kind, str(fault))  # a copy, as the traceback holds on to the reply

    def _ask(self, request: Json, timeout: float, read: Callable[[Json], Result]) -> Result:
        assert self._channel is not None
        if self._launch.stop.is_set():
            raise Interrupted
        try:
            self._record(">", line := to_line(request))
            self._record("<", line := self._channel.exchange(line, timeout))
            return read(_answer_to(request, line))
        except BadInput as error:
            subject = "the reply " if request["type"] == "play" else ""
            kind, cause = "bad-reply", f"{subject}{error}"
        except Fault as fault:
            kind, cause = fault.kind, str(fault)
        self._record("!", f"{kind}: {cause}".encode(errors="replace"))
        log = self._channel.log()
        if kind != "error":
            self.close()
        raise Fault(kind, cause, log)

    def _record(self, mark: str, line: bytes) -> None:
        if self._launch.trace:
            text = inert(line.decode(errors="replace").strip()).replace("\n", "\\n")
            self._launch.trace.write(f"{self._number} {mark} {text}\n")

    def close(self, grace: float = 0) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close(grace)


def _answer_to(request: Json, line: bytes) -> Json:
    try:
        reply = parse_json(line)
    except BadInput as error:
        raise Fault("bad-reply", f"the reply {error}: {quoted(line[:200])}") from None
    if not isinstance(reply, dict):
        raise Fault("bad-reply", f"the reply is {quoted(reply)}, not an object")
    given, error_text = reply.get("id"), reply.get("error")
    if "id" in request and (type(given) is not int or given != request["id"]):
        said = f", and the error {quoted(error_text)}" if error_text is not None else ""
        raise Fault("bad-reply", f"the reply has the id {quoted(given)}, not the request's{said}")
    if error_text is not None:
        text = error_text[:_ERROR_LENGTH] if isinstance(error_text, str) else quoted(error_text)
        raise Fault("error", f"the adapter replied with an error: {text}")
    return reply


class Pool:
    """Up to `jobs` adapters. Replies come back in the order of the cases, whatever their number."""

    def __init__(self, launch: Launch) -> None:
        self._adapters = [Adapter(launch, number + 1) for number in range(launch.jobs)]
        self.first = self._adapters[0]

    def play(self, cases: Iterable[Case]) -> Generator[tuple[Case, Reply], None, None]:
        if len(self._adapters) == 1:
            yield from ((case, self.first.play(case.playout)) for case in cases)
            return
        idle: LifoQueue[Adapter] = LifoQueue()
        for adapter in reversed(self._adapters):
            idle.put(adapter)

        def play(case: Case) -> tuple[Case, Reply]:
            adapter = idle.get()
            try:
                return case, adapter.play(case.playout)
            finally:
                idle.put(adapter)

        under_way: deque[Future[tuple[Case, Reply]]] = deque()
        threads = ThreadPoolExecutor(len(self._adapters))
        try:
            for case in cases:
                under_way.append(threads.submit(play, case))
                if len(under_way) > 2 * len(self._adapters):
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            threads.shutdown(cancel_futures=True)

    def close(self) -> None:
        with ThreadPoolExecutor(len(self._adapters)) as threads:
            for adapter in self._adapters:
                threads.submit(adapter.close, _EXIT_SECONDS)
