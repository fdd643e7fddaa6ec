"""From all the cases that failed to one short case for each broken rule."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from tictacspec.conformance.cases.family import Case
from tictacspec.conformance.cases.generated import GENERATED
from tictacspec.conformance.playout import Playout
from tictacspec.conformance.results import Failure
from tictacspec.conformance.shrinking import shrink
from tictacspec.conformance.suites import Suite
from tictacspec.conformance.suspects import UMBRELLAS
from tictacspec.conformance.symptoms import Mismatch, Symptom

Retry = Callable[[Playout], Mismatch | None]

_LEGALITY = Symptom.ALLOWED | Symptom.DENIED


class Ranked(NamedTuple):
    rank: int  # its row in the game's table of suspects
    rule: str


_NO_RULE_OF_THE_GAME = Ranked(-1, "protocol.observation")


@frozen
class Finding:
    case: str
    playout: Playout  # as it was sent
    mismatch: Mismatch
    suspects: tuple[Ranked, ...]  # the most special first

    @property
    def is_random(self) -> bool:
        return f"/{GENERATED}/" in self.case

    def names(self, rule: str) -> bool:
        return any(suspect.rule == rule for suspect in self.suspects)

    def failure(self, rule: str, detail: str | None = None) -> Failure:
        wrong = self.mismatch
        record = self.playout.prefix(wrong.step).record
        seen = wrong.step, wrong.expected, wrong.actual, wrong.keys
        suspects = (rule, *(suspect.rule for suspect in self.suspects))
        return Failure("mismatch", record, self.case, rule, *seen, detail, suspects)


class Findings:
    """The shortest failing case for each set of suspects, which keeps memory flat."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._shortest: dict[object, Finding] = {}

    def examine(self, case: Case, mismatch: Mismatch) -> Finding:
        suspects = enumerate(self._suite.suspects)
        fitting = [Ranked(rank, it.rule) for rank, it in suspects if it.fits(mismatch)]
        return Finding(
            case.id, case.playout, mismatch, (*reversed(fitting or [_NO_RULE_OF_THE_GAME]),)
        )

    def add(self, case: Case, mismatch: Mismatch) -> None:
        finding = self.examine(case, mismatch)
        key = finding.suspects, mismatch.symptom
        kept = self._shortest.setdefault(key, finding)
        # Fixed cases come first and are plainer, so a random one never takes their place.
        if mismatch.step < kept.mismatch.step and finding.is_random == kept.is_random:
            self._shortest[key] = finding

    def __iter__(self) -> Iterator[Finding]:
        """The most basic first."""
        findings = self._shortest.values()
        return iter(sorted(findings, key=lambda it: (it.suspects, it.mismatch.step)))

    def __bool__(self) -> bool:
        return bool(self._shortest)

    def convict(self, retry: Retry | None = None) -> list[Failure]:
        """A failure for each finding that the others don't account for; shrunk, if it can retry."""
        convicted: dict[str, Finding] = {}
        for finding in self:
            if not any(finding.names(rule) for rule in convicted):
                rule, smallest = finding.suspects[0].rule, finding
                if retry:
                    rule, smallest = self._shrink(finding, retry)
                if not any(smallest.names(earlier) for earlier in convicted):
                    convicted[rule] = smallest
        _merge_under_umbrellas(convicted)
        _acquit_the_explained(convicted)
        return [finding.failure(rule, _hint(finding)) for rule, finding in convicted.items()]

    def _shrink(self, finding: Finding, retry: Retry) -> tuple[str, Finding]:
        """Shrinking drops what a fault doesn't need, and with it the suspects that are innocent."""
        blamed, alike = finding.suspects[0], finding.mismatch.symptom
        # Holding to the symptom keeps a case from slipping to another fault. But a random game
        # often shows a known fault in a roundabout way, and should be let find its way back.
        if finding.is_random and not alike & _LEGALITY:
            alike = ~_LEGALITY

        def test(playout: Playout) -> int | None:
            nonlocal blamed, finding
            mismatch = retry(playout)
            if not mismatch or not mismatch.symptom & alike:
                return None
            smaller = self.examine(Case("", playout), mismatch)
            if smaller.suspects[0] > blamed and not smaller.names(blamed.rule):
                return None
            blamed = min(blamed, smaller.suspects[0])
            finding = evolve(smaller, case=finding.case)
            return mismatch.step

        shrink(self._suite, finding.playout.prefix(finding.mismatch.step), test)
        return blamed.rule, finding


def _merge_under_umbrellas(convicted: dict[str, Finding]) -> None:
    for umbrella, rules in UMBRELLAS.items():
        if rules <= convicted.keys():
            first, *_ = [convicted.pop(rule) for rule in sorted(rules)]
            convicted.setdefault(umbrella, first)


def _acquit_the_explained(convicted: dict[str, Finding]) -> None:
    """A later conviction can account for an earlier one, too."""
    for rule, finding in list(convicted.items()):
        if any(finding.names(other) and not it.names(rule) for other, it in convicted.items()):
            del convicted[rule]


def _hint(finding: Finding) -> str | None:
    """A wrong board is often the right one for another move, such as a turn the other way."""
    mismatch, game = finding.mismatch, finding.playout.game
    if mismatch.symptom != Symptom.BOARD or mismatch.step == 0:
        return None
    before = finding.playout.steps[mismatch.step - 1].position
    if before.board == mismatch.actual.get("board"):
        return "The engine's board did not change."
    for move in game.moves:
        if game.explain(before, move).position.board == mismatch.actual["board"]:
            return f"The engine's board is the one that {move} would give."
    return None
