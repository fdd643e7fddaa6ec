"""Holding a run against a list of known failures: whatever was right must stay right."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from attrs import Factory, frozen

from tictacspec.conformance.changes.change import Change, broken_rule
from tictacspec.conformance.changes.model import Model
from tictacspec.conformance.known.entries import (
    CHOICES,
    GENERATED,
    LEAKS,
    THINKING,
    UNREPEATABLE,
    Entry,
    FirstWrong,
    ListedCase,
    OtherGames,
)
from tictacspec.conformance.known.format2 import NumberedCases, is_newer_than_format_2
from tictacspec.conformance.run.plan import Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.run.verdict import Verdict, caused_by
from tictacspec.conformance.vectors.batches import THINK
from tictacspec.conformance.vectors.suite import STANDS_ALONE

# It sends cases to a new process, and yields each old result with its new one.
AskAgain = Callable[[Sequence[Result]], Iterable[tuple[Result, Result]]]

_MOST_RETRIES = 20
# Format 1 was written when the rule on the right took the blame for both, if both were broken.
_ONCE_PART_OF = {"turn.line.slant-both-ways": "turn.line.slant"}


@frozen
class Improvement:
    """Something that the list allows and the engine doesn't need."""

    rule: str
    text: str
    entry: Entry | None = None  # if one whole line of the list is no longer needed


@frozen
class Comparison:
    """How a run compares with a list.

    Attributes:
        known: The wrong results that the list excuses.
        worse: The others, each with what the list allowed.
        better: The number of listed cases that are right now, or go wrong later.
        unchecked_steps: Those after a known failure, where a new fault would stay hidden.
        broadly_excused: The number of known cases that no `case` line or exact finding covers.
    """

    known: set[Result] = Factory(set)
    worse: list[tuple[Result, FirstWrong]] = Factory(list)
    better: int = 0
    unchecked_steps: int = 0
    broadly_excused: int = 0
    improvements: list[Improvement] = Factory(list)


class Baseline:
    """The entries of one game, ready to be held against its run."""

    def __init__(self, run: GameRun, plan: Plan, entries: Collection[Entry], jobs: int) -> None:
        self._run, self._plan = run, plan
        # An engine that leaks spoils the same cases each time, as long as they come in one order.
        self._is_in_usual_order = jobs == 1 and not plan.is_narrowed
        self._entries = [entry for entry in entries if entry.game == run.name]
        listed = [entry.what for entry in self._entries]
        self._words = {what for what in listed if isinstance(what, str)}
        self._listed_rules = {entry.rule for entry in self._entries if entry.rule}
        self._cases = {
            what.name: what.first_wrong for what in listed if isinstance(what, ListedCase)
        }
        self._other_games = [what for what in listed if isinstance(what, OtherGames)]
        self._numbered = [what for what in listed if isinstance(what, NumberedCases)]
        self._listed_model = Model(run.suite, (what for what in listed if isinstance(what, Change)))
        steady = [result for result in run.answered if not result.varies]
        self._model = self._listed_model.verified(steady)

    def compare(self, verdict: Verdict, ask_again: AskAgain) -> Comparison:
        wrong = [result for result in verdict.against if result.was_sent]
        explained = {result for result in wrong if _is_explained(self._model, result)}
        known = explained | self._under_listed_rules(wrong)
        known.update(result for result in wrong if self._excuses(result, result))
        if self._allows_further_tries():
            unlisted = [result for result in wrong if result.mismatches and result not in known]
            known.update(self._right_at_another_time(unlisted, ask_again))
        better = [result for result in self._run.results if self._is_better(result)]
        return Comparison(
            known,
            [(result, self._listed(result)) for result in wrong if result not in known],
            len(better),
            sum(map(_unchecked_steps, known - explained)),
            sum(not self._has_a_line(result) for result in known - explained),
            list(self._improvements(verdict, better)),
        )

    def updated(
        self, verdict: Verdict, found: Collection[Change], has_leak: bool
    ) -> tuple[list[Entry], Comparison]:
        """Return the entries that excuse this run, and how the run compares with them.

        `found` has the changes that a diagnosis found, and `has_leak` says whether it showed that
        one game spoils another. A run that leaves cases out keeps what the list says about those.
        """
        run, plan = self._run, self._plan
        kinds_found = {change.kind for change in found}
        is_whole = run.is_finished and not plan.is_narrowed
        kept = [
            change
            for change in self._model.changes
            if not is_whole or change.kind not in kinds_found
        ]
        model = Model(run.suite, [*kept, *found])
        wrong = [
            result for result in run.wrong if result.was_sent and not _is_explained(model, result)
        ]

        listed: list[ListedCase | Change | OtherGames | NumberedCases | str] = [*model.changes]
        for result in wrong:
            first_wrong = (
                _without_choice(result) if run.chooses_at_random else FirstWrong.of(result)
            )
            if first_wrong.steps:
                listed.append(ListedCase(result.vector.name, first_wrong))
            if first_wrong != FirstWrong.of(result):
                listed.append(CHOICES)
            if result.varies:
                listed.append(LEAKS if has_leak and self._is_in_usual_order else UNREPEATABLE)
            if result.vector.family == THINK and run.is_thinking_cut_short:
                listed.append(THINKING)
        if not plan.records and any(isinstance(what, ListedCase) for what in listed):
            listed.append(OtherGames(plan.seed, plan.cases))
        if not is_whole:
            listed += self._about_cases_not_sent(has_other_games=OtherGames in map(type, listed))
        known = {result for result in verdict.against if result.was_sent}
        unchecked = sum(map(_unchecked_steps, known.intersection(wrong)))
        entries = [Entry(run.name, what) for what in dict.fromkeys(listed)]
        return entries, Comparison(known, unchecked_steps=unchecked)

    def _about_cases_not_sent(
        self, has_other_games: bool
    ) -> Iterator[ListedCase | OtherGames | NumberedCases | str]:
        sent = {result.vector.name for result in self._run.results if result.was_sent}
        for entry in self._entries:
            what = entry.what
            is_replaced = isinstance(what, OtherGames) and has_other_games
            is_replaced |= isinstance(what, ListedCase) and what.name in sent
            if not is_replaced and not isinstance(what, Change):
                yield what

    def _listed(self, result: Result) -> FirstWrong:
        """Return where the list allows a case to go wrong."""
        listed = self._cases.get(result.vector.name, FirstWrong())
        if self._model.changes == self._listed_model.changes or not result.mismatches:
            return listed
        # A listed change has been mended, so this case may go on into a fault that it used to hide.
        predicted = FirstWrong.among(self._listed_model.predicted_mismatches(result))
        return FirstWrong.from_pairs(listed.steps + predicted.steps)

    def _allows_further_tries(self) -> bool:
        if LEAKS in self._words and not self._is_in_usual_order:
            return True
        return UNREPEATABLE in self._words or STANDS_ALONE in self._listed_rules

    def _has_a_line(self, result: Result) -> bool:
        return FirstWrong.of(result).is_no_sooner_than(self._listed(result))

    def _excuses(self, case: Result, attempt: Result) -> bool:
        """Say whether the list allows what happened in one attempt at a case."""
        family = case.vector.family
        if family == GENERATED and self._is_unlisted_game(case):
            return True
        if family == THINK and THINKING in self._words:
            return True
        # A listed fault in the game's rules can't explain an illegal choice by `think`.
        if self._numbered and is_newer_than_format_2(case) and not case.has_illegal_choice:
            return True
        if attempt is case and any(cases.excuses(case) for cases in self._numbered):
            return True
        first_wrong = _without_choice(attempt) if CHOICES in self._words else FirstWrong.of(attempt)
        return first_wrong.is_no_sooner_than(self._listed(case))

    def _is_unlisted_game(self, result: Result) -> bool:
        if GENERATED in self._words or self._numbered:
            return True
        return bool(self._other_games) and not any(
            listed.seed == self._plan.seed and result.vector.number <= listed.cases
            for listed in self._other_games
        )

    def _under_listed_rules(self, wrong: list[Result]) -> set[Result]:
        """An entry of format 1 excuses whatever its rule could have caused."""
        rules = set(self._listed_rules)
        suspected = {
            rule for result in wrong for mismatch in result.mismatches for rule in mismatch.rules
        }
        rules |= {part for part, whole in _ONCE_PART_OF.items() if whole in rules & suspected}
        return caused_by(self._run.suite, wrong, rules.__contains__) if rules else set()

    def _right_at_another_time(self, results: list[Result], ask_again: AskAgain) -> set[Result]:
        """Return the cases of an unsteady engine that are no worse than listed on a further try."""
        excused = set[Result]()
        for _ in range(_MOST_RETRIES if results else 0):
            attempts = list(ask_again(results))
            excused.update(
                case
                for case, attempt in attempts
                if self._excuses(case, attempt) or _is_explained(self._model, attempt)
            )
            left = [case for case, _ in attempts if case not in excused]
            if not left or len(left) == len(results) > _MOST_RETRIES:
                break
            results = left
        return excused

    def _is_better(self, result: Result) -> bool:
        if not result.was_sent or result.varies:
            return False
        if listed := self._cases.get(result.vector.name):
            now = FirstWrong.of(result)
            return now.is_no_sooner_than(listed) and not listed.is_no_sooner_than(now)
        return result.is_right and any(
            result.vector.number in cases.numbers and cases.has(result) for cases in self._numbered
        )

    def _improvements(self, verdict: Verdict, better: list[Result]) -> Iterator[Improvement]:
        run = self._run
        if not run.is_finished or self._plan.records:
            return
        for entry in self._entries:
            rule = entry.rule or ""
            has_passed = rule in verdict.rules and verdict.rules[rule].status == "passed"
            # Only a whole run tests a rule of the protocol in full.
            if has_passed and (rule in run.suite.rules or not self._plan.is_narrowed):
                yield Improvement(rule, rule)
        for change in self._listed_model.changes:
            if change not in self._model.changes:
                yield Improvement(
                    broken_rule(run.suite, change), str(change), Entry(run.name, change)
                )
        rules = {result.vector.family: [*result.vector.tests, "protocol"][0] for result in better}
        for family, count in Counter(result.vector.family for result in better).items():
            yield Improvement(rules[family], f"{count:,} of the listed cases of {family}")


def _is_explained(model: Model, result: Result) -> bool:
    """Say whether the changes predict a reply; of a generated game, as far as it goes astray."""
    if not model.changes or not result.mismatches or result.varies:
        return False
    if result.vector.family == GENERATED:
        return all(model.predicts(result, mismatch) for mismatch in result.mismatches)
    return not model.mismatches(result)


def _without_choice(result: Result) -> FirstWrong:
    return FirstWrong(tuple(pair for pair in FirstWrong.of(result).steps if pair[0] != "choice"))


def _unchecked_steps(result: Result) -> int:
    if result.error:
        return result.length
    last = result.derailment or (result.mismatches[0] if result.capabilities.judged else None)
    return result.length - 1 - last.step if last else 0
