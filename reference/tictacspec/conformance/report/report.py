"""What a run found."""

from collections import Counter
from datetime import UTC, datetime

from attrs import Factory, define, frozen

from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.diagnose.failures import Failure
from tictacspec.conformance.engine.client import Launch
from tictacspec.conformance.known.matching import Pass
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.run.verdict import Verdict
from tictacspec.protocol.hello import CAPABILITIES, Engine


@frozen
class GameReport:
    run: GameRun
    verdict: Verdict
    diagnosis: Diagnosis
    passes: list[Pass]

    @property
    def passed(self) -> bool:
        return self.run.is_complete and self.diagnosis.known.issuperset(self.verdict.against)

    def is_known(self, rule: str) -> bool:
        """It failed or was blocked, but only by known failures."""
        against = self.verdict.rules[rule].against
        return bool(against) and self.diagnosis.known.issuperset(against)

    @property
    def unseen(self) -> list[str]:
        """The optional keys that the engine doesn't send, then what it doesn't list in `can`."""
        run = self.run
        keys: list[str] = [
            key for key in ("legal", "hand", "last_board") if key in run.suite.game.keys
        ]
        keys = [key for key in (*keys, "key") if key not in run.keys_sent and run.keys_sent]
        words = [word for word in CAPABILITIES if word not in run.terms.can]
        return keys + words if "play" in run.terms.can else ["play"]


@define
class Report:
    launch: Launch
    plan: Plan
    engine: Engine | None = None
    games: dict[str, GameReport] = Factory(dict)
    skipped: list[str] = Factory(list)  # why whole games went untested
    notes: list[str] = Factory(list)
    partial: bool = False
    error: str | None = None  # why there is no verdict
    started: datetime = Factory(lambda: datetime.now(UTC))

    @property
    def failures(self) -> list[Failure]:
        return [failure for game in self.games.values() for failure in game.diagnosis.failures]

    @property
    def counts(self) -> Counter[str]:
        """The cases by their results."""
        return Counter(it.status for game in self.games.values() for it in game.run.results)

    @property
    def cases(self) -> int:
        return sum(it.was_sent for game in self.games.values() for it in game.run.results)

    @property
    def steps(self) -> int:
        return sum(game.run.steps for game in self.games.values())

    @property
    def passed(self) -> bool:
        """Nothing that was asked for went wrong, unless it was known to."""
        is_whole = not self.partial and not self.error
        return is_whole and all(game.passed for game in self.games.values())

    @property
    def conforms(self) -> bool:
        return self.passed and not any(game.run.wrong for game in self.games.values())
