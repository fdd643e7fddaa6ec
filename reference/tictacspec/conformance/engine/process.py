"""An adapter as a process that may do anything."""

import asyncio
import codecs
import contextlib
import re
import threading
import time
from collections.abc import Callable, Sequence
from typing import cast

from tictacspec.conformance.engine import system
from tictacspec.conformance.engine.channel import LOG_BYTES, AdapterError, Interrupted
from tictacspec.records.decode import MAX_BYTES

_TICK = 0.05  # seconds between looks at the clock, and at whether the run has been stopped
_REPLY_START = re.compile(rb"^(?:\xef\xbb\xbf)?\{", re.M)


class Process(asyncio.SubprocessProtocol):
    """The event loop runs only while the runner waits, so no call hoards the adapter's output."""

    def __init__(self, command: Sequence[str], stop: threading.Event) -> None:
        self._stop = stop
        self._output = bytearray()
        self._in_log_line = self._is_waiting = False
        self._log = b""
        self._closed: list[int] = []  # the pipes that the adapter has closed
        self._exited_at: float | None = None
        self._loop = loop = system.new_loop()
        words = system.find_program(command[0]), *command[1:]
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(loop.close)
            try:
                starting = loop.subprocess_exec(lambda: self, *words, **system.APART)
                self._child, _ = loop.run_until_complete(starting)
                on_failure.callback(self._child.close)
                self._end = system.adopt(self._child.get_pid())
            except OSError as error:
                example = f"{system.PYTHON} adapter.py"
                advice = f"give a program and its arguments as separate words, as in {example}"
                cause = f"{command[0]!r} can't be started ({error.strerror}): {advice}"
                raise AdapterError("crash", cause) from None
            on_failure.pop_all()
        self._stdin = cast(asyncio.WriteTransport, self._child.get_pipe_transport(0))
        self._tick()

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        assert not isinstance(data, str)  # on Windows it is a bytearray
        if fd == 1:
            self._output += data
            self._wake()
        else:
            self._note(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._closed.append(fd)
        self._wake()

    def process_exited(self) -> None:
        self._exited_at = time.monotonic()
        self._wake()

    def _tick(self) -> None:
        self._loop.call_later(_TICK, self._tick)
        self._wake()

    def _wake(self) -> None:
        if self._is_waiting:
            self._loop.stop()

    def _wait(self) -> None:
        """Until something happens, or the next tick."""
        self._is_waiting = True
        self._loop.run_forever()
        self._is_waiting = False

    def _wait_until(self, is_done: Callable[[], object], deadline: float) -> None:
        while not is_done() and time.monotonic() < deadline:
            self._wait()
            self._note(self._output)
            self._output.clear()

    def send(self, request: bytes) -> None:
        if not self._stdin.is_closing():
            self._stdin.write(request)

    def receive(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        while (reply := self._take_reply()) is None:
            now = time.monotonic()
            if self._stop.is_set():
                raise Interrupted
            # A child of the adapter may hold the pipes open after the adapter has gone.
            if 1 in self._closed or now > (self._exited_at or now) + 4 * _TICK:
                raise self._crash("closed its output")
            if 0 in self._closed:  # its reply may still be on the way
                deadline = min(deadline, now + 10 * _TICK)
            if now > deadline:
                raise self._crash("closed its input") if 0 in self._closed else self._late(timeout)
            self._wait()
        return reply

    def _late(self, timeout: float) -> AdapterError:
        hint = "; it has stopped reading" if self._stdin.get_write_buffer_size() else ""
        if self._output or self._in_log_line:
            hint = "; its last line of output has no end"
        return AdapterError("timeout", f"no reply within {timeout:g} s{hint}")

    def _take_reply(self) -> bytes | None:
        """The next whole reply, if it has come. Output before it goes to the log."""
        output = self._output
        if not output:
            return None
        if self._in_log_line:
            self._skip(output.find(b"\n") + 1 or len(output))
        if not (found := _REPLY_START.search(output)):
            last_line = output[output.rfind(b"\n") + 1 :]
            kept = len(last_line) if codecs.BOM_UTF8.startswith(last_line) else 0
            self._skip(len(output) - kept)
            return None
        self._skip(found.start())
        if (end := output.find(b"\n")) < 0:
            if len(output) > MAX_BYTES + len(codecs.BOM_UTF8 + b"\r"):
                limit = MAX_BYTES // 2**20
                raise AdapterError("bad-reply", f"the reply is longer than {limit} MiB")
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
        self._log = (self._log + data[-LOG_BYTES:])[-LOG_BYTES:]

    def _crash(self, otherwise: str) -> AdapterError:
        self._wait_until(lambda: self._exited_at, time.monotonic() + 10 * _TICK)
        if (status := self._child.get_returncode()) is None:
            return AdapterError("crash", f"the adapter {otherwise}")
        if status < 0:
            time.sleep(_TICK)  # in case the same signal is on its way to the runner
            return AdapterError("crash", f"the adapter was ended by signal {-status}")
        # Windows' codes for crashes, such as 0xc0000005, are known by their hexadecimal.
        shown = hex(status) if status >= 2**31 else status
        return AdapterError("crash", f"the adapter exited with status {shown}")

    def log(self) -> str:
        for _ in range(4):  # what is in the pipe takes more than one turn of the loop to arrive
            self._loop.call_soon(self._wake)
            self._wait()
        return self._log.decode(errors="replace").replace("\r\n", "\n").strip()

    def hang_up(self) -> None:
        self._stdin.close()

    def close(self, deadline: float = 0) -> None:
        try:
            self._wait_until(lambda: self._exited_at or self._stop.is_set(), deadline)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                self._end()
            self._wait_until(lambda: self._exited_at, time.monotonic() + 5)
            self._child.close()
            self._wait_until(lambda: len(self._closed) == 3, time.monotonic() + 1)
            self._loop.close()
