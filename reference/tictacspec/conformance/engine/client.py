"""Adapters that are greeted, sent requests, and started again when they misbehave."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count, cycle
from typing import Protocol, TextIO, TypeVar

from attrs import field, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.engine.channel import (
    AdapterError,
    Channel,
    Function,
    Interrupted,
)
from tictacspec.conformance.engine.process import Process
from tictacspec.games.errors import quoted
from tictacspec.protocol.hello import Engine, Hello
from tictacspec.protocol.serving import Handler, to_line
from tictacspec.records.decode import BadInput, one_line, parse_json
from tictacspec.records.record import Json

Reply = list[Json] | AdapterError
Read = TypeVar("Read")
Asked = TypeVar("Asked", bound="Request")

_HELLO = Hello().to_json()
_EXIT_SECONDS = 1
_ERROR_LENGTH = 1_000


class Request(Protocol):
    def to_json(self) -> Json: ...

    def read(self, reply: Json, line: bytes) -> list[Json]:
        """Raises `BadInput` if the reply has the wrong form."""


@frozen
class Launch:
    """How to reach the engine."""

    target: Sequence[str] | Handler
    timeout: float = defaults.TIMEOUT
    startup_timeout: float = defaults.STARTUP_TIMEOUT
    jobs: int = 1
    trace: TextIO | None = None
    stop: threading.Event = field(factory=threading.Event)
    command: Sequence[str] = ()  # for a function, a command that serves it


class Adapter:
    def __init__(self, launch: Launch, number: int) -> None:
        self._launch = launch
        self._number = number
        self._channel: Channel | None = None
        self._ids = count(1)
        self._request: Json = {}  # the one that awaits its reply
        self.greetings = 0
        self.is_lost = False  # it could not be started again

    def spawn(self) -> None:
        """Start the adapter and send hello, if it isn't running. `greet` takes the reply."""
        if self._channel is None:
            target, stop = self._launch.target, self._launch.stop
            self._channel = Function(target) if callable(target) else Process(target, stop)
            self._send(_HELLO)

    def greet(self) -> Engine:
        self.spawn()
        engine = self._receive(self._launch.startup_timeout, lambda reply, _: Hello().read(reply))
        self.greetings += 1
        return engine

    def ask(self, request: Request) -> Reply:
        return self.begin(request)()

    def begin(self, request: Request) -> Callable[[], Reply]:
        """Send the request, and return the function that waits for its reply."""
        if self._channel is None or self._request is _HELLO:
            try:
                self.greet()
            except AdapterError as error:
                self.close()
                self.is_lost = True
                when = "after a restart" if self.greetings else "in a further process for --jobs"
                failed = AdapterError("crash", f"hello failed {when}: {error}", fatal=True)
                return lambda: failed
        self._send({"type": None, "id": next(self._ids), **request.to_json()})
        return partial(self._finish, request)

    def _finish(self, request: Request) -> Reply:
        try:
            return self._receive(self._launch.timeout, request.read)
        except AdapterError as error:
            return AdapterError(error.kind, str(error))  # a copy, as the traceback holds the reply

    def _send(self, request: Json) -> None:
        assert self._channel is not None
        if self._launch.stop.is_set():
            raise Interrupted
        self._request = request
        self._channel.send(self._traced(">", to_line(request)))

    def _receive(self, timeout: float, read: Callable[[Json, bytes], Read]) -> Read:
        assert self._channel is not None
        request, self._request = self._request, {}
        try:
            line = self._traced("<", self._channel.receive(timeout))
            return read(_answer_to(request, line), line)
        except BadInput as error:
            kind, cause = "bad-reply", str(error) if request is _HELLO else f"the reply {error}"
        except AdapterError as error:
            kind, cause = error.kind, str(error)
        # A signal to the whole job reaches the adapter too, perhaps first. That is not its fault.
        if self._launch.stop.is_set():
            raise Interrupted
        self._traced("!", f"{kind}: {cause}".encode(errors="replace"))
        log = self._channel.log()
        if kind != "error":
            self.close()
        raise AdapterError(kind, cause, log)

    def _traced(self, mark: str, line: bytes) -> bytes:
        if self._launch.trace:
            text = one_line(line.decode(errors="replace").strip())
            self._launch.trace.write(f"{self._number} {mark} {text}\n")
        return line

    def hang_up(self) -> None:
        if self._channel:
            self._channel.hang_up()

    def close(self, deadline: float = 0) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close(deadline)


def _answer_to(request: Json, line: bytes) -> Json:
    try:
        reply = parse_json(line)
    except BadInput as error:
        raise AdapterError("bad-reply", f"the reply {error}: {quoted(line[:200])}") from None
    if not isinstance(reply, dict):
        raise AdapterError("bad-reply", f"the reply is {quoted(reply)}, not an object")
    given, said = reply.get("id"), reply.get("error")
    if "id" in request and (type(given) is not int or given != request["id"]):
        also = f", and the error {quoted(said)}" if said is not None else ""
        cause = f"the reply has the id {quoted(given)}, not the request's{also}"
        raise AdapterError("bad-reply", cause)
    if said is not None:
        text = said[:_ERROR_LENGTH] if isinstance(said, str) else quoted(said)
        raise AdapterError("error", f"the adapter replied with an error: {text}")
    return reply


class Pool:
    """Adapters that take the requests in turn, and work while the runner compares and prepares."""

    def __init__(self, launch: Launch) -> None:
        self._adapters = [Adapter(launch, number + 1) for number in range(launch.jobs)]
        self.first = self._adapters[0]

    def ask(self, requests: Iterable[Asked]) -> Generator[tuple[Asked, Reply], None, None]:
        """The replies, in the order of the requests."""
        adapters = self._adapters
        busy: dict[Adapter, tuple[Asked, Callable[[], Reply]]] = {}

        def finish(adapter: Adapter) -> tuple[Asked, Reply]:
            request, reply = busy.pop(adapter)
            return request, reply()

        try:
            for adapter in adapters:
                with suppress(AdapterError):  # `begin` will try again, and report it
                    adapter.spawn()
            for adapter, request in zip(cycle(adapters), requests):
                done = [finish(adapter)] if adapter in busy else []
                # After an error, ask for more only once the caller has chosen to go on.
                if done and isinstance(done[0][1], AdapterError):
                    yield done.pop()
                busy[adapter] = request, adapter.begin(request)
                yield from done
            yield from map(finish, list(busy))
        finally:
            for adapter in busy:
                adapter.close()

    def close(self) -> None:
        for adapter in self._adapters:
            adapter.hang_up()
        deadline = time.monotonic() + _EXIT_SECONDS
        with ExitStack() as closing:  # one that is interrupted mustn't spare the rest
            for adapter in self._adapters:
                closing.callback(adapter.close, deadline)
