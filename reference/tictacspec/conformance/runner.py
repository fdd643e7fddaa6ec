"""A whole run: cases, then results, then red or green, and only then a diagnosis."""

from contextlib import suppress

from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.engine.channel import AdapterError, Interrupted
from tictacspec.conformance.engine.client import Launch, Pool
from tictacspec.conformance.known.snapshot import Snapshot, compare
from tictacspec.conformance.progress import Estimate, Progress
from tictacspec.conformance.report.list_words import LIVING_WITH_A_FAULT
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.conformance.run.execute import Execution, Sender
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.verdict import judge
from tictacspec.conformance.vectors.store import Store
from tictacspec.protocol.hello import Engine
from tictacspec.records.decode import BadInput


def run(
    launch: Launch,
    plan: Plan,
    known: Snapshot | None = None,
    progress: Progress = lambda _doing, _cases, _done: None,
    store: Store | None = None,
    diagnose: bool = True,
) -> Report:
    """Test an engine. Raises `BadInput` if nothing can be judged."""
    report, pool = Report(launch, plan, known), Pool(launch)
    sender = Sender(pool, store or Store.in_user_cache(), has_list=known is not None)
    known = known or Snapshot()
    try:
        report.engine = engine = greet(pool)
        suites = plan.suites(engine)
        executions = [
            Execution(known.rules(suite), engine.games[suite.game.name], plan, sender)
            for suite in suites
        ]
        sender.on_case = Estimate([each.run for each in executions], plan.cases, progress).count
        for execution in executions:
            game = _run_game(execution, sender, report, known)
            report.games[execution.run.name] = _diagnosed(game, sender, known) if diagnose else game
    except Interrupted:
        pass
    finally:
        pool.close()
    report.partial = launch.stop.is_set()
    if report.passed:
        _check_something_was_tested(report)
    return report


def greet(pool: Pool) -> Engine:
    try:
        return pool.first.greet()
    except AdapterError as error:
        raise BadInput(f"no good hello: {error}") from None


def _run_game(execution: Execution, sender: Sender, report: Report, known: Snapshot) -> GameReport:
    run, plan = execution.run, report.plan
    if sender.pool.first.is_lost:
        run.untested.append("every case, as the adapter could not be restarted")
    elif not report.launch.stop.is_set():
        with suppress(Interrupted):
            execution.execute()
    return GameReport(run, judge(run, plan), compare(known, run, plan), Diagnosis())


def _diagnosed(game: GameReport, sender: Sender, known: Snapshot) -> GameReport:
    run, comparison = game.run, game.comparison
    if not run.wrong and comparison.is_same:
        return game
    from tictacspec.conformance.diagnose.listed import with_hidden_failures, with_mended_findings
    from tictacspec.conformance.diagnose.search import diagnose

    sender.on_case(run.name, "diagnosis")
    listed = known.rules(run.suite)
    if not comparison.is_same:
        comparison = with_mended_findings(comparison, listed, run)
    new, changed = set(comparison.new), set(comparison.changed)
    diagnosis = diagnose(sender, run, game.verdicts, [new, changed, {*run.wrong} - new - changed])
    diagnosis = with_hidden_failures(sender, run, listed, new, diagnosis)
    sender.pool.first.close()  # or what these questions left behind could spoil the next game
    return GameReport(run, game.verdicts, comparison, diagnosis)


def _check_something_was_tested(report: Report) -> None:
    """A green run that tested nothing would mislead."""
    for name, game in report.games.items():
        if report.plan.skip_rules and not game.run.results:
            cause = f"no case to run: --skip-rule leaves out every case of {name}"
            raise BadInput(f"{cause}. {LIVING_WITH_A_FAULT}")
    if not any(game.run.results for game in report.games.values()):
        raise BadInput(
            "no case to run: none of the cases that --rule chooses applies to this engine"
        )
