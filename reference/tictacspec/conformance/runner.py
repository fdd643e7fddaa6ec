"""A whole run: cases, then results, then red or green, and only then a diagnosis."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress

from attrs import evolve

from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.engine.channel import AdapterError, Interrupted
from tictacspec.conformance.engine.client import Launch, Pool
from tictacspec.conformance.known.baseline import Baseline, Comparison
from tictacspec.conformance.known.entries import Entry
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.conformance.run.execute import Execution, GivenUp, Sender
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import Result
from tictacspec.conformance.run.verdict import judge
from tictacspec.conformance.vectors.generated import GENERATED
from tictacspec.conformance.vectors.store import Store
from tictacspec.protocol.hello import Engine
from tictacspec.records.decode import BadInput
from tictacspec.records.spec_text import SPEC

# It is told what is going on, how many cases have been sent, and how much is done, from 0 to 1.
Progress = Callable[[str, int, float], None]


def run(
    launch: Launch,
    plan: Plan,
    known: Collection[Entry] | None = None,
    progress: Progress = lambda _doing, _cases, _done: None,
    store: Store | None = None,
) -> Report:
    """Test an engine. Raises `BadInput` if nothing can be judged."""
    report, pool = Report(launch, plan), Pool(launch)
    sender = Sender(pool, store or Store.in_user_cache(), has_list=known is not None)
    try:
        report.engine = engine = greet(pool)
        suites = plan.suites(engine)
        executions = [
            Execution(suite, engine.games[suite.game.name], plan, sender) for suite in suites
        ]
        sender.on_case = _Estimate([suite.game.name for suite in suites], plan, progress).count
        for execution in executions:
            report.games[execution.run.name] = _run_game(execution, sender, report, known)
    except Interrupted:
        pass
    finally:
        pool.close()
    report.partial = launch.stop.is_set()
    statuses = {
        rule.status for game in report.games.values() for rule in game.verdict.rules.values()
    }
    if statuses <= {"untested"} and report.passed and not plan.records:
        raise BadInput("no case to run: none that the engine can be sent shows a rule asked for")
    return report


def greet(pool: Pool) -> Engine:
    try:
        return pool.first.greet()
    except AdapterError as error:
        raise BadInput(f"no good hello: {error}") from None


def _run_game(
    execution: Execution, sender: Sender, report: Report, entries: Collection[Entry] | None
) -> GameReport:
    run, plan = execution.run, report.plan
    if sender.pool.first.is_lost:
        run.untested.append("every case, as the adapter could not be restarted")
    elif not report.launch.stop.is_set():
        with suppress(Interrupted):
            execution.execute()
    verdict = judge(run, plan)

    def ask_again(results: Sequence[Result]) -> Iterable[tuple[Result, Result]]:
        with suppress(GivenUp, Interrupted):
            yield from execution.ask_again(results)

    comparison = Comparison()
    if entries is not None:
        comparison = Baseline(run, plan, entries, report.launch.jobs).compare(verdict, ask_again)
    diagnosis = Diagnosis()
    if verdict.against:
        from tictacspec.conformance.diagnose.search import diagnose

        sender.on_case(run.name, "diagnosis")
        diagnosis = diagnose(sender, run, verdict, comparison.known)
        sender.pool.first.close()  # or what these questions left behind could spoil the next game
    return GameReport(run, verdict, comparison, diagnosis)


def update_known_failures(report: Report, entries: Collection[Entry]) -> list[Entry]:
    """Return a list that is up to date with the run, and mark the run's failures as known."""
    updated = [entry for entry in entries if entry.game not in report.games]
    for name, game in report.games.items():
        found = [finding.change for finding in game.diagnosis.findings if finding.change]
        has_leak = any(finding.kind == "leak" for finding in game.diagnosis.findings)
        baseline = Baseline(game.run, report.plan, entries, report.launch.jobs)
        own, comparison = baseline.updated(game.verdict, found, has_leak)
        updated += own
        report.games[name] = evolve(game, comparison=comparison)
    return updated


class _Estimate:
    """It guesses how much of a run is done, from the size of each family in the spec's vectors."""

    def __init__(self, games: list[str], plan: Plan, progress: Progress) -> None:
        pinned = json.loads((SPEC / "vectors" / "families.json").read_bytes())
        self._sizes: dict[tuple[str, str], int] = {}
        for game in games:
            self._sizes |= {(game, name): own["vectors"] for name, own in pinned[game].items()}
            self._sizes[game, GENERATED] = plan.cases
        self._total, self._before, passed = sum(self._sizes.values()), {}, 0
        for family, size in self._sizes.items():
            self._before[family], passed = passed, passed + size
        self._progress, self._sent, self._cases, self._done = progress, Counter[object](), 0, 0

    def count(self, game: str, family: str) -> None:
        key = game, family
        self._cases += family not in ("diagnosis", "asking again")
        if key in self._sizes:
            self._sent[key] += 1
            self._done = self._before[key] + min(self._sent[key], self._sizes[key])
        self._progress(f"{game} {family}", self._cases, self._done / self._total)
