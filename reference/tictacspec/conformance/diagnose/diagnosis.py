"""What a diagnosis comes to: findings about an engine as a whole, and short games that fail."""

from collections.abc import Collection

from attrs import Factory, frozen

from tictacspec.conformance.changes.change import Change
from tictacspec.conformance.run.mismatch import Mismatch
from tictacspec.conformance.run.results import Result
from tictacspec.records.record import Json, Record


@frozen
class Finding:
    """A statement about an engine that has been checked against all of its replies.

    Attributes:
        data: Its details, for the JSON report.
        change: The change to the rules that it amounts to, if it is exact.
        results: If it isn't exact, the results that it accounts for.
    """

    kind: str
    rule: str
    text: str
    data: Json
    change: Change | None = None
    results: Collection[Result] = ()


@frozen
class Failure:
    """One short game, which stands for all the cases that went wrong in the same way.

    Attributes:
        kind: It is `mismatch`, or the kind of an `AdapterError`.
        record: The game, with the readings that it was judged by.
        case: The id of the case that it was shrunk from.
        rule: The likeliest cause.
        other_rules: The causes that the game doesn't rule out. If there are none, `rule` failed.
        earlier: A game that must be played first.
        rerun: Games that were seen to fail in a new process. With none, only the whole run was.
        is_explained: The findings account for all of its results.
        is_under_findings: Its game is judged by the rules as a list's exact findings change them.
    """

    kind: str
    record: Record
    case: str
    rule: str | None
    results: list[Result]
    other_rules: tuple[str, ...] = ()
    mismatch: Mismatch | None = None
    expected: Json = Factory(dict)
    actual: Json = Factory(dict)
    detail: str | None = None
    earlier: Record | None = None
    judged: bool = False
    rerun: tuple[Record, ...] = ()
    is_explained: bool = False
    is_under_findings: bool = False

    @property
    def game(self) -> str:
        return self.record.game.name

    @property
    def name(self) -> str:
        return " or ".join([self.rule, *self.other_rules]) if self.rule else self.kind


@frozen
class Diagnosis:
    """All that was found out about one game.

    Attributes:
        failed_rules: The rules that a failure or an exact finding shows to be broken.
        explained: The wrong results that the findings account for.
        limit: The requests and steps that were allowed, if they were too few.
    """

    findings: list[Finding] = Factory(list)
    failures: list[Failure] = Factory(list)
    failed_rules: set[str] = Factory(set)
    explained: set[Result] = Factory(set)
    limit: tuple[int, int] | None = None
