"""What a run found."""

from collections import Counter
from collections.abc import Sequence

from attrs import Factory, define, frozen

from tictacspec.conformance.adapters import Launch
from tictacspec.conformance.hello import Engine
from tictacspec.conformance.plan import Plan
from tictacspec.games.core import Value
from tictacspec.records.record import Json, Record


@frozen
class Failure:
    kind: str
    record: Record  # the shrunk case, with the readings that it was judged by
    case: str  # the id of the case that it was shrunk from
    rule: str | None = None
    step: int | None = None
    expected: Json | None = None
    actual: Json | None = None
    keys: tuple[str, ...] = ()  # those that differ
    detail: str | None = None
    suspects: tuple[str, ...] = ()  # every rule that could be at fault
    known: bool = False

    @property
    def game(self) -> str:
        return self.record.game.name


@define
class GameResult:
    rules: Sequence[str]  # those that were asked for
    cases: int = 0
    steps: int = 0
    upheld: Counter[str] = Factory(Counter)  # for each rule, the passing cases that showed it
    rulings: dict[str, Value | None] = Factory(dict)
    failures: list[Failure] = Factory(list)
    untested: list[str] = Factory(list)
    filtered_out: list[str] = Factory(list)  # broken rules that weren't asked for
    complete: bool = False  # every case was judged

    def gaps(self) -> list[str]:
        return self.untested + [
            f"{rule}, which fails but is filtered out" for rule in self.filtered_out
        ]

    def untested_rules(self) -> list[str]:
        blamed = {failure.rule for failure in self.failures}
        return [rule for rule in self.rules if not self.upheld[rule] and rule not in blamed]


@define
class Report:
    launch: Launch
    plan: Plan
    engine: Engine | None = None
    games: dict[str, GameResult] = Factory(dict)
    skipped: list[str] = Factory(list)  # why whole games went untested
    unexpected_passes: list[tuple[str, str]] = Factory(list)  # game and rule
    partial: bool = False

    @property
    def failures(self) -> list[Failure]:
        return [failure for game in self.games.values() for failure in game.failures]

    @property
    def cases(self) -> int:
        return sum(game.cases for game in self.games.values())

    @property
    def steps(self) -> int:
        return sum(game.steps for game in self.games.values())

    @property
    def conforms(self) -> bool:
        return not self.partial and not self.failures

    @property
    def passed(self) -> bool:
        """Nothing failed that wasn't known to."""
        return not self.partial and all(failure.known for failure in self.failures)

    @property
    def untested(self) -> list[str]:
        return self.skipped + [
            f"{name}: {what}"
            for name, game in self.games.items()
            for what in game.gaps() + [f"rule {rule}" for rule in self.missed_rules(game)]
        ]

    def missed_rules(self, game: GameResult) -> list[str]:
        """Nobody expects one record to show every rule."""
        return [] if self.plan.record else game.untested_rules()
