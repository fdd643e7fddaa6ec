"""Check theorems, and all that they rest on, on two cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from contextlib import ExitStack

from attrs import evolve

from tictacspec_proofs import THEOREMS
from tictacspec_proofs.checking.theorem import Theorem, Verdict, with_their_lemmas


def verdicts(
    wanted: Sequence[Theorem],
    with_obligations: bool = False,
    tell: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[tuple[Theorem, Verdict]]:
    """Each of them and of their lemmas, in reading order. `tell` hears how many are done."""
    needed = set(with_their_lemmas(wanted))
    theorems = [each for each in THEOREMS.values() if each in needed]
    with ExitStack() as stack:
        # The theorems of one game share most of their work, so each game keeps to one process.
        workers = [ProcessPoolExecutor(1, initializer=_end_with_parent) for _ in range(2)]
        for worker in workers:
            stack.callback(worker.shutdown, wait=False, cancel_futures=True)
        futures: list[Future[Verdict]] = [
            workers[_is_about_pegs(each)].submit(_check, each.id, with_obligations)
            for each in theorems
        ]
        alone: dict[str, Verdict] = {}
        for theorem, future in zip(theorems, futures, strict=True):
            while not future.done():
                tell(sum(each.done() for each in futures), len(futures))
                wait([future], timeout=0.5)
            alone[theorem.id] = future.result()
            lemmas = {each.id: alone[each.id] for each in theorem.rests_on}
            yield theorem, alone[theorem.id].resting_on(lemmas)


def _is_about_pegs(theorem: Theorem) -> bool:
    return ".turn." in theorem.proof.__module__ or "qubic" in theorem.proof.__module__


def _end_with_parent() -> None:
    def wait_and_end() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait_and_end, daemon=True).start()


def _check(name: str, with_obligations: bool) -> Verdict:
    verdict = THEOREMS[name].check_alone()
    return verdict if with_obligations else evolve(verdict, obligations=())
