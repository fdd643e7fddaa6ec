"""The verdict on each rule, from the results alone."""

from collections import Counter, defaultdict

from attrs import evolve, frozen

from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.run.plan import KEY, STANDS_ALONE, Plan
from tictacspec.conformance.run.results import RECORD, GameRun, Result


@frozen
class RuleVerdict:
    status: str  # failed, blocked, passed or untested
    counts: Counter[str]  # of its cases: passed, failed, blocked and error
    seconds: float
    reason: str | None  # why it is untested, or blocked with no case to show for it
    against: list[Result]  # the results that fail it, or else block it


@frozen
class Verdict:
    rules: dict[str, RuleVerdict]
    against: list[Result]  # the results that make the run red, unless they are known
    filtered_out: list[Result]  # those that are wrong, but only under rules that weren't asked for


def _unclaimed(run: GameRun) -> list[tuple[Result, Difference]]:
    """Differences that no failed rule could have caused, as in a generated game."""
    wrong = [result for result in run.wrong if result.repeats]
    failed = {rule for result in wrong for rule in result.causes.intersection(result.tests)}
    return [(result, it) for result in wrong for it in result.differences if not failed & it.rules]


def rival_causes(run: GameRun) -> set[str]:
    """The rules that weren't asked for, and could account for what would fail one that was."""
    causes = [it.rules for _, it in _unclaimed(run) if not it.rules.isdisjoint(run.rules)]
    return set().union(*causes) - {*run.rules}


def claim_the_rest(run: GameRun) -> None:
    """A wrong reply never goes without a failed rule: if need be, its case tests all its causes."""
    extra: defaultdict[Result, set[str]] = defaultdict(set)
    claimed: set[str] = set()
    for result, wrong in sorted(_unclaimed(run), key=lambda it: len(it[1].rules)):
        if claimed.isdisjoint(wrong.rules) or wrong.rules <= claimed:
            claimed |= wrong.rules
            extra[result] |= wrong.rules - {*result.tests}
    for result in run.wrong:
        if result.family == RECORD:  # it stands alone, so it tests whatever it shows to be wrong
            extra[result] |= result.causes - {*result.tests}
    run.results = [
        evolve(it, tests=(*it.tests, *sorted(extra[it]))) if it in extra else it
        for it in run.results
    ]


def judge(run: GameRun, plan: Plan) -> Verdict:
    verdict = _judge(run, plan, _set_aside(run, plan))
    if plan.skip_rules and not any(
        it.status == "passed" for rule, it in verdict.rules.items() if rule in run.suite.rules
    ):
        return _judge(run, plan, set())  # the skipped rule keeps all others from being tested
    return verdict


def _set_aside(run: GameRun, plan: Plan) -> set[Result]:
    """The results that a skipped rule could have caused, if some result points to it first."""
    if not plan.skip_rules:
        return set()
    wrong = [result for result in run.wrong if result.differences]
    steady = [it for result in wrong if result.repeats for it in result.differences]
    firsts = {next(c.rule for c in it.causes if not c.is_broad) for it in steady}
    for summary, parts in run.suite.summaries.items():
        firsts |= {summary} if parts <= firsts else set()
    broken = set(filter(plan.skips, firsts))
    return {
        result
        for result in wrong
        if (result.repeats and all(it.rules & broken for it in result.differences))
        or (not result.repeats and plan.skips(STANDS_ALONE))
    }


def _judge(run: GameRun, plan: Plan, aside: set[Result]) -> Verdict:
    counts = {rule: Counter[str]() for rule in run.rules}
    seconds = dict.fromkeys(run.rules, 0.0)
    behind: defaultdict[tuple[str, bool], list[Result]] = defaultdict(list)
    against, filtered_out = list[Result](), list[Result]()
    for result in run.results:
        statuses = {rule: it for rule, it in result.statuses().items() if rule in counts}
        for rule, status in statuses.items():
            seconds[rule] += result.seconds / len(statuses)
            counts[rule]["aside" if status != "passed" and result in aside else status] += 1
            if status != "passed" and result not in aside:
                behind[rule, status == "failed"].append(result)
        if not result.is_right:
            is_wanted = {*statuses.values()} - {"passed"} or not plan.only_rules or result.error
            (against if is_wanted and result not in aside else filtered_out).append(result)

    rules = {}
    for rule, count in counts.items():
        status, reason = "passed", None
        if count["failed"] or count["blocked"] or count["error"]:
            status = "failed" if count["failed"] else "blocked"
        elif not run.is_complete:
            status, reason = "blocked", "not every case was sent"
        elif count["aside"]:
            status, reason = "untested", "some of its cases went wrong where a skipped rule applies"
        elif not count["passed"]:
            status, reason = "untested", _why_untested(run, plan, rule)
        del count["aside"]
        if rule != KEY or "key" in run.keys_sent or plan.names(KEY):
            results = behind[rule, True] or behind[rule, False]
            rules[rule] = RuleVerdict(status, count, seconds[rule], reason, results)
    return Verdict(rules, against, filtered_out)


def _why_untested(run: GameRun, plan: Plan, rule: str) -> str:
    if rule == KEY and "key" not in run.keys_sent:
        return "the engine sends no key"
    if plan.records:
        return "the record doesn't show it"
    if "play" not in run.terms.can:
        return "the engine offers only judge"
    if run.terms.refuses != "all":
        return f"no case that may be sent shows it, as refuses is {run.terms.refuses}"
    return "no case shows it under the engine's options"
