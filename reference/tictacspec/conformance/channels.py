"""A line out and a line back: to a process that may do anything, or to a Python function."""

import codecs
import contextlib
import json
import os
import re
import select
import signal
import subprocess
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from typing import IO, Protocol, cast

from tictacspec.records.reading import MAX_BYTES
from tictacspec.records.record import Json

Handler = Callable[[Json], Json]

_LOG_BYTES = 2_000
_CHUNK = 2**16
_TICK = 0.05  # seconds between looks at whether the process or the run has ended
_REPLY_START = re.compile(rb"^(?:\xef\xbb\xbf)?\{", re.M)


class Fault(Exception):
    """The adapter gave no valid reply. `kind` is crash, timeout, bad-reply or error."""

    def __init__(self, kind: str, cause: str, log: str = "", fatal: bool = False) -> None:
        super().__init__(f"{cause}\nThe end of its log:\n{log}" if log else cause)
        self.kind = kind
        self.fatal = fatal  # starting it again would be no use


class Interrupted(Exception):
    """The run was told to stop."""


class Channel(Protocol):
    def send(self, request: bytes) -> None:
        """Returns at once. Whatever goes wrong is raised by `receive`."""

    def receive(self, timeout: float) -> bytes: ...

    def log(self) -> str: ...

    def hang_up(self) -> None:
        """End the input, which asks the adapter to exit."""

    def close(self, deadline: float = 0) -> None:
        """Wait until `time.monotonic()` reaches the deadline at most, then end all by force."""


class Process:
    """An adapter in a process group of its own. No call blocks for long or hoards its output."""

    def __init__(self, command: Sequence[str], stop: threading.Event) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            advice = "give a program and its arguments as separate words, as in python3 adapter.py"
            cause = f"{command[0]!r} can't be started ({error.strerror}): {advice}"
            raise Fault("crash", cause) from None
        child = self._child
        self._pipes = cast(list[IO[bytes]], [child.stdin, child.stdout, child.stderr])
        self._stdin, self._stdout, self._stderr = (pipe.fileno() for pipe in self._pipes)
        self._poll = select.poll()
        for descriptor in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(descriptor, False)
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._stderr, select.POLLIN)
        self._stop = stop
        self._unsent = b""
        self._output = bytearray()
        self._in_log_line = False
        self._log = b""

    def send(self, request: bytes) -> None:
        self._unsent += request
        with contextlib.suppress(BrokenPipeError):
            self._write()

    def receive(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        while (reply := self._take_reply()) is None:
            if self._stop.is_set():
                raise Interrupted
            left = deadline - time.monotonic()
            if left <= 0:
                raise self._timeout(timeout)
            ready = self._poll.poll(1000 * min(left, _TICK))
            for descriptor, _ in ready:
                self._attend(descriptor)
            # A child of the adapter may hold the pipes open after the adapter has gone.
            if not ready and self._child.poll() is not None and not self._poll.poll(0):
                raise self._crash("closed its output")
        return reply

    def _timeout(self, timeout: float) -> Fault:
        hint = "; it has stopped reading" if self._unsent else ""
        if self._output or self._in_log_line:
            hint = "; its last line of output has no end"
        return Fault("timeout", f"no reply within {timeout:g} s{hint}")

    def _attend(self, descriptor: int) -> None:
        if descriptor == self._stdin:
            try:
                self._write()
            except BrokenPipeError:
                raise self._crash("closed its input") from None
        elif data := os.read(descriptor, _CHUNK):
            if descriptor == self._stdout:
                self._output += data
            else:
                self._note(data)
        elif descriptor == self._stdout:
            raise self._crash("closed its output")
        else:
            self._poll.unregister(descriptor)

    def _write(self) -> None:
        self._poll.register(self._stdin, select.POLLOUT)
        with contextlib.suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        if not self._unsent:
            self._poll.unregister(self._stdin)

    def _take_reply(self) -> bytes | None:
        """The next whole reply, if it has come. Output before it goes to the log."""
        output = self._output
        if not output:
            return None
        if self._in_log_line:
            self._skip(output.find(b"\n") + 1 or len(output))
        if not (found := _REPLY_START.search(output)):
            last_line = output[output.rfind(b"\n") + 1 :]
            self._skip(
                len(output) - (len(last_line) if codecs.BOM_UTF8.startswith(last_line) else 0)
            )
            return None
        self._skip(found.start())
        end = output.find(b"\n")
        if end < 0:
            if len(output) > MAX_BYTES + _CHUNK:
                raise Fault("bad-reply", f"the reply is longer than {MAX_BYTES // 2**20} MiB")
            return None
        reply = bytes(output[:end])
        del output[: end + 1]
        return reply.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r")

    def _skip(self, length: int) -> None:
        if length:
            self._note(self._output[:length])
            self._in_log_line = self._output[length - 1] != ord("\n")
            del self._output[:length]

    def _note(self, data: bytes | bytearray) -> None:
        self._log = (self._log + data[-_LOG_BYTES:])[-_LOG_BYTES:]

    def _crash(self, otherwise: str) -> Fault:
        try:
            status = self._child.wait(4 * _TICK)
        except subprocess.TimeoutExpired:
            return Fault("crash", f"the adapter {otherwise}")
        if status < 0:
            time.sleep(_TICK)  # in case the same signal is on its way to the runner
            return Fault("crash", f"the adapter was ended by signal {-status}")
        return Fault("crash", f"the adapter exited with status {status}")

    def log(self) -> str:
        with contextlib.suppress(BlockingIOError):
            self._note(os.read(self._stderr, 16 * _CHUNK))
        return self._log.decode(errors="replace").replace("\r\n", "\n").strip()

    def hang_up(self) -> None:
        self._pipes[0].close()

    def close(self, deadline: float = 0) -> None:
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(0 if self._stop.is_set() else max(0, deadline - time.monotonic()))
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.wait()
            for pipe in self._pipes:
                pipe.close()


class Function:
    """An engine in this process. It still goes through JSON, so that it is judged the same."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._request = b""
        self._log = ""

    def send(self, request: bytes) -> None:
        self._request = request

    def receive(self, timeout: float) -> bytes:
        try:
            reply = self._handler(json.loads(self._request))
        except (Exception, SystemExit) as error:
            self._log = traceback.format_exc()[-_LOG_BYTES:].strip()
            raise Fault("crash", f"the engine raised {type(error).__name__}") from None
        try:
            return json.dumps(reply).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise Fault("bad-reply", f"the reply is not JSON: {error}") from None

    def log(self) -> str:
        return self._log

    def hang_up(self) -> None:
        pass

    def close(self, deadline: float = 0) -> None:
        pass
