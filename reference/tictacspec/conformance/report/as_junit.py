"""The report for CI systems, as Jenkins' junit-10.xsd has it."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tictacspec.conformance.report.as_text import findings_text, quoted_log
from tictacspec.conformance.report.report import Report
from tictacspec.conformance.report.tests import Test, tests

_ELEMENTS = {"failed": "failure", "blocked": "error", "known": "skipped", "untested": "skipped"}


def render(report: Report) -> str:
    root = Element("testsuites", name="tictacspec")
    for name, game in report.games.items():
        suite = _suite(root, report, name, tests(report, game))
        if findings := findings_text(game):
            SubElement(suite, "system-out").text = findings
    if report.partial or report.error:
        why = quoted_log(report.error or "partial: the run was cut short by a signal")
        _suite(root, report, "run", {"complete": Test("blocked", why)})
    _add_up(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _suite(root: Element, report: Report, name: str, found: dict[str, Test]) -> Element:
    suite = SubElement(root, "testsuite", name=name)
    SubElement(
        SubElement(suite, "properties"), "property", name="seed", value=str(report.plan.seed)
    )
    for rule, test in found.items():
        case = SubElement(suite, "testcase", name=rule, classname=name, time=f"{test.seconds:.3f}")
        if tag := _ELEMENTS.get(test.status):
            message = f"{test.status}: {test.message}" if tag == "skipped" else test.message
            SubElement(case, tag, message=message).text = test.text
        elif test.message:
            SubElement(case, "system-out").text = test.message
    _add_up(suite)
    suite.set("skipped", str(len(suite.findall(".//skipped"))))
    return suite


def _add_up(parent: Element) -> None:
    for name, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
        parent.set(name, str(len(parent.findall(f".//{tag}"))))
    seconds = sum(float(case.attrib["time"]) for case in parent.iter("testcase"))
    parent.set("time", f"{seconds:.3f}")
