"""The report for programs. Its schema is spec/schemas/report.json."""

import json
from collections import Counter

from tictacspec import __version__
from tictacspec.conformance.diagnose.failures import Failure
from tictacspec.conformance.report import failure_words, finding_words, wording
from tictacspec.conformance.report.report import GameReport, Report
from tictacspec.protocol.hello import PROTOCOL
from tictacspec.records import spec_text
from tictacspec.records.record import Json

_RESULTS = ("passed", "failed", "blocked", "error")


def report_data(report: Report) -> Json:
    engine, games, counts = report.engine, report.games, report.counts
    return {
        "conforms": report.conforms,
        "passed": report.passed,
        "partial": report.partial,
        "error": report.error,
        "kit": {"name": "tictacspec", "version": __version__},
        "spec": {"version": spec_text.version(), "protocol": PROTOCOL},
        "engine": engine and {"name": engine.name, "version": engine.version},
        "seed": report.plan.seed,
        "cases": report.cases,
        "failed_cases": counts["failed"],
        "blocked_cases": counts["blocked"],
        "error_cases": counts["error"],
        "steps": report.steps,
        "families": {
            name: Counter(result.family for result in game.run.results if result.was_sent)
            for name, game in games.items()
        },
        "rulings": {name: game.run.readings for name, game in games.items()},
        "rules": {name: _rules(game) for name, game in games.items()},
        "untested": wording.untested(report),
        "unseen": {name: game.unseen for name, game in games.items()},
        "findings": [
            {
                "game": name,
                "kind": it.kind,
                **it.data,
                "rule": it.rule,
                "text": it.text,
                "in": where,
            }
            for name, game in games.items()
            for it, where in finding_words.distinct(game)
        ],
        "diagnosis": {name: _diagnosis(game) for name, game in games.items()},
        "failures": [_failure(report, failure) for failure in report.failures],
        "unexpected_passes": [
            {"game": name, "rule": it.rule} | ({} if it.entry.rule else {"entry": str(it.entry)})
            for name, game in games.items()
            for it in game.passes
        ],
    }


def _rules(game: GameReport) -> Json:
    return {
        rule: {"status": it.status, **{result: it.counts[result] for result in _RESULTS}}
        | ({"reason": it.reason} if it.reason else {})
        | ({"known": True} if game.is_known(rule) else {})
        for rule, it in game.verdict.rules.items()
    }


def _diagnosis(game: GameReport) -> Json:
    explained = len(game.diagnosis.explained)
    return {
        "explained": explained,
        "left": len(game.verdict.against) - explained,
        "limit_reached": bool(game.diagnosis.limit),
    }


def _failure(report: Report, failure: Failure) -> Json:
    wrong = failure.difference
    return {
        "kind": failure.kind,
        "rule": failure.rule,
        **failure.record.to_json(),
        "step": wrong and wrong.step,
        "expected": wrong and wrong.expected,
        "actual": wrong and wrong.actual,
        "detail": failure.detail,
        "known": failure.is_known,
        "case": failure.case,
        "rerun": failure_words.rerun(report, failure),
        "request": "judge" if failure.judged else "play",
        "earlier": failure.earlier and failure.earlier.to_json(),
        "explained": failure.is_explained,
    }


def render(report: Report) -> str:
    return json.dumps(report_data(report), indent=2) + "\n"
