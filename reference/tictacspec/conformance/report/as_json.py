"""The report for programs. Its schema is spec/schemas/report.json."""

import json
from collections import Counter
from collections.abc import Iterator

from tictacspec import __version__
from tictacspec.conformance.changes.change import broken_rule
from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.report import commands, finding_words, wording
from tictacspec.conformance.report.report import GameReport, Report, RuleReport
from tictacspec.protocol.hello import PROTOCOL
from tictacspec.records import spec_text
from tictacspec.records.record import Json


def render(report: Report) -> str:
    return json.dumps(report_data(report), indent=2) + "\n"


def report_data(report: Report) -> Json:
    engine, games, counts = report.engine, report.games, report.counts
    return {
        "conforms": report.conforms,
        "passed": report.passed,
        "complete": report.complete,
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
            name: Counter(result.vector.family for result in game.run.results if result.was_sent)
            for name, game in games.items()
        },
        "rulings": {name: game.run.readings for name, game in games.items()},
        "rules": {
            name: {rule: _rule(own) for rule, own in game.rules().items()}
            for name, game in games.items()
        },
        "untested": wording.untested(report),
        "unseen": {name: game.unseen for name, game in games.items()},
        "findings": [finding for game in games.values() for finding in _findings(game)],
        "diagnosis": {name: _diagnosis(game) for name, game in games.items()},
        "failures": [_failure(report, failure) for failure in report.failures],
        "known_failures": {name: _comparison(game) for name, game in games.items()},
        "unexpected_passes": [fixed for game in games.values() for fixed in _fixed(game)],
    }


def _rule(rule: RuleReport) -> Json:
    data: Json = {"status": rule.status}
    data |= {word: rule.counts[word] for word in ("passed", "failed", "blocked", "error")}
    if rule.status == "blocked":
        data["blocked_by"] = list(dict.fromkeys(own.rule or own.kind for own in rule.failures))
        data["reason"] = f"blocked {rule.reason}"
    elif rule.reason:
        data["reason"] = rule.reason
    if rule.is_known:
        data["known"] = True
    return data


def _findings(game: GameReport) -> list[Json]:
    return [
        {"game": game.run.name, "kind": finding.kind, **finding.data}
        | {"rule": finding.rule, "text": finding.text, "in": requests}
        for finding, requests in finding_words.distinct(game)
    ]


def _diagnosis(game: GameReport) -> Json:
    explained = len(game.diagnosis.explained)
    return {
        "explained": explained,
        "left": len(game.run.wrong) - explained,
        "limit_reached": bool(game.diagnosis.limit),
    }


def _comparison(game: GameReport) -> Json:
    comparison = game.comparison
    return {
        "known": len(comparison.known),
        "worse": [result.vector.id for result in comparison.new],
        "changed": [result.vector.id for result in comparison.changed],
        "better": len(comparison.fixed),
        "unsent": comparison.unsent,
    }


def _fixed(game: GameReport) -> Iterator[Json]:
    name, suite = game.run.name, game.run.suite
    for change in game.comparison.mended:
        yield {"game": name, "rule": broken_rule(suite, change), "entry": f"{name} {change}"}
    for result in game.comparison.fixed:
        rule = next(iter(result.vector.tests), "protocol")
        yield {"game": name, "rule": rule, "case": result.vector.id}


def _failure(report: Report, failure: Failure) -> Json:
    return {
        "kind": failure.kind,
        "rule": failure.rule,
        "other_rules": list(failure.other_rules),
        **failure.record.to_json(),
        "step": failure.mismatch and failure.mismatch.step,
        "expected": failure.expected or None,
        "actual": failure.actual or None,
        "detail": failure.detail,
        "known": report.is_known(failure),
        "case": failure.case,
        "rerun": commands.rerun(report, failure),
        "request": "judge" if failure.judged else "play",
        "earlier": failure.earlier and failure.earlier.to_json(),
        "explained": failure.is_explained,
    }
