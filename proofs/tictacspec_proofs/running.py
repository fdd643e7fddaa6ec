"""Checking theorems, and all that they rest on, in two worker processes."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from tictacspec_proofs import THEOREMS
from tictacspec_proofs.checking.theorem import Theorem, Verdict, with_their_lemmas

SECONDS_FOR_A_THEOREM = 600  # the slowest takes about 20


def verdicts(
    wanted: Sequence[Theorem],
    with_obligations: bool = False,
    tell: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[tuple[Theorem, Verdict]]:
    """Yield each theorem and its lemmas in reading order. `tell` hears how many are done."""
    needed = set(with_their_lemmas(wanted))
    theorems = [each for each in THEOREMS.values() if each in needed]
    # The theorems of one game share most of their work, so each worker starts on one game.
    queues = [[each for each in theorems if _is_about_pegs(each) == pegs] for pegs in (True, False)]
    workers = [_Worker(with_obligations) for _ in queues]
    alone: dict[str, Verdict] = {}
    try:
        for theorem in theorems:
            while theorem.id not in alone:
                for worker, own, other in zip(workers, queues, reversed(queues), strict=True):
                    if worker.theorem is None and (own or other):
                        worker.begin(own.pop(0) if own else other.pop())
                tell(len(alone), len(theorems))
                wait([worker.connection for worker in workers if worker.theorem], timeout=0.5)
                for worker in workers:
                    alone |= worker.collect()
            lemmas = {each.id: alone[each.id] for each in theorem.rests_on}
            yield theorem, alone[theorem.id].resting_on(lemmas)
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    """A worker checks one theorem at a time. If its process is lost, the next gets a new one."""

    def __init__(self, with_obligations: bool) -> None:
        self.theorem: Theorem | None = None  # the one being checked
        self.connection: Any = None
        self._process: multiprocessing.Process | None = None
        self._with_obligations = with_obligations
        self._began = 0.0

    def begin(self, theorem: Theorem) -> None:
        if self._process is None:
            self.connection, theirs = multiprocessing.Pipe()
            self._process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
            self._process.start()
            theirs.close()
        self.theorem, self._began = theorem, time.monotonic()
        with suppress(OSError):  # `collect` reports a process that has gone
            self.connection.send((theorem.id, self._with_obligations))

    def collect(self) -> dict[str, Verdict]:
        """Return the verdict, by its theorem's id, once there is one."""
        if self.theorem is None:
            return {}
        seconds = time.monotonic() - self._began
        try:
            if self.connection.poll():
                verdict: Verdict = self.connection.recv()
            elif seconds < SECONDS_FOR_A_THEOREM:
                return {}
            else:
                self.end()
                verdict = Verdict(
                    f"There is no proof: it ran for over {seconds:.0f} s.", seconds, ()
                )
        except (EOFError, OSError):
            self.end()
            reason = "the process that was checking it died, perhaps for lack of memory"
            verdict = Verdict(f"There is no proof: {reason}.", seconds, ())
        name, self.theorem = self.theorem.id, None
        return {name: verdict}

    def end(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self.connection.close()
            self._process = None


def _is_about_pegs(theorem: Theorem) -> bool:
    return ".turn." in theorem.proof.__module__ or "qubic" in theorem.proof.__module__


def _serve(connection: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends its workers
    gc.disable()  # formulas are kept for ever, so searching them for garbage would waste time
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            name, with_obligations = connection.recv()
            connection.send(THEOREMS[name].check_alone(with_obligations))
    finally:
        os._exit(1)  # the parent reports whatever went wrong, so no traceback is wanted


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
