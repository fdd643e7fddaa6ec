"""From all the cases that went wrong to one short example of each likely cause."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from attrs import evolve, frozen

from tictacspec.conformance.diagnose.asking import Asker
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.run.compare import Cause, Difference
from tictacspec.conformance.run.plan import JUDGE, Plan
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.suites.checks import Wrong
from tictacspec.conformance.suites.family import Case
from tictacspec.conformance.suites.generated import GENERATED
from tictacspec.conformance.suites.playout import Playout
from tictacspec.records.record import Record

_LEGALITY = Wrong.ALLOWED | Wrong.DENIED


@frozen
class Failure:
    kind: str  # mismatch, or the kind of an `AdapterError`
    record: Record  # the shrunk case, with the readings that it was judged by
    case: str  # the id of the case that it was shrunk from
    rule: str | None
    results: list[Result]  # all that it stands for
    difference: Difference | None = None
    detail: str | None = None
    earlier: Record | None = None  # a game that must be played first
    judged: bool = False
    is_explained: bool = False  # by the findings
    is_known: bool = False

    @property
    def game(self) -> str:
        return self.record.game.name


def case_id(result: Result) -> str:
    return Case(result.name, result.playout()).id


@frozen
class _Example:
    original: Result
    result: Result  # as far as it has been shrunk
    wrong: Difference
    likely: tuple[Cause, ...]  # the most specific first
    results: list[Result]

    def allows(self, rule: str) -> bool:
        return any(cause.rule == rule for cause in self.likely)


class Advice:
    """If several rules could explain a failure, this names the most specific one.

    But a rule that a simpler case has shown to be broken comes first. That is how a fault in
    hidden state, which shows only much later, is traced to the rule that set the value.
    """

    def __init__(self, run: GameRun, plan: Plan, asker: Asker) -> None:
        self._run, self._plan, self._asker = run, plan, asker

    def failures(
        self, results: Iterable[Result], is_apt: Callable[[Result, Difference], bool]
    ) -> list[Failure]:
        """`is_apt` says which differences belong here, so that shrinking doesn't stray."""
        named: dict[str, _Example] = {}
        for example in self._examples(results, is_apt):
            if not (rule := next(filter(example.allows, named), None)):
                first, example = self._shrink(example, is_apt)
                rule = next(filter(example.allows, named), first)
            if named.setdefault(rule, example) is not example:
                named[rule].results.extend(example.results)
        for summary, rules in self._run.suite.summaries.items():
            if rules <= named.keys() and self._plan.wants(summary):
                for part in [named.pop(rule) for rule in sorted(rules)]:
                    if named.setdefault(summary, part) is not part:
                        named[summary].results.extend(part.results)
        for rule, example in list(named.items()):  # a later example may account for an earlier
            for other in named:
                if example.allows(other) and not named[other].allows(rule) and other != rule:
                    named[other].results.extend(named.pop(rule).results)
                    break
        return [self._failure(rule, example) for rule, example in named.items()]

    def _examples(
        self, results: Iterable[Result], is_apt: Callable[[Result, Difference], bool]
    ) -> list[_Example]:
        """The shortest of each sort, the most basic sort first. A fixed case is plainer."""
        sorts: defaultdict[object, list[tuple[Result, Difference]]] = defaultdict(list)
        for result in results:
            for wrong in [it for it in result.differences if is_apt(result, it)]:
                sort = result.terms.judged, self._likely(wrong), wrong.wrong
                sorts[sort].append((result, wrong))
                if {"hand", "last_board"} & {*wrong.keys}:
                    break  # what goes wrong later most likely follows from it
        examples = []
        for found in sorts.values():
            result, wrong = min(found, key=lambda it: (it[0].family == GENERATED, it[1].step))
            sharing = [result for result, _ in found]
            examples.append(_Example(result, result, wrong, self._likely(wrong), sharing))
        return sorted(examples, key=lambda it: (it.result.terms.judged, it.likely, it.wrong.step))

    def _likely(self, wrong: Difference) -> tuple[Cause, ...]:
        named = [cause for cause in wrong.causes if self._plan.names(cause.rule)] or wrong.causes
        return tuple([cause for cause in named if not cause.is_broad] or named)

    def _shrink(
        self, example: _Example, is_apt: Callable[[Result, Difference], bool]
    ) -> tuple[str, _Example]:
        """Shrinking drops what a fault doesn't need, and with it the rules that are innocent."""
        first, alike = example.likely[0], example.wrong.wrong
        # Keeping to one sort of difference stops a case from slipping to another fault. A
        # generated game may show a fault only by its later effects, so it may change its sort.
        if example.original.family == GENERATED and not alike & (_LEGALITY | Wrong.OTHER):
            alike = ~(_LEGALITY | Wrong.OTHER)

        def test(playout: Playout) -> int | None:
            nonlocal first, example
            result = self._asker.ask(playout, with_keys="key" in example.wrong.keys)
            for wrong in result.differences:
                smaller = evolve(example, result=result, wrong=wrong, likely=self._likely(wrong))
                is_named = self._plan.names(smaller.likely[0].rule) or not self._plan.names(
                    first.rule
                )
                is_simpler = smaller.likely[0] < first and first.rule in self._run.suite.checks_of
                is_same = smaller.allows(first.rule) or (is_simpler and is_named)
                if wrong.wrong & alike and is_same and is_apt(result, wrong):
                    first, example = min(first, smaller.likely[0]), smaller
                    return wrong.step
            return None

        if not example.wrong.other_game:
            with self._asker.using(1 / 2, is_vital=False):
                shrink(self._run.suite, example.result.playout().prefix(example.wrong.step), test)
        return first.rule, example

    def _failure(self, rule: str, example: _Example) -> Failure:
        playout, wrong = example.result.playout().prefix(example.wrong.step), example.wrong
        judged = playout.terms.judged
        return Failure(
            "mismatch",
            playout.record,
            case_id(example.original),
            JUDGE if judged and "play" in playout.terms.can else rule,
            example.results,
            wrong,
            self._run.misfits.get(rule) or wrong.note or _hint(playout, wrong),
            wrong.other_game,
            judged,
        )


def _hint(playout: Playout, wrong: Difference) -> str | None:
    """A wrong value is often the right one for the step before, or for another move."""
    if wrong.step == 0 or playout.terms.judged:
        return None
    game, before = playout.game, playout.steps[-2].position
    if wrong.keys == ("legal",) and sorted(wrong.actual["legal"]) == sorted(before.legal_moves()):
        return "The engine's list is the one from before this move."
    if wrong.wrong != Wrong.BOARD or "board" not in wrong.keys:
        return None
    if before.board == wrong.actual["board"]:
        return "The engine's board did not change."
    for move in () if playout.has_words else game.moves:
        if game.explain(before, move).position.board == wrong.actual["board"]:
            return f"The engine's board is the one that {move} would give."
    return None
