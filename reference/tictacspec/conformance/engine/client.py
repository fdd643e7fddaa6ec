"""Adapters that are greeted, sent requests, and started again when they misbehave."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from itertools import count, cycle
from typing import Generic, Protocol, TypeVar

from attrs import define, field, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.engine.channel import AdapterError, Channel, Function, Interrupted
from tictacspec.conformance.engine.process import Process
from tictacspec.protocol.hello import Engine, Hello
from tictacspec.protocol.replies import ErrorReply, Observation, read_object
from tictacspec.protocol.serving import Handler, to_line
from tictacspec.records.decode import BadInput, one_line

Reply = list[Observation] | AdapterError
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


@define
class Exchange(Generic[AnyRequest]):
    """A request that has been sent, and then the line or the fault that answered it."""

    request: AnyRequest
    id: int
    answer: bytes | AdapterError | None = None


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
        try:
            engine = _read_hello(self._receive(self._launch.startup_timeout))
        except (AdapterError, BadInput, ErrorReply) as error:
            raise self._fault(error) from None
        self._is_greeted = True
        self.greetings += 1
        return engine

    def ask(self, request: Sendable) -> Reply:
        exchange = self.begin(request)
        self.wait(exchange)
        return self.read(exchange)

    def begin(self, request: AnyRequest) -> Exchange[AnyRequest]:
        """Send a request, to a new process if there is none."""
        if not self._is_greeted:
            try:
                self.greet()
            except AdapterError as error:
                self.close()
                self.is_lost = True
                when = "after a restart" if self.greetings else "in a further process for --jobs"
                failed = AdapterError("crash", f"hello failed {when}: {error}", fatal=True)
                return Exchange(request, 0, failed)
        exchange = Exchange(request, next(self._ids))
        self._send(request.to_line(exchange.id))
        return exchange

    def wait(self, exchange: Exchange[AnyRequest]) -> None:
        """Wait for the line that answers a request."""
        if exchange.answer is None:
            try:
                exchange.answer = self._receive(self._launch.timeout)
            except AdapterError as error:
                exchange.answer = self._fault(error)

    def read(self, exchange: Exchange[AnyRequest]) -> Reply:
        """Decode the line that was waited for."""
        assert exchange.answer is not None
        if isinstance(exchange.answer, AdapterError):
            return exchange.answer
        try:
            return exchange.request.read(exchange.answer, exchange.id)
        except BadInput as error:
            return self._fault(BadInput(f"the reply {error}"))
        except ErrorReply as error:
            return self._fault(error)

    def _send(self, line: bytes) -> None:
        assert self._channel is not None
        if self._launch.stop.is_set():
            raise Interrupted
        self._channel.send(self._traced(">", line))

    def _receive(self, timeout: float) -> bytes:
        assert self._channel is not None
        return self._traced("<", self._channel.receive(timeout))

    def _fault(self, error: AdapterError | BadInput | ErrorReply) -> AdapterError:
        """Describe a fault, with the adapter's log. Any but an error reply ends the process."""
        assert self._channel is not None
        # A signal to the whole job reaches the adapter too, perhaps first. That is not its fault.
        if self._launch.stop.is_set():
            raise Interrupted
        if isinstance(error, ErrorReply):
            kind, cause = "error", f"the adapter replied with an error: {error}"
        else:
            kind, cause = error.kind if isinstance(error, AdapterError) else "bad-reply", str(error)
        self._traced("!", f"{kind}: {cause}".encode(errors="replace"))
        log = self._channel.log()
        if kind != "error":
            self.close()
        return AdapterError(kind, cause, log)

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
        busy: dict[Adapter, Exchange[AnyRequest]] = {}
        try:
            for adapter in adapters:
                with suppress(AdapterError):  # `begin` will try again, and report it
                    adapter.spawn()
            for adapter, request in zip(cycle(adapters), requests):
                if earlier := busy.pop(adapter, None):
                    adapter.wait(earlier)
                    if isinstance(earlier.answer, bytes):
                        busy[adapter] = adapter.begin(request)  # it works while the line is read
                    reply = adapter.read(earlier)
                    if isinstance(reply, AdapterError) and reply.kind != "error":
                        busy.pop(adapter, None)  # the process has ended, so send that again
                    yield earlier.request, reply
                if adapter not in busy:
                    busy[adapter] = adapter.begin(request)
            for adapter in list(busy):
                adapter.wait(last := busy.pop(adapter))
                yield last.request, adapter.read(last)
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
