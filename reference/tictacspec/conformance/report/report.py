"""What a run found."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from attrs import Factory, define, frozen

from tictacspec.conformance.diagnose.diagnosis import Diagnosis, Failure
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.known.snapshot import Comparison, Snapshot
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.run.verdict import RuleVerdict
from tictacspec.protocol.hello import CAPABILITIES, Engine


@frozen
class RuleReport:
    """The last word on one rule.

    Attributes:
        status: It is passed, failed, blocked or untested.
        counts: How many of its cases passed, failed, were blocked or ended in an error.
        failures: Those that fail or block it.
        is_known: Only known failures do.
        reason: Why it is blocked or untested.
    """

    status: str
    counts: Counter[str]
    failures: list[Failure]
    is_known: bool
    reason: str | None
    seconds: float


@frozen
class GameReport:
    """What a run found in one game.

    Attributes:
        is_recorded: The list of known failures has been brought up to date with this run.
    """

    run: GameRun
    verdicts: dict[str, RuleVerdict]
    comparison: Comparison
    diagnosis: Diagnosis
    is_recorded: bool = False

    @property
    def passed(self) -> bool:
        return self.run.is_finished and (self.comparison.is_same or self.is_recorded)

    @property
    def has_news(self) -> bool:
        """Say whether anything went wrong that the list doesn't allow."""
        return not self.is_known(self.run.wrong)

    def is_known(self, results: Iterable[Result]) -> bool:
        """Say whether the list allows these wrong results."""
        unlisted = {*self.comparison.new, *self.comparison.changed}
        return self.is_recorded or unlisted.isdisjoint(results)

    def rules(self) -> dict[str, RuleReport]:
        return {rule: self._rule(rule) for rule in self.verdicts}

    def _rule(self, rule: str) -> RuleReport:
        verdict, failures = self.verdicts[rule], self.diagnosis.failures
        status, reason, against = verdict.status, verdict.reason, set(verdict.against)
        behind = [failure for failure in failures if not against.isdisjoint(failure.results)]
        failed = set[Result]()
        if rule in self.diagnosis.failed_rules:
            status, reason = "failed", None
            behind = [failure for failure in failures if failure.rule == rule] or behind
            failed = {
                result for failure in behind for result in failure.results if result.mismatches
            }
            against = against or failed
        elif behind:
            reason = "by " + ", ".join(dict.fromkeys(failure.name for failure in behind))
        elif against:
            is_unsent = not any(result.was_sent for result in against)
            reason = "as not every case was sent" if is_unsent else "by the other failures"
        counts = Counter(
            "failed" if result in failed else "error" if result.error else "blocked"
            for result in against
        )
        counts["passed"] = verdict.passed
        is_known = bool(against) and self.is_known(against)
        return RuleReport(status, counts, behind, is_known, reason, verdict.seconds)

    @property
    def unseen(self) -> list[str]:
        """Return the optional keys that the engine doesn't send, and what isn't in its `can`."""
        run = self.run
        if "play" not in run.offer.can:
            return ["play"]
        keys = [key for key in ("legal", "hand", "last_board") if key in run.suite.game.keys]
        unsent = [key for key in (*keys, "key") if key not in run.keys_sent and run.steps]
        return unsent + [word for word in CAPABILITIES if word not in run.offer.can]


@define
class Report:
    """What a whole run found.

    Attributes:
        known: The list of known failures, if the run has one.
        list_path: The file that holds it.
        why_not_written: Why that file was left as it is, though it was to be written.
        partial: A signal cut the run short.
        error: Why there is no verdict, if there is none.
    """

    launch: Launch
    plan: Plan
    known: Snapshot | None = None
    list_path: Path | None = None
    why_not_written: str | None = None
    engine: Engine | None = None
    games: dict[str, GameReport] = Factory(dict)
    notes: list[str] = Factory(list)
    partial: bool = False
    error: str | None = None
    started: datetime = Factory(lambda: datetime.now(UTC))

    @property
    def failures(self) -> list[Failure]:
        return [failure for game in self.games.values() for failure in game.diagnosis.failures]

    def is_known(self, failure: Failure) -> bool:
        return self.games[failure.game].is_known(failure.results)

    @property
    def counts(self) -> Counter[str]:
        """Count the cases that passed, failed, ended in an error, or were blocked and not sent."""
        return Counter(
            _status(result) for game in self.games.values() for result in game.run.results
        )

    @property
    def cases(self) -> int:
        return sum(result.was_sent for game in self.games.values() for result in game.run.results)

    @property
    def steps(self) -> int:
        return sum(game.run.steps for game in self.games.values())

    @property
    def is_finished(self) -> bool:
        has_ended_early = self.partial or self.error
        return not has_ended_early and all(game.run.is_finished for game in self.games.values())

    @property
    def complete(self) -> bool:
        """Say whether the chosen games were tested in full."""
        return self.is_finished and not self.plan.is_narrowed and not self.counts["blocked"]

    @property
    def passed(self) -> bool:
        """Say whether each case got the right reply, or exactly the wrong one that is listed."""
        is_as_listed = all(game.passed for game in self.games.values())
        return self.is_finished and is_as_listed and not self.why_not_written

    @property
    def conforms(self) -> bool:
        return self.is_finished and not any(game.run.wrong for game in self.games.values())


def _status(result: Result) -> str:
    if not result.was_sent:
        return "blocked"
    return "error" if result.error else "failed" if result.mismatches else "passed"
