"""A run as tests, one for each rule of each game: the view that JUnit and pytest take."""

from attrs import frozen

from tictacspec.conformance.reports import wording
from tictacspec.conformance.reports.as_text import failure_text
from tictacspec.conformance.results import Report

# The test that takes every failure that is not of one of the game's rules.
PROTOCOL = "protocol"


@frozen
class Check:
    status: str  # passed, failed, known or untested
    message: str = ""
    text: str = ""


def check(report: Report, game: str, rule: str) -> Check:
    result = report.games.get(game)
    if result is None:
        return Check("untested", "the run did not get to this game")
    found = [
        it for it in result.failures if (it.rule if it.rule in result.rules else PROTOCOL) == rule
    ]
    if found:
        status = "known" if all(failure.known for failure in found) else "failed"
        text = "\n\n".join(failure_text(report, failure) for failure in found)
        return Check(status, "; ".join(map(wording.title, found)), text)
    if not result.complete:
        return Check("untested", "not every case was judged")
    if rule in result.untested_rules():
        return Check("untested", "no case that passed shows this rule")
    is_stale = (game, rule) in report.unexpected_passes
    return Check("passed", "unexpected pass: remove it from the known failures" if is_stale else "")
