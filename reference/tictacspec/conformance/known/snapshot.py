"""What a list of known failures holds, and how a run compares with it.

A run is green only if each case gets the right reply, or exactly the wrong reply that is listed.
"""

import hashlib
import json
from collections.abc import Mapping

from attrs import Factory, define, evolve, frozen

from tictacspec.conformance import defaults
from tictacspec.conformance.changes.change import Change
from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.readings import PROBES
from tictacspec.conformance.run.records import RECORD
from tictacspec.conformance.run.results import GameRun, Result, steady_part
from tictacspec.conformance.vectors.generated import GENERATED
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.vector import family_of
from tictacspec.games.core import Value

DIGEST_LENGTH = 12


@frozen
class Snapshot:
    """The content of a list. An empty one expects every reply to be right.

    Attributes:
        readings: The reading to demand, by the name of the ruling.
        findings: The exact findings, each with the name of its game.
        replies: For the id of each other wrong case, the digest of its reply.
    """

    seed: int = defaults.SEED
    cases: int = defaults.CASES
    readings: Mapping[str, Value] = Factory(dict)
    findings: frozenset[tuple[str, Change]] = frozenset()
    replies: Mapping[str, str] = Factory(dict)

    def plan(self, flags: Plan, seed: int | None, cases: int | None) -> Plan:
        """Return the plan of a run that has this list's set-up, where no flag says otherwise."""
        readings = {} if flags.strict else dict(self.readings)
        for record in flags.records:
            for name in record.options:
                readings.pop(name, None)
        return evolve(
            flags,
            seed=self.seed if seed is None else seed,
            cases=self.cases if cases is None else cases,
            rulings=readings | dict(flags.rulings),
        )

    def rules(self, suite: Suite) -> ChangedRules:
        """Return a game with all its findings. The right replies are those of that game."""
        own = [change for game, change in self.findings if game == suite.game.name]
        return ChangedRules(suite, own)


def digest(result: Result) -> str:
    """Return a short text that stands for a whole reply, or for the kind of an error."""
    if result.error:
        return result.error.kind
    steps = [step.to_json() for step in steady_part(result.unpack()[1])]
    for mismatch in result.mismatches:
        if mismatch.aspect in ("key", "choice"):
            for at in (mismatch.step, *mismatch.later_steps):
                steps[at][mismatch.aspect] = "wrong"
    return hashlib.sha256(json.dumps(steps, sort_keys=True).encode()).hexdigest()[:DIGEST_LENGTH]


@define
class Comparison:
    """How the run of one game compares with a list.

    Attributes:
        known: The wrong results that are just as listed.
        new: Those that the list expected to be right.
        changed: Those that it expected to be wrong in another way.
        fixed: The results that it expected to be wrong, and that now follow the rules, or the
            rules with its findings.
        unsent: The ids of listed cases that a run of the whole game no longer sends.
        mended: The listed findings that a diagnosis shows the engine to have lost.
    """

    known: set[Result] = Factory(set)
    new: list[Result] = Factory(list)
    changed: list[Result] = Factory(list)
    fixed: list[Result] = Factory(list)
    unsent: list[str] = Factory(list)
    mended: list[Change] = Factory(list)

    @property
    def is_same(self) -> bool:
        return not (self.new or self.changed or self.fixed or self.unsent)


def compare(listed: Snapshot, run: GameRun, plan: Plan) -> Comparison:
    comparison = Comparison()
    for result in run.results:
        listed_digest = listed.replies.get(result.vector.id)
        is_as_listed = digest(result) == listed_digest if listed_digest else result.fits_findings
        if is_as_listed and not result.varies:
            if not result.is_right:
                comparison.known.add(result)
        elif result.is_right or (result.fits_findings and not result.varies):
            comparison.fixed.append(result)
        elif listed_digest:
            comparison.changed.append(result)
        else:
            comparison.new.append(result)
    comparison.unsent = _unsent(listed, run, plan)
    return comparison


def _unsent(listed: Snapshot, run: GameRun, plan: Plan) -> list[str]:
    if plan.is_narrowed or not run.is_finished:
        return []
    # Which of these cases are sent depends on the engine's replies, or on the flags.
    optional = [PROBES, RECORD]
    if (plan.seed, plan.cases) != (listed.seed, listed.cases):
        optional.append(GENERATED)
    sent = {result.vector.id for result in run.results}
    return [
        case
        for case in listed.replies
        if case.startswith(f"{run.name}/") and case not in sent and family_of(case) not in optional
    ]
