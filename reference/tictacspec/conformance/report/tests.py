"""A run as tests, one for each rule of each game: the view that JUnit and pytest take."""

from attrs import frozen

from tictacspec.conformance.diagnose.failures import Failure
from tictacspec.conformance.report import failure_words
from tictacspec.conformance.report.as_text import failure_text
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.conformance.report.wording import counted

# One more test, which takes every failure that is not of one of the game's own rules.
PROTOCOL = "protocol"


@frozen
class Test:
    status: str  # as in the verdict; or known, if only known failures fail or block the rule
    message: str = ""
    text: str = ""
    seconds: float = 0


def tests(report: Report, game: GameReport) -> dict[str, Test]:
    found = {rule: _rule_test(report, game, rule) for rule in game.verdict.rules}
    return found | {PROTOCOL: _protocol_test(report, game)}


def _rule_test(report: Report, game: GameReport, rule: str) -> Test:
    verdict = game.verdict.rules[rule]
    if not verdict.against:
        passes = [f"unexpected pass: {it.text}" for it in game.passes if it.rule == rule]
        return Test(verdict.status, verdict.reason or "; ".join(passes), "", verdict.seconds)
    status = "known" if game.is_known(rule) and game.run.is_complete else verdict.status
    against, counts = {*verdict.against}, verdict.counts
    failures = [it for it in game.diagnosis.failures if not against.isdisjoint(it.results)]
    failures = [it for it in failures if it.is_known == (status == "known")] or failures
    message = f"{counts['failed']:,} of {counted(counts.total(), 'case')} failed"
    if verdict.status == "blocked":
        wrong = counts["blocked"] + counts["error"]
        message = f"blocked: {wrong:,} of {counted(counts.total(), 'case')} went wrong before it"
    own = [it for it in failures if it.rule == rule] or failures[:3]
    return Test(status, f"{message}. {_titles(own)}", _texts(report, own), verdict.seconds)


def _protocol_test(report: Report, game: GameReport) -> Test:
    own = game.run.suite.rules
    failures = [it for it in game.diagnosis.failures if it.rule not in own]
    if failures:
        status = "known" if all(failure.is_known for failure in failures) else "failed"
        return Test(status, _titles(failures), _texts(report, failures))
    return Test("passed") if game.run.is_complete else Test("blocked", "not every case was sent")


def _titles(failures: list[Failure]) -> str:
    return "; ".join(dict.fromkeys(map(failure_words.title, failures)))


def _texts(report: Report, failures: list[Failure]) -> str:
    return "\n\n".join(failure_text(report, failure) for failure in failures)
