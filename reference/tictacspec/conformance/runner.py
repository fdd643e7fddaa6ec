"""A whole run: cases, then results, then a verdict, and only then a diagnosis."""

from collections.abc import Callable, Collection

from attrs import evolve

from tictacspec.conformance.diagnose.asking import Asker, Timeouts
from tictacspec.conformance.diagnose.diagnosis import diagnose
from tictacspec.conformance.engine.channel import AdapterError, Interrupted
from tictacspec.conformance.engine.client import Launch, Pool
from tictacspec.conformance.known.entries import Entry
from tictacspec.conformance.known.matching import Known
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.conformance.run import verdict
from tictacspec.conformance.run.execute import Execution, Limits
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun
from tictacspec.conformance.suites import SUITES
from tictacspec.protocol.hello import Engine
from tictacspec.records.decode import BadInput

# Told what is going on, how many cases have been sent, and how much is done, from 0 to 1.
Progress = Callable[[str, int, float], None]


def run(
    launch: Launch,
    plan: Plan,
    known: Collection[Entry] | None = None,
    tell: Progress = lambda *_: None,
) -> Report:
    """Raises `BadInput` if nothing can be judged."""
    report, pool = Report(launch, plan), Pool(launch)
    try:
        report.engine = greet(pool)
        _run_games(report, report.engine, pool, known, tell)
    except Interrupted:
        pass
    finally:
        pool.close()
    if launch.stop.is_set():
        report.partial = True
        report.skipped.append("the rest of the run, which was cut short")
    statuses = {it.status for game in report.games.values() for it in game.verdict.rules.values()}
    if statuses <= {"untested"} and report.passed and not plan.records:
        raise BadInput("no case to run: none that the engine can be sent shows a rule asked for")
    return report


def greet(pool: Pool) -> Engine:
    try:
        return pool.first.greet()
    except AdapterError as error:
        raise BadInput(f"no good hello: {error}") from None


def _run_games(
    report: Report, engine: Engine, pool: Pool, known: Collection[Entry] | None, tell: Progress
) -> None:
    launch, plan = report.launch, report.plan
    limits, timeouts = Limits(is_exact=known is not None), Timeouts()
    executions = {
        suite.game.name: Execution(suite, engine.games[suite.game.name], plan, pool, limits)
        for suite in plan.suites(engine)
    }
    for name in [name for name in SUITES if name not in executions]:
        why = "not asked for" if name in engine.games else "not offered by the engine"
        report.skipped.append(f"{name}: {why}")
    total, done = max(sum(it.size() for it in executions.values()), 1), 0

    def advance(doing: str, scripts: int) -> None:
        nonlocal done
        done += scripts
        cases = sum(len(it.run.results) for it in executions.values())
        tell(f"{name} {doing}", cases, min(done / total, 1))

    for name, execution in executions.items():
        try:
            if pool.first.is_lost:
                execution.run.untested.append("every case, as the adapter could not be restarted")
            elif not launch.stop.is_set():
                execution.execute(advance)
        except Interrupted:
            pass
        advance("diagnosis", 0)
        asker = Asker(pool.first, execution.run, timeouts, launch.stop)
        report.games[name] = _conclude(execution.run, plan, asker, known or ())


def _conclude(run: GameRun, plan: Plan, asker: Asker, entries: Collection[Entry]) -> GameReport:
    verdict.claim_the_rest(run)
    judged = verdict.judge(run, plan)
    known = Known(run, judged, entries)
    diagnosis = known.with_rules(diagnose(run, judged.against, plan, asker, known.results))
    return GameReport(run, judged, diagnosis, list(known.passes(plan, diagnosis)))


def list_failures(report: Report, entries: Collection[Entry]) -> list[Entry]:
    """The entries brought up to date with a run, whose failures are then all known."""
    listed = [entry for entry in entries if entry.game not in report.games]
    for name, game in report.games.items():
        known, diagnosis = Known(game.run, game.verdict, entries), game.diagnosis
        listed += known.updated(report.plan, diagnosis, game.passes)
        failures = [evolve(failure, is_known=True) for failure in diagnosis.failures]
        sent = {result for result in game.verdict.against if result.was_sent}
        diagnosis = evolve(diagnosis, failures=failures, known=sent)
        report.games[name] = evolve(game, diagnosis=diagnosis, passes=[])
    return listed
