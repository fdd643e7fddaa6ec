"""Which rules passed, from the results alone.

A rule that didn't pass is blocked here. Only a diagnosis can show that it is the one that failed.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from attrs import Factory, define, frozen

from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.vectors.suite import KEY, STANDS_ALONE, Suite


@define
class RuleVerdict:
    """The verdict on one rule.

    Attributes:
        status: It is passed, blocked or untested.
        passed: The number of its cases that gave no reason to doubt it.
        against: The results that keep it from passing.
        reason: Why it is untested, or blocked with no result against it.
    """

    status: str = "passed"
    passed: int = 0
    against: list[Result] = Factory(list)
    seconds: float = 0
    reason: str | None = None


@frozen
class Verdict:
    """The verdict on one game.

    Attributes:
        against: The results that make the run red, unless they are known.
        filtered_out: The other wrong results, which bear only on rules that weren't asked for.
    """

    rules: dict[str, RuleVerdict]
    against: list[Result]
    filtered_out: list[Result]


def judge(run: GameRun, plan: Plan) -> Verdict:
    skipped = caused_by(run.suite, run.wrong, plan.skips) if plan.skip_rules else set()
    verdict = _judge(run, plan, skipped)
    statuses = Counter(own.status for rule, own in verdict.rules.items() if rule in run.suite.rules)
    if skipped and not statuses["passed"]:
        return _judge(run, plan, set())  # the skipped rule keeps every other from being tested
    return verdict


def caused_by(
    suite: Suite, wrong: Iterable[Result], is_chosen: Callable[[str], bool]
) -> set[Result]:
    """Return the results in which a chosen rule could have caused every mismatch."""
    mismatched = [result for result in wrong if result.mismatches]
    suspected = {
        rule for result in mismatched for mismatch in result.mismatches for rule in mismatch.rules
    }
    chosen = {rule for rule in suspected if is_chosen(suite.generalised(rule, suspected))}
    chosen |= set(filter(is_chosen, suspected))
    return {
        result
        for result in mismatched
        if (
            is_chosen(STANDS_ALONE)
            if result.varies
            else all(mismatch.rules & chosen for mismatch in result.mismatches)
        )
    }


def _judge(run: GameRun, plan: Plan, skipped: set[Result]) -> Verdict:
    rules = {rule: RuleVerdict() for rule in run.rules}
    if "key" not in run.keys_sent and not plan.names(KEY):
        rules.pop(KEY, None)
    against, filtered_out = list[Result](), list[Result]()
    doubted_if_not_skipped = set[str]()
    for result in run.results:
        doubted, tests = result.doubted_rules(), result.vector.tests
        for rule in tests:
            if rule in rules:
                rules[rule].seconds += result.seconds / len(tests)
                rules[rule].passed += rule not in doubted
        if result in skipped:
            doubted_if_not_skipped |= doubted
            filtered_out.append(result)
        elif not result.is_right:
            wanted = doubted.intersection(rules)
            for rule in wanted:
                rules[rule].against.append(result)
            counts = wanted or result.error or not plan.only_rules
            (against if counts else filtered_out).append(result)

    for rule, verdict in rules.items():
        if verdict.against:
            verdict.status = "blocked"
        elif not run.is_finished:
            verdict.status, verdict.reason = "blocked", "as not every case was sent"
        elif rule in doubted_if_not_skipped:
            reason = "some of its cases went wrong where a skipped rule applies"
            verdict.status, verdict.reason = "untested", reason
        elif not verdict.passed:
            verdict.status, verdict.reason = "untested", _why_untested(run, plan, rule)
    return Verdict(rules, against, filtered_out)


def _why_untested(run: GameRun, plan: Plan, rule: str) -> str:
    capabilities = run.capabilities
    if rule == KEY and "key" not in run.keys_sent:
        return "the engine sends no key"
    if plan.records:
        return "the record doesn't show it"
    if "play" not in capabilities.can:
        return "the engine offers only judge"
    if capabilities.refuses != "all":
        return f'it takes a move that "refuses": "{capabilities.refuses}" in your hello rules out'
    return "no case shows it under the engine's options"
