"""Which rules passed, from the results alone. It has no say in whether a run is red.

A rule that didn't pass is blocked here. Only a diagnosis can show that it is the one that failed.
"""

from attrs import Factory, define

from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.vectors.suite import KEY
from tictacspec.protocol.fouls import JUDGING_RULES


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


def judge(run: GameRun, plan: Plan) -> dict[str, RuleVerdict]:
    """Return the verdict on each rule that was asked for."""
    rules = {rule: RuleVerdict() for rule in run.rules}
    if "key" not in run.keys_sent and not plan.names(KEY):
        rules.pop(KEY, None)
    for result in run.results:
        tested = [rule for rule in result.vector.tests if rule in rules]
        doubted = result.doubted_rules().intersection(rules)
        if not result.is_right and not doubted:
            doubted = set(tested)  # the likely cause is a rule that wasn't asked for
        for rule in tested:
            rules[rule].seconds += result.seconds / len(tested)
            rules[rule].passed += rule not in doubted
        for rule in doubted:
            rules[rule].against.append(result)

    for rule, verdict in rules.items():
        if verdict.against:
            verdict.status = "blocked"
        elif not run.is_finished:
            verdict.status, verdict.reason = "blocked", "as not every case was sent"
        elif not verdict.passed:
            verdict.status, verdict.reason = "untested", _why_untested(run, plan, rule)
    return rules


def _why_untested(run: GameRun, plan: Plan, rule: str) -> str:
    capabilities = run.capabilities
    if rule == KEY and "key" not in run.keys_sent:
        return "the engine sends no key"
    if capabilities.is_told_fouls and rule in JUDGING_RULES:
        return 'the engine is told the fouls, as its hello has "fouls": "told"'
    if plan.records:
        return "the record doesn't show it"
    if plan.skip_rules:
        return "none of the cases that --skip-rule leaves can show it"
    if "play" not in capabilities.can:
        return "the engine offers only judge"
    if capabilities.refuses != "all":
        return f'it takes a move that "refuses": "{capabilities.refuses}" in your hello rules out'
    return "no case shows it under the engine's options"
