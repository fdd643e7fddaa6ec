"""Going back to the engine once cases have failed: is there one cause behind them all?"""

from collections.abc import Sequence

from attrs import frozen

from tictacspec.conformance import layout
from tictacspec.conformance.adapters import Adapter
from tictacspec.conformance.blame import Findings
from tictacspec.conformance.cases.family import Case, spread
from tictacspec.conformance.channels import Fault
from tictacspec.conformance.faults import Faults
from tictacspec.conformance.playout import Playout, Terms
from tictacspec.conformance.results import Failure
from tictacspec.conformance.shrinking import GivenUp
from tictacspec.conformance.symptoms import Mismatch, Symptom, first_mismatch
from tictacspec.protocol.observations import observe
from tictacspec.records.record import Json

STANDS_ALONE = "protocol.stands-alone"
_LEAK = (
    "The same request got different replies at different times. Something is left over from "
    "earlier games, or the engine is not deterministic."
)


@frozen
class Inquiry:
    adapter: Adapter
    terms: Terms
    findings: Findings
    faults: Faults

    def root_cause(self, passed: Sequence[Case]) -> Failure | None:
        """A fault that would make any verdict on the rules mere noise."""
        try:
            return (self._leak(passed) or self._wrong_layout()) if self.findings else None
        except GivenUp:
            return None

    def retry(self, playout: Playout) -> Mismatch | None:
        reply = self._ask(playout)
        return first_mismatch(playout, reply) if reply else None

    def _ask(self, playout: Playout) -> list[Json] | None:
        if not self.faults.can_restart:
            raise GivenUp
        reply = self.adapter.play(playout)
        if isinstance(reply, Fault):
            self.faults.add(Case("retry", playout), reply)
            return None
        return reply

    def _leak(self, passed: Sequence[Case]) -> Failure | None:
        for finding in self.findings:
            if any(finding.playout is case.playout for case in passed):
                return finding.failure(STANDS_ALONE, _LEAK)
        self.adapter.close()  # a fresh process has no earlier games
        for finding in self.findings:
            replies = filter(None, [self._ask(finding.playout) for _ in range(2)])
            if any(first_mismatch(finding.playout, it) != finding.mismatch for it in replies):
                return finding.failure(STANDS_ALONE, _LEAK)
        return None

    def _wrong_layout(self) -> Failure | None:
        if not any(finding.mismatch.symptom & Symptom.BOARD for finding in self.findings):
            return None
        game = self.terms.game
        moves = map(game.notation.read, layout.lopsided_moves(game.shape))
        playout = Playout(self.terms, spread(self.terms, 0), moves)
        reply = self._ask(playout) or []
        view = reply and layout.recognise(game.shape, [*observe(game, playout.steps)], reply)
        if view and (mismatch := first_mismatch(playout, reply)):
            finding = self.findings.examine(Case("layout", playout), mismatch)
            return finding.failure("protocol.board", view)
        return None
