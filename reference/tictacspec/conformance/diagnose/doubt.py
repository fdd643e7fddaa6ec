"""Checking a blame: which other rules could be the cause of a witness just as well."""

from collections.abc import Mapping

from tictacspec.conformance.diagnose.witnesses import Witness
from tictacspec.conformance.run.results import WORD_RULES, GameRun
from tictacspec.conformance.run.verdict import RuleVerdict

_MOST_CASES = 200  # in which to look for a step that has one rule without another


def other_causes(
    run: GameRun, verdicts: Mapping[str, RuleVerdict], witness: Witness
) -> tuple[str, ...]:
    """Return the rules that the evidence leaves open, besides the witness's likeliest cause."""
    mismatch, cause = witness.mismatch, witness.cause.rule
    if witness.is_exact or witness.result.capabilities.judged:
        return ()
    others = [suspect.rule for suspect in mismatch.suspects if suspect.rule != cause]
    if witness.is_minimal and cause in WORD_RULES:
        others = [rule for rule in others if rule in WORD_RULES]
    elif witness.is_minimal:
        others = _needed_as_well(run, witness, _always_there(witness, others))
    elif not witness.cause.is_earlier:
        others = _always_there(witness, others)
    if mismatch.suspects[0].rule == cause and not witness.cause.is_earlier:
        passed = {rule for rule, own in verdicts.items() if own.status == "passed"}
        others += [rule for rule in mismatch.lookalikes if rule not in passed]
    return tuple(dict.fromkeys(others))


def _always_there(witness: Witness, rules: list[str]) -> list[str]:
    """Return the rules that decide the wrong step, and are suspects in every one of the mismatches.

    The rules of the plainest move don't count, since they apply to nearly every move.
    """
    playout = witness.result.playout()
    opening, deciding = playout.steps[0].position, playout.steps[witness.mismatch.step].rules
    plainest = playout.game.explain(opening, opening.legal_moves()[0]).rules
    return [
        rule
        for rule in rules
        if rule in deciding and rule in witness.common_rules and rule not in plainest
    ]


def _needed_as_well(run: GameRun, witness: Witness, rules: list[str]) -> list[str]:
    """Return those of the rules without which the cause has been seen to work.

    The fault is then in how the two combine, and either one may be to blame.
    """
    cause = witness.cause.rule
    if not rules or cause not in witness.result.playout().steps[witness.mismatch.step].rules:
        return []
    right = [result for result in run.results if result.is_right and cause in result.vector.tests]
    needed = set[str]()
    for result in right[:: len(right) // _MOST_CASES + 1]:
        for step in result.playout().steps:
            if cause in step.rules:
                needed.update(rule for rule in rules if rule not in step.rules)
    return [rule for rule in rules if rule in needed]
