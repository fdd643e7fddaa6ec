"""Trying a failure's command before it is printed."""

from collections.abc import Sequence

from attrs import evolve

from tictacspec.conformance.diagnose.diagnosis import Rerun
from tictacspec.conformance.engine.channel import Interrupted
from tictacspec.conformance.run.execute import Execution, Sender
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.run.verdict import judge
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.records.record import Record


def confirmed_rerun(
    sender: Sender, run: GameRun, games: Sequence[Playout], rule: str | None
) -> Rerun | None:
    """Return the plainest command that fails in a new process, or None if none does."""
    plain = tuple(map(_with_options_that_matter, games))
    whole = tuple(game.record for game in games)
    reruns = [Rerun(plain, rule), Rerun(whole, rule), Rerun(whole, None)]
    for index, rerun in enumerate(reruns):
        if rerun not in reruns[:index] and _fails(sender, run, rerun):
            return rerun
    return None


def _with_options_that_matter(playout: Playout) -> Record:
    """Keep the readings that the game meets, and any set-up that isn't the default."""
    options = {
        name: value
        for name, value in playout.depends_on().items()
        if playout.game.options[name].is_ruling or value != playout.game.options[name].values[0]
    }
    return evolve(playout.record, options=options)


def _fails(sender: Sender, run: GameRun, rerun: Rerun) -> bool:
    if sender.pool.first.is_lost:
        return False
    plan = Plan(records=rerun.records, only_rules=[rerun.rule] if rerun.rule else [])
    execution = Execution(run.suite, run.offer, plan, Sender(sender.pool, sender.store))
    sender.pool.first.close()
    try:
        execution.execute()
    except Interrupted:
        return False
    return not sender.pool.first.is_lost and bool(judge(execution.run, plan).against)
