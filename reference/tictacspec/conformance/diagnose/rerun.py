"""Trying a failure's command before it is printed."""

from collections.abc import Sequence

from attrs import evolve

from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.engine.channel import Interrupted
from tictacspec.conformance.run.execute import Execution, Sender
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.records import RECORD
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import JUDGE
from tictacspec.records.record import Record


def confirmed_rerun(sender: Sender, run: GameRun, games: Sequence[Playout]) -> tuple[Record, ...]:
    """Return the plainest records of these games that fail in a new process, if any do."""
    plain = tuple(map(_with_options_that_matter, games))
    whole = tuple(game.record for game in games)
    only_rules = [JUDGE] if games[-1].capabilities.judged else []
    for records in [plain] if plain == whole else [plain, whole]:
        if _fails(sender, run, Plan(records=records, only_rules=only_rules)):
            return records
    return ()


def _with_options_that_matter(playout: Playout) -> Record:
    """Keep the readings that the game meets, and any set-up that isn't the default."""
    options = {
        name: value
        for name, value in playout.depends_on().items()
        if playout.game.options[name].is_ruling or value != playout.game.options[name].values[0]
    }
    return evolve(playout.record, options=options)


def _fails(sender: Sender, run: GameRun, plan: Plan) -> bool:
    if sender.pool.first.is_lost:
        return False
    execution = Execution(
        ChangedRules(run.suite), run.offer, plan, Sender(sender.pool, sender.store)
    )
    sender.pool.first.close()
    try:
        execution.execute()
    except Interrupted:
        return False
    has_failed = any(result.vector.family == RECORD for result in execution.run.wrong)
    return has_failed and not sender.pool.first.is_lost
