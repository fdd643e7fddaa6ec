"""The words that every kind of report uses for a run as a whole."""

from collections import defaultdict

from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.protocol.hello import CAPABILITIES
from tictacspec.records.decode import one_line


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s" if count else f"no {noun}s"


def verdict(report: Report) -> str:
    engine, counts = one_line(str(report.engine or "the engine")), report.counts
    if report.error:
        return "Verdict: none, as nothing could be judged."
    if report.conforms:
        size = f"{counted(report.cases, 'case')}, {counted(report.steps, 'step')}"
        return f"Verdict: {engine} conforms: {size}."
    wrong = f"{counts['failed']:,} of {counted(counts.total(), 'case')} failed"
    wrong += f", {counts['blocked']:,} blocked" * bool(counts["blocked"])
    wrong += f", {counts['error']:,} in error" * bool(counts["error"])
    if report.partial:
        return f"Verdict: none, as the run of {engine} was cut short: so far {wrong}."
    against = sum(len(game.verdict.against) for game in report.games.values())
    known = sum(len(game.diagnosis.known) for game in report.games.values())
    if report.passed and not against:
        return f"Verdict: {engine} keeps the rules asked for. Under others, {wrong}."
    if known:
        wrong += ", all known" if report.passed else f"; {against - known:,} new, {known:,} known"
    return f"Verdict: {engine} does not conform: {wrong}."


def rules(game: GameReport) -> list[str]:
    """A line for each status, which names the rules unless they passed."""
    named: dict[str, list[str]] = {"failed": [], "blocked": [], "untested": [], "passed": []}
    for rule, it in game.verdict.rules.items():
        named[it.status].append(f"{rule} (known)" if game.is_known(rule) else rule)
    return [
        f"{counted(len(found), 'rule')} {status}" + f": {', '.join(found)}" * (status != "passed")
        for status, found in named.items()
        if found
    ]


def readings(report: Report) -> list[str]:
    return [
        f"{name}: " + ", ".join(f"{key}={it or '(none fits)'}" for key, it in found.items())
        for name, game in report.games.items()
        if (found := game.run.readings)
    ]


def untested(report: Report, is_brief: bool = False) -> list[str]:
    """In brief, rules that went untested for one reason share a line."""
    notes = list(report.skipped)
    for name, game in report.games.items():
        notes += [f"{name}: {what}" for what in game.run.untested]
        if count := len(game.verdict.filtered_out):
            notes.append(f"{name}: {counted(count, 'case')} that went wrong, left out by a filter")
        by_reason = defaultdict(list)
        for rule, it in () if report.plan.records else game.verdict.rules.items():
            if it.status == "untested":
                by_reason[it.reason].append(rule)
        for reason, found in by_reason.items():
            brief = [f"{name}: {', '.join(found)}: {reason}"]
            notes += brief if is_brief else [f"{name}: rule {rule}" for rule in found]
    return notes


def unseen(report: Report) -> list[str]:
    """What the engine could show and doesn't, and how to let it."""
    games = {} if report.plan.records else report.games
    found = dict.fromkeys(what for game in games.values() for what in game.unseen)

    def where(what: str) -> str:
        names = [name for name, game in games.items() if what in game.unseen]
        could = [
            it for it in games.values() if what in (*CAPABILITIES, "key", *it.run.suite.game.keys)
        ]
        return what if len(names) == len(could) else f"{what} (in {' and '.join(names)})"

    keys = ", ".join(where(what) for what in found if what not in CAPABILITIES)
    words = ", ".join(where(what) for what in found if what in CAPABILITIES)
    notes = [f"No {keys}: add to your observations what the engine knows."] * bool(keys)
    return notes + [f'No {words}: list in hello\'s "can" what the engine does.'] * bool(words)


def sections(report: Report) -> list[tuple[str, list[str]]]:
    passes = [f"{name}: {it.text}" for name, game in report.games.items() for it in game.passes]
    found = {
        "Unexpected passes, which --write-known-failures takes off the list": passes,
        "Readings detected": readings(report),
        "Untested": untested(report, is_brief=True),
        "Not seen": unseen(report),
        "Notes": report.notes,
    }
    return [(heading, notes) for heading, notes in found.items() if notes]
