"""Testing an engine in one game: detect its readings, play the cases, explain what failed."""

import contextlib
from collections.abc import Callable, Iterable, Iterator

from attrs import evolve

from tictacspec.conformance.adapters import Pool, Reply
from tictacspec.conformance.blame import Findings
from tictacspec.conformance.cases.family import Case, spread
from tictacspec.conformance.cases.generated import generated
from tictacspec.conformance.channels import Fault
from tictacspec.conformance.faults import Faults, Patience
from tictacspec.conformance.hello import Offer
from tictacspec.conformance.inquiry import Inquiry
from tictacspec.conformance.plan import Plan
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.readings import Detective
from tictacspec.conformance.results import Failure, GameResult
from tictacspec.conformance.shrinking import GivenUp
from tictacspec.conformance.suites import Suite
from tictacspec.conformance.symptoms import first_mismatch
from tictacspec.records.record import Json

# Told the game, what is going on, and how much of the game's work is done, from 0 to 1.
Progress = Callable[[str, str, float], None]

_REPEATED_CASES = 3


class Trial:
    def __init__(
        self, suite: Suite, offer: Offer, plan: Plan, pool: Pool, patience: Patience, tell: Progress
    ) -> None:
        self._suite, self._game, self._offer, self._plan = suite, suite.game, offer, plan
        self._pool, self._tell = pool, tell
        self._terms = plan.terms(suite.game, offer)
        self.result = GameResult(plan.rules(suite), untested=plan.untested(self._terms, offer))
        self._findings = Findings(suite)
        self._faults = Faults(suite, patience)
        self._passed: list[Case] = []
        self._endings: dict[object, Case] = {}
        self._misfits: dict[str | None, str] = {}

    def run(self) -> None:
        try:
            self._detect_readings()
            self._play_cases()
            self.result.complete = True
        except GivenUp as why:
            self.result.untested.append(f"the remaining cases, as {why}")
        finally:
            # These stand if the run is cut short before they are shrunk.
            self._report(self._findings.convict() + self._faults.failures())
        if self._faults.can_restart:
            self._tell(self._game.name, "shrinking", 1)
            self._explain()
        self._tell(self._game.name, "done", 1)

    def _explain(self) -> None:
        inquiry = Inquiry(self._pool.first, self._terms, self._findings, self._faults)
        if cause := inquiry.root_cause(self._passed):
            self.result.complete = False
            self.result.untested.append(f"whatever fails, until {cause.rule} holds")
        mismatches = [cause] if cause else self._findings.convict(inquiry.retry)
        self._report(mismatches + self._faults.shrunk(self._pool.first))

    def _report(self, failures: list[Failure]) -> None:
        result = self.result
        failures = [evolve(it, detail=self._misfits.get(it.rule, it.detail)) for it in failures]
        result.failures = [failure for failure in failures if self._is_wanted(failure)]
        if not result.failures and not any(result.upheld[rule] for rule in result.rules):
            result.failures = failures  # they have kept every wanted rule from being tested
        result.filtered_out = [str(it.rule) for it in failures if it not in result.failures]

    def _is_wanted(self, failure: Failure) -> bool:
        if failure.rule not in self._suite.rules:
            return True
        return not self._plan.skips(failure.rule) and any(map(self._plan.wants, failure.suspects))

    def _detect_readings(self) -> None:
        def ask(playout: Playout) -> list[Json] | None:
            return self._take(Case("probe", playout), self._pool.first.play(playout))

        self._tell(self._game.name, "detecting readings", 0)
        demands = self._plan.demands(self._game, self._offer)
        detective = Detective(self._suite, self._terms, demands, self.result, ask)
        detective.detect(self._plan.record)
        self._terms, self._misfits = detective.terms, detective.misfits
        for playout, replies in detective.answers():
            if mismatch := first_mismatch(playout, replies):
                self._findings.add(Case("probe", playout), mismatch)

    def _play_cases(self) -> None:
        if record := self._plan.record:
            playout = Playout(self._terms, spread(self._terms, 0), record.moves)
            if left_out := playout.left_out:
                self.result.untested.append(f"{left_out} of the moves, which may not be sent")
            self._judge([Case("record", playout)])
            return
        wanted = set(self.result.rules)
        if len(wanted) == len(self._suite.rules):
            self._judge(self._cases())
        else:
            self._judge(case for case in self._cases() if not wanted.isdisjoint(case.rules()))
            if self._findings:  # blame needs the simpler cases too
                self._judge(case for case in self._cases() if wanted.isdisjoint(case.rules()))
        self._look_for_leftovers()

    def _look_for_leftovers(self) -> None:
        """Judge one case at a time, so that all of them go to the same adapter."""
        cases = [case for case in self._passed for _ in range(2)]
        if self._suite.audit and not self._findings:
            for ending in list(self._endings.values()):
                self._suite.audit(playout := Playout(self._terms, ending.playout.options))
                cases += [ending, Case("audit", playout)]
        for case in cases:
            self._judge([case])

    def _cases(self) -> Iterator[Case]:
        suite, plan = self._suite, self._plan
        parts = len(suite.families) + 2
        for number, (name, cases) in enumerate(suite.fixed_cases(self._terms)):
            self._tell(self._game.name, name, number / parts)
            yield from cases
        for number, case in enumerate(generated(self._terms, suite.style, plan.seed, plan.cases)):
            self._tell(self._game.name, "generated", (parts - 1 + number / plan.cases) / parts)
            yield case

    def _judge(self, cases: Iterable[Case]) -> None:
        with contextlib.closing(self._pool.play(cases)) as played:
            for case, reply in played:
                if (observations := self._take(case, reply)) is None:
                    continue
                if mismatch := first_mismatch(case.playout, observations):
                    self._findings.add(case, mismatch)
                    continue
                self.result.upheld.update(case.rules())
                if len(self._passed) < _REPEATED_CASES and case not in self._passed:
                    self._passed.append(case)
                self._note_ending(case)

    def _note_ending(self, case: Case) -> None:
        if (end := case.playout.position).outcome:
            self._endings.setdefault((end.outcome.reason, end.outcome.winner, end.score), case)

    def _take(self, case: Case, reply: Reply) -> list[Json] | None:
        self.result.cases += 1
        if isinstance(reply, Fault):
            self._faults.add(case, reply)
            return None
        self.result.steps += len(reply)
        self._faults.has_replied = True
        return reply
