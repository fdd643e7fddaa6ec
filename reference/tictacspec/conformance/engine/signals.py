"""Letting a run wind itself up, so that no adapter is left behind and the reports are written."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all


@contextmanager
def stopping_on_signals(stop: threading.Event) -> Iterator[list[int]]:
    """Yields the signals that have come so far."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal could arrive while `set` holds its lock
            stop.set()

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        numbers.remove(signal.SIGHUP)  # as under nohup
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    previous = {number: signal.signal(number, note) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
