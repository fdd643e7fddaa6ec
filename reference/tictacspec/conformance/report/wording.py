"""The words that every kind of report uses for a run as a whole."""

from collections import Counter, defaultdict

from tictacspec.conformance.report import list_words
from tictacspec.conformance.report.phrases import counted, listed
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.games import GAMES
from tictacspec.protocol.hello import CAPABILITIES
from tictacspec.records.decode import one_line

_STATUSES = ("failed", "blocked", "untested", "passed")
_NOT_YET = "It does not yet conform."
_ERRORS = {
    "crash": "crashed",
    "timeout": "timed out",
    "bad-reply": "broke the protocol",
    "error": "raised an error",
}


def verdict(report: Report) -> str:
    engine = one_line(str(report.engine or "the engine"))
    if report.error:
        return "Verdict: none, as nothing could be judged."
    if not report.partial and (line := list_words.verdict(report, engine)):
        return one_line(line)
    size = f"{counted(report.cases, 'case')}, {counted(report.steps, 'step')}"
    if report.conforms and report.complete:
        return f"Verdict: {engine} conforms: {size}."
    if report.conforms:
        return f"Verdict: {engine} passed the part that was asked for: {size}."
    wrong = _what_went_wrong(report)
    if report.partial:
        return f"Verdict: none, as the run of {engine} was cut short: so far {wrong}."
    if report.passed:
        return f"Verdict: {engine} has no new failure: {wrong}, all just as listed. {_NOT_YET}"
    return f"Verdict: {engine} does not conform: {wrong}."


def _what_went_wrong(report: Report) -> str:
    """Count the wrong cases, as in "the adapter crashed in 3 of 10 cases, and 2 failed"."""
    results = [result for game in report.games.values() for result in game.run.results]
    counts, total = report.counts, len(results)

    def of_all(count: int) -> str:
        if count < total or not count:
            return f"{count:,} of {counted(total, 'case')}"
        return "the only case" if total == 1 else f"all {total:,} cases"

    errors = Counter(result.error.kind for result in results if result.error)
    parts = [f"the adapter {_ERRORS[kind]} in {of_all(count)}" for kind, count in errors.items()]
    if counts["failed"] or not parts:
        parts.append(f"{of_all(counts['failed'])} failed")
    if counts["blocked"]:
        parts.append(f"{counts['blocked']:,} couldn't be sent")
    return listed(parts)


def rule_counts(game: GameReport) -> str:
    counts = Counter(rule.status for rule in game.rules().values())
    return ", ".join(
        f"{counted(counts[word], 'rule')} {word}" for word in _STATUSES if counts[word]
    )


def rules_not_passed(game: GameReport) -> list[str]:
    """Name the failed rules, and count the blocked ones."""
    rules = game.rules()
    failed = [
        f"{name} (known)" if rule.is_known else name
        for name, rule in rules.items()
        if rule.status == "failed"
    ]
    lines = [f"Failed: {', '.join(failed)}"] if failed else []
    if blocked := sum(rule.status == "blocked" for rule in rules.values()):
        lines.append(
            f"Blocked: {counted(blocked, 'rule')} can't be checked until a fault is mended"
        )
    return lines


def readings(report: Report) -> list[str]:
    return [
        f"{name}: " + ", ".join(f"{key}={value or '(none fits)'}" for key, value in found.items())
        for name, game in report.games.items()
        if (found := game.run.readings)
    ]


def untested(report: Report, is_brief: bool = False) -> list[str]:
    """Say what the run left out. In brief, rules with one reason share a line."""
    notes = []
    if report.engine and not is_brief:
        notes += [
            f"{name}: not asked for" for name in report.engine.games if name not in report.games
        ]
    if report.partial:
        notes.append("the rest of the run, which was cut short")
    for name, game in report.games.items():
        notes += [f"{name}: {what}" for what in game.run.untested]
        rules_by_reason = defaultdict(list)
        for rule, own in game.rules().items():
            if own.status == "untested" and not report.plan.records:
                rules_by_reason[own.reason].append(rule)
        for reason, rules in rules_by_reason.items():
            brief = [f"{name}: {', '.join(rules)}: {reason}"]
            notes += brief if is_brief else [f"{name}: rule {rule}" for rule in rules]
    return notes


def unseen(report: Report) -> list[str]:
    """Say what the engine could show and doesn't."""
    games = {} if report.plan.records else report.games
    found = dict.fromkeys(what for game in games.values() for what in game.unseen)

    def with_its_games(what: str) -> str:
        lacking = [name for name, game in games.items() if what in game.unseen]
        having = [name for name in games if what in (*CAPABILITIES, "key", *GAMES[name].keys)]
        return f"`{what}`" if lacking == having else f"`{what}` (in {listed(lacking)})"

    keys = [with_its_games(what) for what in found if what not in CAPABILITIES]
    words = [with_its_games(what) for what in found if what in CAPABILITIES]
    notes = []
    if keys:
        so = "it wasn't" if len(keys) == 1 else "they weren't"
        notes.append(f"Your adapter doesn't send {listed(keys, 'or')}, so {so} checked.")
    if words:
        so = "it wasn't" if len(words) == 1 else "they weren't"
        notes.append(f"Your adapter doesn't offer {listed(words, 'or')}, so {so} tried.")
    return notes


def sections(report: Report) -> list[tuple[str, list[str]]]:
    games = report.games.values()
    notes = [*report.notes, *list_words.changed_readings(report)]
    if report.plan.skip_rules and report.known is None and report.failures:
        notes.append(list_words.LIVING_WITH_A_FAULT)
    found = {
        "Fixed": [note for game in games for note in list_words.fixed(game)],
        "Listed, but no longer sent": [note for game in games for note in list_words.unsent(game)],
        "Known failures": list_words.known_failures(report),
        "Readings detected": readings(report),
        "Untested": untested(report, is_brief=True),
        "Not seen": unseen(report),
        "Notes": notes,
    }
    return [(heading, notes) for heading, notes in found.items() if notes]
