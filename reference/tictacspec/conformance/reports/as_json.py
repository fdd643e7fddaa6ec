"""The report for programs. Its schema is spec/schemas/report.json."""

import json

from tictacspec import __version__
from tictacspec.conformance.reports import wording
from tictacspec.conformance.results import Failure, Report
from tictacspec.protocol.serving import PROTOCOL
from tictacspec.records import spec_text
from tictacspec.records.record import Json


def report_data(report: Report) -> Json:
    engine = report.engine
    return {
        "conforms": report.conforms,
        "passed": report.passed,
        "partial": report.partial,
        "kit": {"name": "tictacspec", "version": __version__},
        "spec": {"version": spec_text.version(), "protocol": PROTOCOL},
        "engine": engine and {"name": engine.name, "version": engine.version},
        "seed": report.plan.seed,
        "cases": report.cases,
        "steps": report.steps,
        "rulings": {name: game.rulings for name, game in report.games.items()},
        "untested": report.untested,
        "failures": [_failure(report, failure) for failure in report.failures],
        "unexpected_passes": [
            {"game": game, "rule": rule} for game, rule in report.unexpected_passes
        ],
    }


def _failure(report: Report, failure: Failure) -> Json:
    return {
        "kind": failure.kind,
        "rule": failure.rule,
        **failure.record.to_json(),
        "step": failure.step,
        "expected": failure.expected,
        "actual": failure.actual,
        "detail": failure.detail,
        "known": failure.known,
        "case": failure.case,
        "rerun": wording.rerun(report, failure),
    }


def render(report: Report) -> str:
    return json.dumps(report_data(report), indent=2) + "\n"
