"""Testing an engine in one game: detect its readings, play the cases, explain what failed."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from attrs import evolve

from tictacspec.conformance.adapters import Pool, Reply
from tictacspec.conformance.blame import Findings
from tictacspec.conformance.cases.family import Case, spread
from tictacspec.conformance.cases.generated import generated
from tictacspec.conformance.channels import Fault, GivenUp
from tictacspec.conformance.faults import Faults, Patience
from tictacspec.conformance.hello import Offer
from tictacspec.conformance.inquiry import Inquiry
from tictacspec.conformance.plan import Plan
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.readings import detect
from tictacspec.conformance.results import Failure, GameResult
from tictacspec.conformance.suites import Suite
from tictacspec.conformance.symptoms import first_mismatch
from tictacspec.wire.records import Json

# Told the game, what is going on, and how much of the game's work is done, from 0 to 1.
Progress = Callable[[str, str, float], None]

_REPEATED_CASES = 3


class Trial:
    def __init__(
        self, suite: Suite, offer: Offer, plan: Plan, pool: Pool, patience: Patience, tell: Progress
    ) -> None:
        self.result = GameResult(plan.rules(suite))
        self._suite, self._game, self._offer, self._plan = suite, suite.game, offer, plan
        self._pool, self._tell = pool, tell
        self._terms = plan.terms(suite.game, offer)
        self._findings = Findings(suite)
        self._faults = Faults(suite, patience)
        self._passed: list[Case] = []

    def run(self) -> None:
        result = self.result
        try:
            try:
                self._detect_readings()
                self._play_cases()
                result.complete = True
            except GivenUp as why:
                result.untested.append(f"the remaining cases, as {why}")
        finally:
            self._note_untested_options()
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
        def wanted(rule: str | None) -> bool:
            return rule not in self._suite.rules or rule in self.result.rules

        self.result.failures = [failure for failure in failures if wanted(failure.rule)]
        self.result.filtered_out = [str(it.rule) for it in failures if not wanted(it.rule)]

    # Readings

    def _detect_readings(self) -> None:
        demands = self._plan.demands(self._game, self._offer)
        for name in self._suite.probes:
            ruling, terms = self._game.options[name], self._terms
            if name in terms.listed or not self._needs_detecting(name, demands):
                continue
            self._tell(self._game.name, f"detecting {name}", 0)
            found = detect(self._suite, terms, ruling, demands.get(name), self._probe)
            if len(found.fitting) <= 1:
                self.result.rulings[name] = next(iter(found.fitting), None)
            elif found.clouded:
                self.result.untested.append(f"{name}, as other faults hid its reading")
            else:
                self.result.untested.append(f"{name}, as probing it takes an illegal move")
                if name not in demands:
                    terms = evolve(terms, unprobed=terms.unprobed | {ruling.rule})
            reading = demands.get(name) or (found.fitting or ruling.values)[0]
            self._terms = evolve(terms, choices={**terms.choices, name: (reading,)})

    def _needs_detecting(self, name: str, demands: Iterable[str]) -> bool:
        if record := self._plan.record:
            playout = Playout(self._terms, spread(self._terms, 0), record.moves)
            # A ruling can show in `legal` alone, so look one move past each position too.
            ahead = (
                self._game.explain(it.position, m) for it in playout.steps for m in self._game.moves
            )
            rule = self._game.options[name].rule
            return name not in demands and any(
                rule in it.rules for it in chain(playout.steps, ahead)
            )
        return True

    def _probe(self, playout: Playout) -> list[Json] | None:
        reply = self._pool.first.play(playout)
        return self._take(Case("probe", playout), reply)

    def _note_untested_options(self) -> None:
        if self._plan.record:
            return
        for name, option in self._game.options.items():
            if name in self._terms.listed or not option.is_ruling:
                offered = self._offer.options[name] if option.is_ruling else option.values
                missed = [value for value in offered if value not in self._terms.choices[name]]
                self.result.untested += [f"{name}={value}" for value in missed]
        barred = {"none": "illegal moves", "in-play": "moves after the end"}
        if what := barred.get(self._terms.refuses):
            self.result.untested.append(f"{what}, as refuses is {self._terms.refuses}")

    # Cases

    def _play_cases(self) -> None:
        if record := self._plan.record:
            playout = Playout(self._terms, spread(self._terms, 0), record.moves)
            if left_out := playout.left_out:
                self.result.untested.append(f"{left_out} of the moves, which may not be sent")
            self._judge([Case("record", playout)])
            self.result.rules = [rule for rule in self.result.rules if rule in playout.rules()]
            return
        wanted = set(self.result.rules)
        if len(wanted) == len(self._suite.rules):
            self._judge(self._cases())
        else:
            self._judge(case for case in self._cases() if not wanted.isdisjoint(case.rules()))
            if self._findings:  # blame needs the simpler cases too
                self._judge(case for case in self._cases() if wanted.isdisjoint(case.rules()))
        # The same case twice, and after other cases.
        for case in self._passed:
            self._judge([case, case])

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

    def _take(self, case: Case, reply: Reply) -> list[Json] | None:
        self.result.cases += 1
        if isinstance(reply, Fault):
            self._faults.add(case, reply)
            return None
        self.result.steps += len(reply)
        self._faults.has_replied = True
        return reply
