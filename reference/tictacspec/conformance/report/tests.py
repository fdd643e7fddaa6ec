"""A run as tests, one for each rule of each game. JUnit and pytest both take this view."""

from attrs import frozen

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report import failure_words
from tictacspec.conformance.report.as_text import failure_text
from tictacspec.conformance.report.report import GameReport, Report, RuleReport
from tictacspec.conformance.report.wording import counted

# One more test, which takes every failure that is not of one of the game's own rules.
PROTOCOL = "protocol"

_MOST_FAILURES = 3  # to show under a blocked rule


@frozen
class Test:
    status: str  # as in the verdict; or known, if only known failures fail or block the rule
    message: str = ""
    text: str = ""
    seconds: float = 0


def tests(report: Report, game: GameReport) -> dict[str, Test]:
    found = {name: _rule_test(report, game, name, rule) for name, rule in game.rules().items()}
    return found | {PROTOCOL: _protocol_test(report, game)}


def _rule_test(report: Report, game: GameReport, name: str, rule: RuleReport) -> Test:
    if rule.status in ("passed", "untested"):
        own = [better for better in game.comparison.improvements if better.rule == name]
        passes = "; ".join(f"unexpected pass: {better.text}" for better in own)
        return Test(rule.status, rule.reason or passes, "", rule.seconds)
    status = "known" if rule.is_known and game.run.is_finished else rule.status
    new = [failure for failure in rule.failures if not game.is_known(failure)]
    failures = (new or rule.failures)[:_MOST_FAILURES]
    message = f"blocked {rule.reason}"
    if rule.status == "failed":
        cases = counted(rule.counts.total(), "case")
        message = f"{rule.counts['failed']:,} of {cases} failed. {_titles(failures)}"
    return Test(status, message, _texts(report, failures), rule.seconds)


def _protocol_test(report: Report, game: GameReport) -> Test:
    own_rules = game.run.suite.rules
    failures = [failure for failure in game.diagnosis.failures if failure.rule not in own_rules]
    if failures:
        status = "known" if all(map(game.is_known, failures)) else "failed"
        return Test(status, _titles(failures), _texts(report, failures))
    return Test("passed") if game.run.is_finished else Test("blocked", "not every case was sent")


def _titles(failures: list[Failure]) -> str:
    return "; ".join(dict.fromkeys(map(failure_words.title, failures)))


def _texts(report: Report, failures: list[Failure]) -> str:
    return "\n\n".join(failure_text(report, failure) for failure in failures)
