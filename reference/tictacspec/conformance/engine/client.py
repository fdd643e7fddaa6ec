"""Adapters that are greeted, sent requests, and started again when they misbehave."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count, cycle
from typing import Protocol, TypeVar

from attrs import field, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.engine.channel import AdapterError, Channel, Function, Interrupted
from tictacspec.conformance.engine.process import Process
from tictacspec.protocol.hello import Engine, Hello
from tictacspec.protocol.replies import ErrorReply, Observation, read_object
from tictacspec.protocol.serving import Handler, to_line
from tictacspec.records.decode import BadInput, one_line

Reply = list[Observation] | AdapterError
Answer = TypeVar("Answer")
AnyRequest = TypeVar("AnyRequest", bound="Sendable")

_EXIT_SECONDS = 1


class Sendable(Protocol):
    def to_line(self, request_id: int) -> bytes: ...

    def read(self, line: bytes, request_id: int) -> list[Observation]:
        """Read the reply. Raises `BadInput` if it has the wrong form, or `ErrorReply`."""


@frozen
class Launch:
    """How to reach the engine.

    Attributes:
        target: The command that starts an adapter, or a function from a request to its reply.
        trace: It is given a line of text for each message.
        command: For a function, a command that serves it.
    """

    target: Sequence[str] | Handler
    timeout: float = defaults.TIMEOUT
    startup_timeout: float = defaults.STARTUP_TIMEOUT
    jobs: int = 1
    trace: Callable[[str], None] | None = None
    stop: threading.Event = field(factory=threading.Event)
    command: Sequence[str] = ()


class Adapter:
    def __init__(self, launch: Launch, number: int) -> None:
        self._launch = launch
        self._number = number
        self._channel: Channel | None = None
        self._ids = count(1)
        self._is_greeted = False
        self.greetings = 0
        self.is_lost = False  # it could not be started again

    def spawn(self) -> None:
        """Start the adapter and send hello, if it isn't running. `greet` takes the reply."""
        if self._channel is None:
            target, stop = self._launch.target, self._launch.stop
            self._channel = Function(target) if callable(target) else Process(target, stop)
            self._send(to_line(Hello().to_json()))

    def greet(self) -> Engine:
        self.spawn()
        engine = self._receive(self._launch.startup_timeout, _read_hello)
        self._is_greeted = True
        self.greetings += 1
        return engine

    def ask(self, request: Sendable) -> Reply:
        return self.begin(request)()

    def begin(self, request: Sendable) -> Callable[[], Reply]:
        """Send the request, and return the function that waits for its reply."""
        if not self._is_greeted:
            try:
                self.greet()
            except AdapterError as error:
                self.close()
                self.is_lost = True
                when = "after a restart" if self.greetings else "in a further process for --jobs"
                failed = AdapterError("crash", f"hello failed {when}: {error}", fatal=True)
                return lambda: failed
        request_id = next(self._ids)
        self._send(request.to_line(request_id))
        return partial(self._finish, request, request_id)

    def _finish(self, request: Sendable, request_id: int) -> Reply:
        def read(line: bytes) -> list[Observation]:
            try:
                return request.read(line, request_id)
            except BadInput as error:
                raise BadInput(f"the reply {error}") from None

        try:
            return self._receive(self._launch.timeout, read)
        except AdapterError as error:
            return AdapterError(error.kind, str(error))  # a copy, as the traceback holds the reply

    def _send(self, line: bytes) -> None:
        assert self._channel is not None
        if self._launch.stop.is_set():
            raise Interrupted
        self._channel.send(self._traced(">", line))

    def _receive(self, timeout: float, read: Callable[[bytes], Answer]) -> Answer:
        assert self._channel is not None
        try:
            return read(self._traced("<", self._channel.receive(timeout)))
        except BadInput as error:
            kind, cause = "bad-reply", str(error)
        except ErrorReply as error:
            kind, cause = "error", f"the adapter replied with an error: {error}"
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
            self._launch.trace(f"{self._number} {mark} {text}\n")
        return line

    def hang_up(self) -> None:
        if self._channel:
            self._channel.hang_up()

    def close(self, deadline: float = 0) -> None:
        """End the process. The next request starts a new one."""
        channel, self._channel, self._is_greeted = self._channel, None, False
        if channel:
            channel.close(deadline)


def _read_hello(line: bytes) -> Engine:
    try:
        reply = read_object(line)
    except BadInput as error:
        raise BadInput(f"the reply {error}") from None
    return Hello().read(reply)


class Pool:
    """Adapters that take the requests in turn, and work while the runner compares and prepares."""

    def __init__(self, launch: Launch) -> None:
        self._adapters = [Adapter(launch, number + 1) for number in range(launch.jobs)]
        self.first = self._adapters[0]

    def ask(
        self, requests: Iterable[AnyRequest], one_process: bool = False
    ) -> Generator[tuple[AnyRequest, Reply], None, None]:
        """Yield each request with its reply, in the order of the requests."""
        adapters = [self.first] if one_process else self._adapters
        busy: dict[Adapter, tuple[AnyRequest, Callable[[], Reply]]] = {}

        def finish(adapter: Adapter) -> tuple[AnyRequest, Reply]:
            request, wait_for_reply = busy.pop(adapter)
            return request, wait_for_reply()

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
