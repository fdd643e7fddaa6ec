"""The verdict on each rule, as each kind of report shows it."""

import json
import re
from xml.etree import ElementTree

from tictacspec.conformance.report import as_html, as_json, as_junit, as_text

JUNIT = {"failure": "failed", "error": "blocked", "skipped": "untested", None: "passed"}


def verdicts(report):
    """Of the report's one game. Every format must agree."""
    [rules] = json.loads(as_json.render(report))["rules"].values()
    statuses = {rule: it["status"] for rule, it in rules.items()}

    cases = ElementTree.fromstring(as_junit.render(report)).iter("testcase")
    junit = {
        it.get("name"): JUNIT[next((c.tag for c in it if c.tag in JUNIT), None)] for it in cases
    }
    del junit["protocol"]
    page = as_html.render(report).replace("<wbr>", "")
    html = re.findall(r'<code>([\w.-]+)</code>.*?</small><td class="(\w+)">', page)
    games = " ".join(as_text.report_text(report).rpartition("Games:")[2].split())
    failed = re.findall(r"Failed: ([^A-Z]*)", games)
    blocked = re.findall(r"Blocked: (\d+) ", games)
    assert statuses == junit == dict(html)
    assert re.findall(r"[\w.-]+", "".join(failed)) == [
        it for it in rules if statuses[it] == "failed"
    ]
    assert sum(map(int, blocked)) == [*statuses.values()].count("blocked")
    return statuses
