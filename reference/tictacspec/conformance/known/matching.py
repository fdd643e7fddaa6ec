"""Which of a game's results are known, which entries now pass, and what to list."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

from attrs import evolve, frozen

from tictacspec.conformance.diagnose.diagnosis import Diagnosis
from tictacspec.conformance.diagnose.findings import rule_of
from tictacspec.conformance.diagnose.model import Change, Left, Model
from tictacspec.conformance.known.entries import CHOICES, GENERATED, UNREPEATABLE, Cases, Entry, how
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.run.verdict import Verdict

# Format 1 was written when the rule on the right took the blame for both, if both were broken.
_ONCE_PART_OF = {"turn.line.slant-both-ways": "turn.line.slant"}


@frozen
class Pass:
    """An entry that is no longer needed, or not all of it."""

    entry: Entry
    rule: str
    text: str


class Known:
    def __init__(self, run: GameRun, verdict: Verdict, entries: Collection[Entry]) -> None:
        self._run, self._verdict, self._game = run, verdict, run.suite.game.name
        self._entries = [entry for entry in entries if entry.game == self._game]
        self._listed = [entry.what for entry in self._entries]
        self._changes = {it for it in self._listed if isinstance(it, Change)}
        self._cases = [it for it in self._listed if isinstance(it, Cases)]

    def results(self, found: Collection[Change], left: Left) -> set[Result]:
        """Those that the entries of format 2 excuse. `left` is what the found changes leave."""
        wrong = [result for result in self._verdict.against if result.was_sent]
        known = {result for result in wrong if self._is_loosely_listed(result)}
        steady = [result for result in wrong if result.repeats]
        for cases in self._cases:
            known.update(cases.matching(steady))
        # The engine may have all the listed changes, or be rid of some.
        for changes in {frozenset(self._changes), frozenset(self._changes.intersection(found))}:
            for model in (Model(self._run.suite, changes, judged) for judged in (False, True)):
                rest = [it for it in steady if it.differences and it not in known]
                if model.changes:
                    own = left if changes == {*found} else model.examine(rest)[0]
                    known.update(it for it in rest if it in own and _is_foretold(it, own))
        return known

    def _is_loosely_listed(self, result: Result) -> bool:
        word = _loose_entry(result)
        return word in self._listed or (word == GENERATED and bool(self._cases))

    def with_rules(self, diagnosis: Diagnosis) -> Diagnosis:
        """An entry of format 1 excuses every failure that is put down to its rule."""
        named = {failure.rule for failure in diagnosis.failures}
        rules = {entry.rule for entry in self._entries if entry.rule}
        rules |= {part for part, whole in _ONCE_PART_OF.items() if whole in rules & named}
        failures = [
            evolve(it, is_known=True) if it.difference and it.rule in rules else it
            for it in diagnosis.failures
        ]
        excused, new = (
            {result for it in failures if it.is_known == is_known for result in it.results}
            for is_known in (True, False)
        )
        return evolve(diagnosis, failures=failures, known=diagnosis.known | (excused - new))

    def passes(self, plan: Plan, diagnosis: Diagnosis) -> Iterator[Pass]:
        """Only a case that passes can show that a failure has gone."""
        run = self._run
        if not run.is_complete or plan.records:
            return
        named = {failure.rule for failure in diagnosis.failures}
        for entry in self._entries:
            verdict = self._verdict.rules.get(entry.rule or "")
            is_tested = (plan.is_whole or entry.rule in run.suite.rules) and entry.rule not in named
            if entry.rule and verdict and verdict.status == "passed" and is_tested:
                yield Pass(entry, entry.rule, entry.rule)
        right = {(it.family, it.number): it for it in run.results if it.is_right}
        for cases in self._cases:
            if found := [*filter(None, (right.get((cases.family, it)) for it in cases.numbers))]:
                text = f"{len(found):,} of the {len(cases.numbers):,} cases of {cases.family}"
                rule = next(chain(*(it.tests for it in found)), "protocol")
                yield Pass(
                    Entry(self._game, cases), rule, f"{text} that were listed as {cases.how}"
                )
        for change in sorted(self._gone(diagnosis)):
            yield Pass(Entry(self._game, change), rule_of(run.suite, change), str(change))

    def _gone(self, diagnosis: Diagnosis) -> set[Change]:
        gone, found = set[Change](), {finding.change for finding in diagnosis.findings}
        for judged in (False, True):
            # One change can hide another, so look again without those that have gone.
            while (model := Model(self._run.suite, self._changes - found - gone, judged)).changes:
                passed = (result for result in self._run.answered() if result.is_right)
                if not (contradicted := model.examine(passed)[1]):
                    break
                gone |= contradicted
        return gone

    def updated(self, plan: Plan, diagnosis: Diagnosis, passes: list[Pass]) -> list[Entry]:
        """A whole run replaces the game's entries. Any other can only add some and drop some."""
        wrong, kept = [it for it in self._verdict.against if it.was_sent], []
        if not (plan.is_whole and self._run.is_complete):
            gone = [it.entry for it in passes if not isinstance(it.entry.what, Cases)]
            kept = [entry for entry in self._entries if entry not in gone]
            wrong = [result for result in wrong if result not in diagnosis.known]
        listed: list[Change | Cases | str] = [it.change for it in diagnosis.findings if it.change]
        groups: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
        for result in wrong:
            if result.repeats and result in diagnosis.left and _is_foretold(result, diagnosis.left):
                continue
            if word := _loose_entry(result):
                listed.append(word)
            else:
                groups[result.family, how(result)].append(result)
        listed = [it for it in listed if it != GENERATED or not groups]
        listed += [Cases.of(sorted(it, key=lambda it: it.number)) for it in groups.values()]
        return list(dict.fromkeys([*kept, *(Entry(self._game, what) for what in listed)]))


def _loose_entry(result: Result) -> str | None:
    if not result.repeats:
        return UNREPEATABLE
    if result.differences and all(it.keys == ("choice",) for it in result.differences):
        return CHOICES
    return GENERATED if result.family == GENERATED else None


def _is_foretold(result: Result, left: Left) -> bool:
    """All of a fixed case's reply. A generated game's only up to where it goes astray."""
    last = result.differences[-1].step
    return not any(result.family != GENERATED or it.step <= last for it in left[result])
