"""`--write-known-failures`: test an engine, and record its wrong replies if that is safe."""

from typing import Protocol

from attrs import evolve

from tictacspec.conformance.known import recording
from tictacspec.conformance.known.file import Comment, KnownFile
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.report import list_words
from tictacspec.conformance.report.report import Report
from tictacspec.conformance.run.results import Result
from tictacspec.records.decode import MAX_BYTES


class Run(Protocol):
    def __call__(self, known: Snapshot, *, diagnose: bool) -> Report:
        """Test the engine against a list."""


def updated_list(run: Run, old: KnownFile, accepts_new: bool) -> tuple[Report, KnownFile | None]:
    """Return the report, and the new list unless the report says why there is none.

    The engine is run against the old list, again if its findings have changed, and last against
    the new list, which shows whether its replies vary.
    """
    report = latest = run(old.snapshot, diagnose=True)
    is_first = old.is_blank or bool(old.old_entries)  # no earlier list says which cases were right
    report.why_not_written = _obstacle(report)
    if not report.why_not_written and not accepts_new and not is_first:
        report.why_not_written = list_words.new_failures(report)
    if report.why_not_written:
        return report, None

    snapshot = old.snapshot
    if is_first:
        snapshot = evolve(snapshot, seed=report.plan.seed, cases=report.plan.cases)
    for name, game in report.games.items():
        found = [finding.change for finding in game.diagnosis.findings if finding.change]
        snapshot = recording.with_findings(snapshot, name, game.comparison.mended, found)
    if snapshot.findings != old.snapshot.findings:
        latest = run(snapshot, diagnose=True)  # the right replies are now those of another game
    runs = [game.run for game in latest.games.values()]
    snapshot = recording.with_replies(snapshot, runs, report.plan)
    summary = list_words.summary(latest, snapshot, old.summary)
    new = KnownFile(snapshot, summary, [*old.comments, *_entries_not_upgraded(old, report)])

    report.why_not_written = _obstacle(latest)
    if not report.why_not_written and snapshot != old.snapshot:
        report.why_not_written = _difference(run(snapshot, diagnose=False))
    if not report.why_not_written and len(new.to_text().encode()) > MAX_BYTES:
        report.why_not_written = f"it would be longer than the limit of {MAX_BYTES // 2**20} MiB"
    report.partial = report.launch.stop.is_set()
    if report.why_not_written:
        return report, None
    report.notes += list_words.findings_written(old.snapshot, snapshot)
    report.games = {name: evolve(game, is_recorded=True) for name, game in report.games.items()}
    return report, new


def _obstacle(report: Report) -> str | None:
    """Say why the replies of a run can't be listed, if they can't."""
    for game in report.games.values():
        for result in game.run.wrong:
            if result.error and result.error.kind == "timeout":
                return f"the engine timed out in {result.vector.id}. Mend that, or raise --timeout"
            if result.varies:
                return _varies(result)
    return None if report.is_finished else "not every case was sent"


def _difference(check: Report) -> str | None:
    """Say how a run differs from the list that was just made from the same engine, if it does."""
    for game in check.games.values():
        comparison = game.comparison
        for result in [*comparison.new, *comparison.changed, *comparison.fixed]:
            return _obstacle(check) or _varies(result)
    return None if check.passed else _obstacle(check) or "the engine's replies vary"


def _varies(result: Result) -> str:
    case = result.vector.id
    if result.vector.has_think:
        advice = "If `think` chooses at random, give it a fixed seed, or skip protocol.think"
        return f"the engine's replies vary: {case} goes wrong only at times. {advice}"
    return f"the engine's replies vary: {case} got another reply when it was sent again"


def _entries_not_upgraded(old: KnownFile, report: Report) -> list[Comment]:
    """Return the older format's lines on games that weren't run, as comments."""
    return [
        Comment(f"# Not upgraded, as the game wasn't run: {line.text}", line.key)
        for line in old.old_entries
        if line.key.game not in report.games
    ]
