"""A run as tests, one for each rule of each game. JUnit and pytest both take this view."""

from attrs import frozen

from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report import commands, failure_words, wording
from tictacspec.conformance.report.as_text import failure_text
from tictacspec.conformance.report.phrases import counted
from tictacspec.conformance.report.report import GameReport, Report, RuleReport

# One more test, which takes whatever makes a run red and is of none of the game's own rules.
PROTOCOL = "protocol"

_RED = ("failed", "blocked")
_MOST_FAILURES = 3  # to show under a blocked rule


@frozen
class Test:
    status: str  # as in the verdict; or known, if only known failures fail or block the rule
    message: str = ""
    text: str = ""
    seconds: float = 0


def tests(report: Report, game: GameReport) -> dict[str, Test]:
    """Return a game's tests. One of them is red just when the game makes the run red."""
    found = {name: _rule_test(report, game, name, rule) for name, rule in game.rules().items()}
    found[PROTOCOL] = _protocol_test(report, game)
    is_red = any(test.status in _RED for test in found.values())
    if not is_red and (not game.passed or report.why_not_written):
        new = [failure for failure in game.diagnosis.failures if not report.is_known(failure)]
        found[PROTOCOL] = Test("failed", wording.verdict(report), _texts(report, new))
    return found


def _rule_test(report: Report, game: GameReport, name: str, rule: RuleReport) -> Test:
    is_known = rule.is_known and game.run.is_finished
    if is_known or rule.status not in _RED:
        fixed = [result for result in game.comparison.fixed if name in result.vector.tests]
        if fixed and not game.is_recorded:
            message = f"The list is out of date: {counted(len(fixed), 'case')} got better."
            return Test("failed", message, f"To record that, run: {commands.write_list(report)}")
    if rule.status not in _RED:
        return Test(rule.status, rule.reason or "", "", rule.seconds)
    new = [failure for failure in rule.failures if not report.is_known(failure)]
    failures = (new or rule.failures)[:_MOST_FAILURES]
    message = f"blocked {rule.reason}"
    if rule.status == "failed":
        cases = counted(rule.counts.total(), "case")
        message = f"{rule.counts['failed']:,} of {cases} failed. {_titles(failures)}"
    status = "known" if is_known else rule.status
    return Test(status, message, _texts(report, failures), rule.seconds)


def _protocol_test(report: Report, game: GameReport) -> Test:
    own_rules = game.run.suite.rules
    failures = [failure for failure in game.diagnosis.failures if failure.rule not in own_rules]
    if not game.run.is_finished and all(map(report.is_known, failures)):
        return Test("blocked", "not every case was sent")
    if failures:
        status = "known" if all(map(report.is_known, failures)) else "failed"
        return Test(status, _titles(failures), _texts(report, failures))
    return Test("passed")


def _titles(failures: list[Failure]) -> str:
    return "; ".join(dict.fromkeys(map(failure_words.title, failures)))


def _texts(report: Report, failures: list[Failure]) -> str:
    return "\n\n".join(failure_text(report, failure) for failure in failures)
