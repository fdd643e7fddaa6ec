"""Crashes, hangs and bad replies: how many to bear, and the shortest game that causes each."""

from contextlib import suppress

from attrs import define

from tictacspec.conformance.adapters import Adapter
from tictacspec.conformance.cases.family import Case
from tictacspec.conformance.channels import Fault
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.results import Failure
from tictacspec.conformance.shrinking import GivenUp, shrink
from tictacspec.conformance.suites import Suite

_FAULTS_BEFORE_ANY_REPLY = 3
_RESTARTS_A_GAME = 20
_RESTARTS_TO_SHRINK = 15


@define
class Patience:
    """Timeouts are slow, so the whole run shares a few. After those, one ends a game."""

    timeouts: int = 3
    shrinking_timeouts: int = 2
    can_restart: bool = True


class Faults:
    """The shortest case for each kind of fault in one game."""

    def __init__(self, suite: Suite, patience: Patience) -> None:
        self._suite = suite
        self._patience = patience
        self._shortest: dict[str, tuple[Case, Fault]] = {}
        self._count = self._restarts = 0
        self.has_replied = False

    @property
    def can_restart(self) -> bool:
        return self._patience.can_restart

    def add(self, case: Case, fault: Fault) -> None:
        kept = self._shortest.get(fault.kind)
        if kept and fault.fatal:
            self._shortest[fault.kind] = kept[0], Fault(fault.kind, f"{kept[1]}\nThen {fault}")
        elif not kept or len(case.playout.moves) < len(kept[0].playout.moves):
            self._shortest[fault.kind] = case, fault
        self._count += 1
        self._restarts += fault.kind != "error"
        self._patience.timeouts -= fault.kind == "timeout"
        if fault.fatal:
            self._patience.can_restart = False
            raise GivenUp("the adapter could not be restarted")
        if fault.kind == "timeout" and self._patience.timeouts <= 0:
            raise GivenUp("the adapter kept timing out")
        if not self.has_replied and self._count >= _FAULTS_BEFORE_ANY_REPLY:
            raise GivenUp("the adapter gave no valid reply")
        if self._restarts >= _RESTARTS_A_GAME:
            raise GivenUp(f"the adapter had to be restarted {self._restarts} times")

    def failures(self) -> list[Failure]:
        return [
            Failure(kind, case.playout.record, case.id, detail=str(fault))
            for kind, (case, fault) in self._shortest.items()
        ]

    def shrunk(self, adapter: Adapter) -> list[Failure]:
        return [self._shrink(adapter, case, fault) for case, fault in self._shortest.values()]

    def _shrink(self, adapter: Adapter, case: Case, fault: Fault) -> Failure:
        playout, note = case.playout, ""
        recurrence = _Recurrence(adapter, self._patience, fault)
        if self.has_replied or fault.kind != "timeout":
            adapter.close()
            # Of the prefixes, only the first that fails costs a restart or a timeout.
            length = len(playout.moves)
            prefixes = map(playout.prefix, [*range(0, length, length // 64 + 1), length])
            with suppress(GivenUp):
                if failing := next(
                    (it for it in prefixes if recurrence.test(it) is not None), None
                ):
                    playout = shrink(self._suite, failing, recurrence.test)
                else:
                    note = "This did not happen again when the case was retried.\n"
        return Failure(fault.kind, playout.record, case.id, detail=f"{note}{recurrence.fault}")


@define
class _Recurrence:
    """Tries games for a fault of one kind, for as long as the restarts can be afforded."""

    adapter: Adapter
    patience: Patience
    fault: Fault  # as it was last seen
    restarts: int = _RESTARTS_TO_SHRINK

    def test(self, playout: Playout) -> int | None:
        patience = self.patience
        out_of_time = patience.shrinking_timeouts <= 0 and self.fault.kind == "timeout"
        if self.restarts <= 0 or out_of_time or not patience.can_restart:
            raise GivenUp
        reply = self.adapter.play(playout)
        if not isinstance(reply, Fault):
            return None
        patience.can_restart = not reply.fatal
        patience.shrinking_timeouts -= reply.kind == "timeout"
        self.restarts -= reply.kind != "error"
        if reply.kind == self.fault.kind and not reply.fatal:
            self.fault = reply
            return len(playout.moves)
        if reply.kind == "timeout":
            raise GivenUp  # waiting for one fault is too high a price for shrinking another
        return None
