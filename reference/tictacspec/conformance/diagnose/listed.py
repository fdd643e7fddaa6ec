"""Explaining a red run whose list has exact findings. Nothing here can make the run green."""

from attrs import evolve

from tictacspec.conformance.changes.change import Change
from tictacspec.conformance.changes.rules import ChangedRules
from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.diagnose.failures import mismatch_failure
from tictacspec.conformance.diagnose.model import Model
from tictacspec.conformance.diagnose.witnesses import find_witnesses
from tictacspec.conformance.known.snapshot import Comparison
from tictacspec.conformance.run.compare import compare
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.request import Request
from tictacspec.conformance.run.results import GameRun, Result, result_of


def with_mended_findings(comparison: Comparison, listed: ChangedRules, run: GameRun) -> Comparison:
    """Name the findings that the engine has lost: a reply contradicts each, and none needs it.

    A case that differs from the list only through those counts as fixed.
    """
    steady = [result for result in run.answered if not result.varies]
    as_listed = [result for result in steady if result.fits_findings and not result.is_right]
    uncontradicted = Model(run.suite, listed.changes).verified(steady).changes

    def is_needed(change: Change) -> bool:
        without = Model(run.suite, set(listed.changes) - {change})
        return any(map(without.mismatches, as_listed))

    kept = [change for change in listed.changes if change in uncontradicted or is_needed(change)]
    if kept == listed.changes:
        return comparison
    rest = Model(run.suite, kept)
    new = set(comparison.new)
    explained = {result for result in steady if result in new and not rest.mismatches(result)}
    return evolve(
        comparison,
        new=[result for result in comparison.new if result not in explained],
        fixed=comparison.fixed + [result for result in comparison.new if result in explained],
        mended=[change for change in listed.changes if change not in rest.changes],
    )


def with_hidden_failures(
    sender: Sender, run: GameRun, listed: ChangedRules, new: set[Result], diagnosis: Diagnosis
) -> Diagnosis:
    """Show a new fault that comes only after a listed finding has led the game astray.

    A diagnosis by the spec's rules sees only the finding there, so shrink by the changed rules.
    """
    model = Model(run.suite, listed.changes)

    def is_hidden(result: Result) -> bool:
        is_steady = bool(result.mismatches) and result in new and not result.varies
        return is_steady and all(model.predicts(result, own) for own in result.mismatches)

    hidden = list(filter(is_hidden, run.results)) if listed.changes and not listed.view else []
    originals = {_by_changed_rules(model, result): result for result in hidden}
    wrong = [result for result in originals if result.mismatches]
    witnesses = find_witnesses(BudgetedClient(sender, run), Model(run.suite), wrong)
    failures = []
    for rule, witness in witnesses:
        results = [originals[result] for result in witness.results]
        failure = mismatch_failure(rule, results[0], witness.result, witness.mismatch, results)
        failures.append(evolve(failure, rerun=(failure.record,), is_under_findings=True))
    shown = {originals[result] for result in wrong}
    others = [failure for failure in diagnosis.failures if not shown.issuperset(failure.results)]
    return evolve(diagnosis, failures=[*failures, *others])


def _by_changed_rules(model: Model, result: Result) -> Result:
    playout = model.playout(result)
    request, reply = Request.of(playout), result.unpack()[1]
    request.vector.id = result.vector.id
    return result_of(request, reply, compare(model.suite, request, reply))
