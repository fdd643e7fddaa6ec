"""A game's whole diagnosis, from the wrong results to findings and failures."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from tictacspec.conformance.changes.change import broken_rule
from tictacspec.conformance.diagnose import exact
from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.diagnosis import Diagnosis, Failure, Finding
from tictacspec.conformance.diagnose.doubt import other_causes
from tictacspec.conformance.diagnose.errors import error_failures
from tictacspec.conformance.diagnose.failures import has_several_keys, mismatch_failure
from tictacspec.conformance.diagnose.keys import keys_without_words
from tictacspec.conformance.diagnose.leak import TRIALS, explain_variation
from tictacspec.conformance.diagnose.model import Model
from tictacspec.conformance.diagnose.patterns import find_patterns
from tictacspec.conformance.diagnose.rerun import confirmed_rerun
from tictacspec.conformance.diagnose.witnesses import Witness, find_witnesses
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.results import WORD_RULES, GameRun, Result
from tictacspec.conformance.run.verdict import RuleVerdict
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import KEY, OBSERVATION, STANDS_ALONE
from tictacspec.conformance.vectors.words import without_words

Groups = Sequence[set[Result]]


def diagnose(
    sender: Sender, run: GameRun, verdicts: Mapping[str, RuleVerdict], groups: Groups
) -> Diagnosis:
    """Explain the wrong results. Those of different groups, such as new and known, stay apart."""
    client, wrong = BudgetedClient(sender, run), run.wrong
    varying = [result for result in wrong if result.varies]
    steady = [result for result in wrong if result.mismatches and not result.varies]
    # No finding about the rules can be checked against replies that vary.
    client.restarts_each_time = any(result.varies for result in run.results)

    model = Model(run.suite)
    if steady and not client.restarts_each_time:
        model = exact.find_changes(client, run, steady)
    with client.spending(1 / 2 if varying else 1):
        model, witnesses = _model_and_witnesses(client, run, model, steady, groups)

    failures: list[Failure] = []
    for rule, witness in witnesses:
        if failure := _confirmed_failure(sender, client, run, rule, witness):
            if rule != OBSERVATION:  # any wrong value breaks that rule
                failure = evolve(failure, other_rules=other_causes(run, verdicts, witness))
            _add(failures, keys_without_words(sender, run, failure, witness), groups)
        else:
            varying += witness.results

    findings = [exact.finding_of(run, change) for change in model.changes]
    for part in _apart(list(dict.fromkeys(varying)), groups):
        failure, finding = explain_variation(sender, client, run, part)
        failures.insert(0, failure)
        if findings and findings[0].text == finding.text:
            findings[0] = evolve(findings[0], results=[*findings[0].results, *finding.results])
        else:
            findings.insert(0, finding)
    for part in _apart([result for result in wrong if result.error], groups):
        failures += error_failures(sender, client, run, part)
    failures = _with_think_blamed_last(failures, groups)
    if steady and not varying:
        findings += find_patterns(model, _answers(run, client), failures)
        findings += _findings_on_words(client, failures)

    explained = {result for result in steady if _is_explained(model, result)}
    shown = []
    for finding in findings:
        described = set(wrong).intersection(finding.results)
        if finding.change or described:
            shown.append(finding)
            explained |= described
    return Diagnosis(
        shown,
        [
            evolve(failure, is_explained=explained.issuperset(failure.results))
            for failure in failures
        ],
        _failed_rules(run, model, failures),
        explained,
        (client.most_requests, client.most_steps) if client.has_reached_limit else None,
    )


def _apart(results: list[Result], groups: Groups) -> list[list[Result]]:
    """Return the results of each group that has any."""
    parts = ([result for result in results if result in group] for group in groups)
    return [part for part in parts if part]


def _add(failures: list[Failure], failure: Failure, groups: Groups) -> None:
    """Add a failure, unless it is one more of a broken key, which several words can each show."""
    group = next(group for group in groups if failure.results[0] in group)
    for earlier in failures:
        if earlier.rule == failure.rule == KEY and earlier.results[0] in group:
            earlier.results.extend(failure.results)
            return
    failures.append(failure)


def _answers(run: GameRun, client: BudgetedClient) -> list[Result]:
    return run.answered + [result for result in client.answers if not result.error]


def _model_and_witnesses(
    client: BudgetedClient, run: GameRun, model: Model, steady: list[Result], groups: Groups
) -> tuple[Model, list[tuple[str, Witness]]]:
    """Shrinking brings more replies, so go round until none of them contradicts the model."""
    model = exact.verified(model, _answers(run, client))
    while True:
        if not any(_is_explained(model, result) for result in steady):
            model = Model(run.suite)
        parts = _apart(steady, groups)
        witnesses = [found for part in parts for found in find_witnesses(client, model, part)]
        checked = exact.verified(model, _answers(run, client))
        if checked.changes == model.changes:
            return model, witnesses
        model = checked


def _is_explained(model: Model, result: Result) -> bool:
    """Say whether the changes predict the whole course of a game that went wrong.

    If it went astray, a wrong optional key doesn't count here, as that has a failure of its own.
    """
    left = model.mismatches(result)
    return not left or bool(result.derailment and not any(mismatch.derails for mismatch in left))


def _confirmed_failure(
    sender: Sender, client: BudgetedClient, run: GameRun, rule: str, witness: Witness
) -> Failure | None:
    """Return the witness as a failure, or None if its game is right in a new process."""
    if rule == STANDS_ALONE:
        return None
    mismatch = witness.mismatch
    failure = mismatch_failure(rule, witness.original, witness.result, mismatch, witness.results)
    capabilities = witness.result.capabilities
    records = filter(None, (failure.earlier, failure.record))
    games = [Playout(capabilities, record.options, record.moves) for record in records]
    if client.restarts_each_time and not _is_always_wrong(client, games[-1]):
        return None
    rerun = confirmed_rerun(sender, run, games)
    if not rerun and not failure.earlier and not witness.result.vector.has_think:
        with client.spending(1):
            if client.ask_after([], games[-1]).is_right:
                return None
    detail = run.misfits.get(rule) or failure.detail
    return evolve(failure, detail=detail, rerun=rerun)


def _is_always_wrong(client: BudgetedClient, game: Playout) -> bool:
    """An engine whose replies vary may get a game wrong a few times by chance."""
    with client.spending(1 / 2):
        return all(client.ask_after([], game).mismatches for _ in range(TRIALS))
    return False


def _with_think_blamed_last(failures: list[Failure], groups: Groups) -> list[Failure]:
    """To think, an engine plays, takes back and judges moves, so any other fault can spoil that."""
    kept = [failure for failure in failures if failure.rule != "protocol.think"]
    for think in failures:
        if think.rule == "protocol.think":
            group = next(group for group in groups if think.results[0] in group)
            causes = [other for other in kept if other.mismatch and other.results[0] in group]
            if causes:
                causes[0].results.extend(think.results)
            else:
                kept.append(think)
    return kept


def _failed_rules(run: GameRun, model: Model, failures: list[Failure]) -> set[str]:
    has_play = "play" in run.capabilities.can
    changed = {
        broken_rule(run.suite, change)
        for change in model.changes
        if not (change.judged and has_play)
    }
    shown = {
        failure.rule
        for failure in failures
        if failure.rule and failure.mismatch and not failure.other_rules
    }
    return shown | {run.suite.generalised(rule, changed) for rule in changed}


def _findings_on_words(client: BudgetedClient, failures: list[Failure]) -> Iterator[Finding]:
    """Say what a broken word or key does, and check that for each case that it is to explain."""
    for failure in failures:
        if not failure.mismatch or failure.other_rules or failure.rule not in (*WORD_RULES, KEY):
            continue
        rule = str(failure.rule)
        word = rule.removeprefix("protocol.")
        own = {
            result: mismatch
            for result in failure.results
            for mismatch in result.mismatches
            if rule in mismatch.rules
        }
        if rule == KEY:
            faults = {
                "one position has several keys"
                if has_several_keys(*pair)
                else "positions share a key"
                for pair in own.items()
            }
            text = f"`key` is broken: {', and '.join(sorted(faults))}."
        elif all(mismatch.aspect == "choice" for mismatch in own.values()):
            text = "`think` is broken: it gives an illegal move as its `choice`, or none."
        else:
            checked = {}
            with client.spending(1 / 2, is_vital=False):
                for result, mismatch in own.items():
                    plain = client.ask(without_words(result.playout(), mismatch.step))
                    if not any(
                        left.derails or left.aspect == mismatch.aspect for left in plain.mismatches
                    ):
                        checked[result] = mismatch
            own = checked
            wrong_keys = " or ".join(
                sorted({f"`{key}`" for mismatch in own.values() for key in mismatch.keys})
            )
            text = (
                f"`{word}` is broken: after it, {wrong_keys} is wrong. The games pass without it."
            )
        keys = sorted({key for mismatch in own.values() for key in mismatch.keys})
        yield Finding(word, rule, text, {"keys": keys}, results=own)
