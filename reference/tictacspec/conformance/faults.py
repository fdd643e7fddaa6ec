"""Crashes, hangs and bad replies: how many to bear, and the shortest game that causes each."""

from attrs import define

from tictacspec.conformance.adapters import Adapter
from tictacspec.conformance.cases.family import Case
from tictacspec.conformance.channels import Fault, GivenUp
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.results import Failure
from tictacspec.conformance.shrinking import shrink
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
        restarts, patience = _RESTARTS_TO_SHRINK, self._patience

        def test(playout: Playout) -> int | None:
            nonlocal fault, restarts
            may_hang = patience.shrinking_timeouts > 0 or fault.kind != "timeout"
            if restarts <= 0 or not may_hang or not patience.can_restart:
                raise GivenUp
            reply = adapter.play(playout)
            if not isinstance(reply, Fault):
                return None
            patience.can_restart = not reply.fatal
            patience.shrinking_timeouts -= reply.kind == "timeout"
            restarts -= reply.kind != "error"
            if reply.kind != fault.kind or reply.fatal:
                restarts -= _RESTARTS_TO_SHRINK // 2
                return None
            fault = reply
            return len(playout.moves)

        playout, note = case.playout, ""
        if self.has_replied or fault.kind != "timeout":
            adapter.close()
            try:
                # Only the first prefix that fails costs a restart or a timeout.
                prefixes = (
                    Playout(playout.terms, playout.options, playout.moves[:length])
                    for length in range(len(playout.moves) + 1)
                )
                if failing := next((it for it in prefixes if test(it) is not None), None):
                    playout = shrink(self._suite, failing, test)
                else:
                    note = "This did not happen again when the case was retried.\n"
            except GivenUp:
                pass
        return Failure(fault.kind, playout.record, case.id, detail=f"{note}{fault}")
