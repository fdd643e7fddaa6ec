"""The words that every kind of report uses for a run as a whole."""

from collections import Counter, defaultdict

from tictacspec.conformance.known.entries import FirstWrong
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.games import GAMES
from tictacspec.protocol.hello import CAPABILITIES
from tictacspec.records.decode import one_line

_STATUSES = ("failed", "blocked", "untested", "passed")
_MOST_NAMED_CASES = 10


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s" if count else f"no {noun}s"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as in "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def verdict(report: Report) -> str:
    engine, counts = one_line(str(report.engine or "the engine")), report.counts
    if report.error:
        return "Verdict: none, as nothing could be judged."
    size = f"{counted(report.cases, 'case')}, {counted(report.steps, 'step')}"
    if report.conforms and report.complete:
        return f"Verdict: {engine} conforms: {size}."
    if report.conforms:
        return f"Verdict: {engine} passed the part that was asked for: {size}."
    wrong = f"{counts['failed']:,} of {counted(counts.total(), 'case')} failed"
    if counts["blocked"]:
        wrong += f", {counts['blocked']:,} couldn't be sent"
    if counts["error"]:
        wrong += f", {counts['error']:,} got no valid reply"
    if report.partial:
        return f"Verdict: none, as the run of {engine} was cut short: so far {wrong}."
    against = sum(len(game.verdict.against) for game in report.games.values())
    known = sum(len(game.comparison.known) for game in report.games.values())
    if report.passed and not against:
        return f"Verdict: {engine} follows the rules asked for. Under other rules, {wrong}."
    if known and known < against:
        wrong += f"; {against - known:,} new, {known:,} known"
    elif known:
        wrong += ", all known" if report.passed else ", all known, but the runner gave up early"
    return f"Verdict: {engine} does not conform: {wrong}."


def rule_counts(game: GameReport) -> str:
    counts = Counter(rule.status for rule in game.rules().values())
    return ", ".join(
        f"{counted(counts[word], 'rule')} {word}" for word in _STATUSES if counts[word]
    )


def rules_not_passed(game: GameReport) -> list[str]:
    """Return a line for the failed rules, and one for each thing that blocks some."""
    rules, named = game.rules(), defaultdict(list)
    for status in _STATUSES[:-1]:
        for rule, own in rules.items():
            if own.status == status:
                heading = f"{status} {own.reason}" if status == "blocked" else status
                named[heading].append(f"{rule} (known)" if own.is_known else rule)
    return [f"{heading.capitalize()}: {', '.join(found)}" for heading, found in named.items()]


def readings(report: Report) -> list[str]:
    return [
        f"{name}: " + ", ".join(f"{key}={value or '(none fits)'}" for key, value in found.items())
        for name, game in report.games.items()
        if (found := game.run.readings)
    ]


def untested(report: Report, is_brief: bool = False) -> list[str]:
    """Say what the run left out. In brief, games or rules with one reason share a line."""
    notes = []
    games_by_reason = defaultdict(list)
    for name in GAMES:
        if report.engine and name not in report.games:
            why = "not asked for" if name in report.engine.games else "not offered by the engine"
            games_by_reason[why].append(name)
    for why, names in games_by_reason.items():
        notes += (
            [f"{', '.join(names)}: {why}"] if is_brief else [f"{name}: {why}" for name in names]
        )
    if report.partial:
        notes.append("the rest of the run, which was cut short")
    for name, game in report.games.items():
        notes += [f"{name}: {what}" for what in game.run.untested]
        if count := len(game.verdict.filtered_out):
            notes.append(f"{name}: {counted(count, 'case')} that went wrong, left out by a filter")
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
        notes.append(f'Your hello doesn\'t list {listed(words, "or")} in "can", so {so} tried.')
    return notes


def against_the_list(report: Report) -> list[str]:
    """Name the cases that are worse than the known failures allow, and say what those hide."""
    notes = []
    for name, game in report.games.items():
        comparison = game.comparison
        worse = sorted(comparison.worse, key=lambda pair: not pair[1].steps)
        if worse:
            better = f"{counted(comparison.better, 'listed case')} got better"
            notes.append(f"{name}: {counted(len(worse), 'case')} got worse, and {better}.")
        for result, allowed in worse[:_MOST_NAMED_CASES]:
            was = f"listed with {allowed}" if allowed.steps else "not listed"
            notes.append(f"{result.vector.id} goes wrong at {FirstWrong.of(result)}, but is {was}.")
        if len(worse) > _MOST_NAMED_CASES:
            notes.append(f"Use --json FILE to see the other {len(worse) - _MOST_NAMED_CASES:,}.")
        if worse and comparison.better:
            notes.append(
                "Two faults can partly cancel, so that mending one makes some cases worse. If that "
                "is what happened, write the list again."
            )
        if steps := comparison.unchecked_steps:
            notes.append(
                f"{name}: {counted(steps, 'step')} came after a known failure and went unchecked. "
                "A new fault that shows only there stays hidden."
            )
        if cases := comparison.broadly_excused:
            notes.append(
                f"{name}: {counted(cases, 'case')} went wrong in a way that no `case` line of the "
                "list allows. A broad entry excused that, and would also hide a new fault there."
            )
    return notes


def sections(report: Report) -> list[tuple[str, list[str]]]:
    improvements = [
        f"{name}: {improvement.text}"
        for name, game in report.games.items()
        for improvement in game.comparison.improvements
    ]
    found = {
        "Compared with the known failures": against_the_list(report),
        "Unexpected passes, which --write-known-failures takes off the list": improvements,
        "Readings detected": readings(report),
        "Untested": untested(report, is_brief=True),
        "Not seen": unseen(report),
        "Notes": report.notes,
    }
    return [(heading, notes) for heading, notes in found.items() if notes]
