"""The words that every kind of report uses for a list of known failures."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tictacspec.conformance.changes.change import LINE_KINDS
from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.known.snapshot import Snapshot
from tictacspec.conformance.report import commands, failure_words
from tictacspec.conformance.report.phrases import counted, listed
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.conformance.vectors.vector import family_of
from tictacspec.records import spec_text
from tictacspec.records.decode import one_line

NEW, CHANGED = "Newly wrong", "Still wrong, but differently"
LIVING_WITH_A_FAULT = (
    "A filter only chooses cases, and excuses no wrong reply. To live with a fault, list it with "
    "--write-known-failures FILE."
)
_MOST_FAMILIES = 4


def groups(report: Report) -> list[tuple[str, list[Failure]]]:
    """Return the failures whose games are worth showing, under a heading if the run has a list."""
    if report.known is None:
        return [("", report.failures)]
    games = report.games.values()
    new = {result for game in games if not game.is_recorded for result in game.comparison.new}
    changed = {result for game in games for result in game.comparison.changed}
    return [
        (
            f"{heading}: {_by_family(sorted(result.vector.id for result in results))}",
            [failure for failure in report.failures if not results.isdisjoint(failure.results)],
        )
        for heading, results in ((NEW, new), (CHANGED, changed))
        if results
    ]


def known_failures(report: Report) -> list[str]:
    """Name the failures whose games aren't shown."""
    shown = {id(failure) for _, failures in groups(report) for failure in failures}
    others = [failure for failure in report.failures if id(failure) not in shown]
    return list(dict.fromkeys(f"{failure.game}: {failure.name}" for failure in others))


def fixed(game: GameReport) -> list[str]:
    comparison, name = game.comparison, game.run.name
    notes = [f"{name}: the engine no longer has: {change}" for change in comparison.mended]
    if comparison.fixed:
        notes.append(f"{name}: {_by_family(result.vector.id for result in comparison.fixed)}")
    return notes


def unsent(game: GameReport) -> list[str]:
    cases = game.comparison.unsent
    return [f"{game.run.name}: {_by_family(cases)}"] if cases else []


def _by_family(cases: Iterable[str]) -> str:
    counts = Counter(map(family_of, cases))
    families = [f"{family} ({count:,})" for family, count in counts.most_common(_MOST_FAMILIES)]
    noun = "family" if len(counts) == 1 else "families"
    families += ["others"] if len(counts) > _MOST_FAMILIES else []
    return f"{counted(counts.total(), 'case')}, in the {noun} {listed(families)}"


def changed_readings(report: Report) -> list[str]:
    """Say where the engine has left a reading that the list demands."""
    listed_readings, notes = report.known.readings if report.known else {}, []
    for game in report.games.values():
        for ruling, followed in game.run.readings.items():
            demanded = report.plan.rulings.get(ruling)
            is_demanded_by_the_list = demanded and demanded == listed_readings.get(ruling)
            if is_demanded_by_the_list and followed and followed != demanded:
                notes.append(
                    f"The list demands {ruling}={demanded}, and the engine follows {followed}. If "
                    f"that is meant, write the list again with --ruling {ruling}={followed}."
                )
    return notes


def differences(report: Report) -> str:
    """Count the cases that differ from the list, as in "2 newly wrong and 5 fixed"."""
    counts = Counter[str]()
    for game in report.games.values():
        counts["added" if game.is_recorded else "newly wrong"] += len(game.comparison.new)
        counts["still wrong but differently"] += len(game.comparison.changed)
        counts["fixed"] += len(game.comparison.fixed)
        counts["no longer sent"] += len(game.comparison.unsent)
    parts = [f"{count:,} {group}" for group, count in counts.items() if count]
    return listed(parts) if parts else ""


def verdict(report: Report, engine: str) -> str | None:
    """Return the last line of a finished run that differs from its list, or that wrote it."""
    path, games, counts = report.list_path, report.games.values(), differences(report)
    if report.why_not_written:
        return f"Verdict: {path} was not written, as {report.why_not_written}"
    if any(game.is_recorded for game in games):
        return f"Verdict: {path} is up to date with {engine}. Recorded: {counts or 'no change'}."
    if report.known is None or not counts or not report.is_finished:
        return None
    if any(game.comparison.new for game in games):
        return f"Verdict: {engine} differs from {path}. Cases: {counts}."
    is_better = not any(game.comparison.changed or game.comparison.unsent for game in games)
    if is_better:
        how = f"only got better, so {path} is out of date. Cases: {counts}. To record that"
    else:
        how = f"differs from {path}. Cases: {counts}. If that is meant"
    return f"Verdict: {engine} {how}, run: {commands.write_list(report)}"


def new_failures(report: Report) -> str | None:
    """Say that some cases are newly wrong, and how to list them all the same."""
    count = sum(len(game.comparison.new) for game in report.games.values())
    if not count:
        return None
    cases = "1 case that was right is" if count == 1 else f"{count:,} cases that were right are"
    return f"{cases} now wrong. To list them too, add --accept-new-failures."


def findings_written(old: Snapshot, new: Snapshot) -> list[str]:
    added = sorted(new.findings - old.findings)
    return [f"Added to the list: {counted(len(added), 'exact finding')}."] if added else []


def summary(report: Report, snapshot: Snapshot, old: Sequence[str]) -> list[str]:
    """Say in a few sentences what is wrong. They have no counts, which would clash in a merge."""
    games = {game for game, _ in snapshot.findings}
    games |= {case.partition("/")[0] for case in snapshot.replies}
    rewritten = set() if report.plan.is_narrowed else set(report.games)
    sentences = {text for text in old if text.partition(":")[0] in games - rewritten}
    sentences |= {f"{failure.game}: {_fault(failure)}" for failure in report.failures}
    for name, game in report.games.items():
        for finding in game.diagnosis.findings:
            if finding.change and finding.kind not in LINE_KINDS:
                sentences.add(f"{name}: {finding.text}")
    return sorted(map(one_line, sentences))


def _fault(failure: Failure) -> str:
    if not failure.mismatch or not failure.rule:
        return f"{failure_words.title(failure)} in some games."
    title, key = spec_text.rules()[failure.rule].title, failure.mismatch.keys[0]
    return f'It breaks {failure.name}, "{title}": its `{key}` is wrong.'
