"""Bringing a list of known failures up to date with a run."""

from collections.abc import Collection

from attrs import evolve

from tictacspec.conformance.changes.change import Change
from tictacspec.conformance.known.snapshot import Snapshot, digest
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.generated import GENERATED
from tictacspec.conformance.vectors.vector import family_of


def with_findings(
    listed: Snapshot, game: str, mended: Collection[Change], found: Collection[Change]
) -> Snapshot:
    """Return the list without a game's mended findings, and with those that were found."""
    replaced = {change.subject for change in found}
    kept = {
        (name, change)
        for name, change in listed.findings
        if name != game or (change not in mended and change.subject not in replaced)
    }
    return evolve(listed, findings=frozenset(kept | {(game, change) for change in found}))


def with_replies(listed: Snapshot, runs: Collection[GameRun], plan: Plan) -> Snapshot:
    """Return the list with the set-up and the wrong replies of these runs.

    The runs must have been made with this list's findings. Lines on the cases that a filter left
    out stay as they are.
    """
    games_left_out = {_game_of(case) for case in listed.replies} - {run.name for run in runs}
    if not plan.is_narrowed and not games_left_out:
        listed = evolve(listed, seed=plan.seed, cases=plan.cases)
    has_same_seed_and_count = (listed.seed, listed.cases) == (plan.seed, plan.cases)

    def is_left_out(case: str) -> bool:
        if family_of(case) == GENERATED and not has_same_seed_and_count:
            return True
        return plan.is_narrowed or _game_of(case) in games_left_out

    replies = {case: old for case, old in listed.replies.items() if is_left_out(case)}
    readings = dict(listed.readings)
    for run in runs:
        if not plan.records:
            readings |= {ruling: reading for ruling, reading in run.readings.items() if reading}
            readings |= plan.demands(run.suite.game, run.offer)
        for result in run.results:
            replies.pop(result.vector.id, None)
            if not result.fits_findings:
                replies[result.vector.id] = digest(result)
    return evolve(listed, readings=readings, replies=replies)


def _game_of(case: str) -> str:
    return case.partition("/")[0]
