"""Finding the earlier game that spoils a later one. [protocol.stands-alone]"""

import time
from itertools import takewhile

from tictacspec.conformance.diagnose.asking import Asker, LimitReached
from tictacspec.conformance.diagnose.failures import Failure, case_id
from tictacspec.conformance.diagnose.findings import Finding
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.run.compare import Difference, compare
from tictacspec.conformance.run.plan import STANDS_ALONE
from tictacspec.conformance.run.question import Question
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.suites.playout import Playout

_LEAST_SECONDS = 10  # every trial needs a new process, so the limit here is one of time
_VICTIMS = 3
_UNTRACED = (
    "The same request got different replies at different times. Something is left over from "
    "earlier games, or the engine is not deterministic."
)
_TRACED = "This game is right in a new process, and wrong after the earlier game."


def leak(run: GameRun, asker: Asker, results: list[Result]) -> tuple[Failure, list[Finding]]:
    search = _Search(run, asker)
    with asker.using(1 / 2):
        for result in results[:_VICTIMS]:
            if search.trace(result):
                break
    if not (found := search.found):
        result = results[0]
        wrong = result.differences[0]
        record = result.playout().prefix(wrong.step).record
        return Failure(
            "mismatch", record, case_id(result), STANDS_ALONE, results, wrong, _UNTRACED
        ), []
    earlier, later = found[0].record, found[1].record
    text = "One game spoils a later one, so the engine keeps something between requests."
    data = {"earlier": earlier.to_json(), "later": later.to_json()}
    failure = Failure(
        "mismatch", later, case_id(result), STANDS_ALONE, results, found[2], _TRACED, earlier
    )
    return failure, [Finding("leak", STANDS_ALONE, text, data, results=results)]


class _Search:
    def __init__(self, run: GameRun, asker: Asker) -> None:
        self._run, self._asker = run, asker
        seconds = sum(result.seconds for result in run.results)
        self._deadline = time.monotonic() + max(seconds, _LEAST_SECONDS)
        self.found: tuple[Playout, Playout, Difference] | None = None

    def trace(self, victim: Result) -> bool:
        later = victim.playout().prefix(victim.differences[-1].step)
        if self._after([], later):
            return False
        history = list(takewhile(lambda it: it is not victim, self._run.answered()))

        def is_spoilt_by_the_last(count: int) -> bool:
            return bool(self._after([it.playout() for it in history[-count:]], later))

        too_few, enough = 0, 1
        while not is_spoilt_by_the_last(enough):
            if enough >= len(history):
                return False
            too_few, enough = enough, min(4 * enough, len(history))
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            too_few, enough = (
                (too_few, middle) if is_spoilt_by_the_last(middle) else (middle, enough)
            )
        earlier = history[-enough].playout() if history else None
        if not earlier or not (wrong := self._after([earlier], later)):
            return False
        self._shrink(earlier, later.prefix(wrong.step), wrong)
        return True

    def _shrink(self, earlier: Playout, later: Playout, wrong: Difference) -> None:
        self.found = earlier, later, wrong

        def test_earlier(game: Playout) -> int | None:
            nonlocal earlier, later
            if not (wrong := self._after([game], later)):
                return None
            earlier, later, _ = self.found = game, later.prefix(wrong.step), wrong
            return len(game.moves)

        def test_later(game: Playout) -> int | None:
            nonlocal later
            if not (wrong := self._after([earlier], game)) or self._after([], game):
                return None
            _, later, _ = self.found = earlier, game.prefix(wrong.step), wrong
            return wrong.step

        lengths = range(len(earlier.moves)) if len(earlier.moves) < 16 else (0, 1, 2, 4, 8)
        for prefix in map(earlier.prefix, lengths):
            if test_earlier(prefix) is not None:
                break
        before = None
        while before != later.moves:  # a shorter later game may need less of the earlier one
            before = later.moves
            shrink(self._run.suite, earlier, test_earlier)
            shrink(self._run.suite, later, test_later)

    def _after(self, games: list[Playout], later: Playout) -> Difference | None:
        if time.monotonic() > self._deadline:
            self._asker.has_reached_limit = True
            raise LimitReached
        self._asker.adapter.close()
        *_, reply = [self._asker.send(Question(game)) for game in (*games, later)]
        found = compare(self._run.suite, later, reply) if isinstance(reply, list) else []
        return next(iter(found), None)
