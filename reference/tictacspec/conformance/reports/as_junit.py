"""The report for CI systems."""

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from tictacspec.conformance.reports import checks
from tictacspec.conformance.results import Report


def render(report: Report) -> str:
    document = JUnitXml("tictacspec")
    for game, result in report.games.items():
        suite = TestSuite(game)
        suite.add_property("seed", str(report.plan.seed))
        for rule in (*result.rules, checks.PROTOCOL):
            suite.add_testcase(_test_case(game, rule, checks.check(report, game, rule)))
        document.add_testsuite(suite)
    if report.partial:
        suite, case = TestSuite("run"), TestCase("complete", "run")
        case.result = [Error("partial: the run was cut short by a signal")]
        suite.add_testcase(case)
        document.add_testsuite(suite)
    document.update_statistics()
    xml: bytes = document.tostring()
    return xml.decode() + "\n"


def _test_case(game: str, rule: str, check: checks.Check) -> TestCase:
    case = TestCase(rule, game)
    if check.status == "passed":
        if check.message:
            case.system_out = check.message
        return case
    if check.status == "failed":
        result = Failure(check.message)
    else:
        result = Skipped(f"{check.status}: {check.message}")
    result.text = check.text
    case.result = [result]
    return case
