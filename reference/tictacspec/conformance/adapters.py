"""Adapters that are greeted, asked to play, and started again when they misbehave."""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count, cycle
from typing import TextIO, TypeVar

from attrs import field, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.cases.family import Case
from tictacspec.conformance.channels import Channel, Fault, Function, Handler, Interrupted, Process
from tictacspec.conformance.hello import Engine, read_hello
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.replies import read_steps
from tictacspec.games.errors import quoted
from tictacspec.protocol.serving import PROTOCOL, to_line
from tictacspec.records.reading import BadInput, inert, parse_json
from tictacspec.records.record import Json, move_to_json

Reply = list[Json] | Fault
Result = TypeVar("Result")

_HELLO = {"type": "hello", "protocol": PROTOCOL}
_EXIT_SECONDS = 1
_ERROR_LENGTH = 1_000


@frozen
class Launch:
    """How to reach the engine."""

    target: Sequence[str] | Handler
    timeout: float = defaults.TIMEOUT
    startup_timeout: float = defaults.STARTUP_TIMEOUT
    jobs: int = 1
    trace: TextIO | None = None
    stop: threading.Event = field(factory=threading.Event)


class Adapter:
    def __init__(self, launch: Launch, number: int) -> None:
        self._launch = launch
        self._number = number
        self._channel: Channel | None = None
        self._ids = count(1)
        self._request: Json = {}  # the one that awaits its reply
        self._has_greeted = False

    def spawn(self) -> None:
        """Start the adapter and send hello, if it isn't running. `greet` takes the reply."""
        if self._channel is None:
            target, stop = self._launch.target, self._launch.stop
            self._channel = Function(target) if callable(target) else Process(target, stop)
            self._send(_HELLO)

    def greet(self) -> Engine:
        self.spawn()
        engine = self._receive(self._launch.startup_timeout, read_hello)
        self._has_greeted = True
        return engine

    def play(self, playout: Playout) -> Reply:
        return self.begin(playout)()

    def begin(self, playout: Playout) -> Callable[[], Reply]:
        """Send the request, and return the function that waits for its reply."""
        if self._channel is None or self._request is _HELLO:
            try:
                self.greet()
            except Fault as fault:
                self.close()
                when = "after a restart" if self._has_greeted else "in a further process for --jobs"
                failed = Fault("crash", f"hello failed {when}: {fault}", fatal=True)
                return lambda: failed
        options = {name: it for name, it in playout.options.items() if name in playout.terms.listed}
        moves = [move_to_json(playout.game, move) for move in playout.moves]
        play = {"game": playout.game.name, "options": options, "moves": moves}
        self._send({"type": "play", "id": next(self._ids), **play})
        return partial(self._finish, playout)

    def _finish(self, playout: Playout) -> Reply:
        read = partial(read_steps, playout.game, len(playout.steps))
        try:
            return self._receive(self._launch.timeout, read)
        except Fault as fault:
            return Fault(fault.kind, str(fault))  # a copy, as the traceback holds on to the reply

    def _send(self, request: Json) -> None:
        assert self._channel is not None
        if self._launch.stop.is_set():
            raise Interrupted
        self._request = request
        self._channel.send(self._traced(">", to_line(request)))

    def _receive(self, timeout: float, read: Callable[[Json], Result]) -> Result:
        assert self._channel is not None
        request, self._request = self._request, {}
        try:
            return read(_answer_to(request, self._traced("<", self._channel.receive(timeout))))
        except BadInput as error:
            kind, cause = "bad-reply", str(error) if request is _HELLO else f"the reply {error}"
        except Fault as fault:
            kind, cause = fault.kind, str(fault)
        # A signal to the whole job reaches the adapter too, perhaps first. That is not its fault.
        if self._launch.stop.is_set():
            raise Interrupted
        self._traced("!", f"{kind}: {cause}".encode(errors="replace"))
        log = self._channel.log()
        if kind != "error":
            self.close()
        raise Fault(kind, cause, log)

    def _traced(self, mark: str, line: bytes) -> bytes:
        if self._launch.trace:
            text = inert(line.decode(errors="replace").strip()).replace("\n", "\\n")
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
    """Adapters that take the cases in rotation, and work while the runner judges and prepares."""

    def __init__(self, launch: Launch) -> None:
        self._adapters = [Adapter(launch, number + 1) for number in range(launch.jobs)]
        self.first = self._adapters[0]

    def play(self, cases: Iterable[Case]) -> Generator[tuple[Case, Reply], None, None]:
        """The replies, in the order of the cases."""
        busy: dict[Adapter, tuple[Case, Callable[[], Reply]]] = {}

        def finish(adapter: Adapter) -> tuple[Case, Reply]:
            case, reply = busy.pop(adapter)
            return case, reply()

        try:
            for adapter in self._adapters:
                with suppress(Fault):  # `begin` will try again, and report it
                    adapter.spawn()
            for adapter, case in zip(cycle(self._adapters), cases):
                done = [finish(adapter)] if adapter in busy else []
                # After a fault, ask for more only once the caller has chosen to go on.
                if done and isinstance(done[0][1], Fault):
                    yield done.pop()
                busy[adapter] = case, adapter.begin(case.playout)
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
