"""A game's whole diagnosis: the findings, how much they account for, and the shrunk failures."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain

from attrs import Factory, evolve, frozen

from tictacspec.conformance.diagnose import conditions
from tictacspec.conformance.diagnose.asking import Asker
from tictacspec.conformance.diagnose.changes import find_changes
from tictacspec.conformance.diagnose.errors import error_failures
from tictacspec.conformance.diagnose.failures import Advice, Failure
from tictacspec.conformance.diagnose.findings import Finding, of_change
from tictacspec.conformance.diagnose.leak import leak
from tictacspec.conformance.diagnose.model import BOARD, Change, Left, Model
from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.suites.checks import Wrong

# Given the changes found and what they leave of each wrong reply, the results that are known.
Excuse = Callable[[Collection[Change], Left], set[Result]]


@frozen
class Diagnosis:
    findings: list[Finding] = Factory(list)
    explained: set[Result] = Factory(set)
    failures: list[Failure] = Factory(list)
    known: set[Result] = Factory(set)
    left: Left = Factory(dict)  # of each wrong reply, after the exact findings
    limit: tuple[int, int] | None = None  # the requests and steps allowed, if that was too few


def diagnose(
    run: GameRun, against: list[Result], plan: Plan, asker: Asker, excuse: Excuse
) -> Diagnosis:
    steady = [result for result in against if result.differences and result.repeats]
    models = {}
    for judged in (False, True):
        own = [result for result in steady if result.terms.judged == judged]
        models[judged] = Model(run.suite, (), judged)
        if own:
            terms = own[0].terms if judged else run.terms
            models[judged] = find_changes(asker, models[judged], terms, own)

    while True:
        left: Left = {}
        for judged, model in models.items():
            models[judged], own_left = _verified(model, run, asker)
            left |= own_left
        changes = [change for model in models.values() for change in model.changes]
        known = excuse(changes, left)
        asked = len(asker.answers)
        failures = list(_failures(Advice(run, plan, asker), models, steady, left, known))
        # Shrinking has brought more replies, and none may contradict a finding.
        later = [model.examine(asker.answers[asked:]) for model in models.values()]
        if not any(contradicted for _, contradicted in later):
            break

    findings = [of_change(run, change) for change in changes]
    if steady:
        left |= later[0][0]
        described = conditions.describe(models[False], chain(run.answered(), asker.answers), left)
        findings += [it for it in described if not it.results or {*it.results} & {*steady}]
    explained = {result for result in steady if not left[result]}
    explained |= {result for it in findings for result in it.results}.intersection(steady)
    failures = [
        evolve(_under_a_view(it, findings), is_explained=explained.issuperset(it.results))
        for it in failures
    ]
    if unsteady := [result for result in against if not result.repeats]:
        failure, found = leak(run, asker, unsteady)
        failures, findings = [failure, *failures], found + findings
        explained.update(unsteady if found else ())
    for is_known in (False, True):
        failures += error_failures(run, asker, [it for it in against if (it in known) == is_known])
    failures = [evolve(it, is_known=known.issuperset(it.results)) for it in failures]
    limit = (asker.most_requests, asker.most_steps) if asker.has_reached_limit else None
    return Diagnosis(findings, explained, failures, known, left, limit)


def _verified(model: Model, run: GameRun, asker: Asker) -> tuple[Model, Left]:
    """Without the changes that any reply contradicts."""
    while True:
        answers = chain(run.answered() if model.changes else run.wrong, asker.answers)
        left, contradicted = model.examine(answers)
        if not contradicted:
            return model, left
        model = Model(model.suite, {*model.changes} - contradicted, model.judged)


def _failures(
    advice: Advice, models: dict[bool, Model], steady: list[Result], left: Left, known: set[Result]
) -> Iterator[Failure]:
    """What the changes foretell is shown apart from the rest, and what is known apart from news."""

    def is_foretold(result: Result, wrong: Difference) -> bool:
        rest = left[result] if result in left else models[result.terms.judged].differences(result)
        is_astray = any(it.derails and it.step < wrong.step for it in rest)
        return not is_astray and (wrong.step, wrong.wrong) not in (
            (it.step, it.wrong) for it in rest
        )

    for is_known in (False, True):
        results = [result for result in steady if (result in known) == is_known]
        yield from advice.failures(results, is_foretold)
        yield from advice.failures(results, lambda *both: not is_foretold(*both))


def _under_a_view(failure: Failure, findings: list[Finding]) -> Failure:
    view = next((finding for finding in findings if finding.kind == BOARD), None)
    wrong = failure.difference
    if view and wrong and wrong.wrong == Wrong.BOARD and view.rule in wrong.rules:
        return evolve(failure, rule=view.rule, detail=view.text)
    return failure
