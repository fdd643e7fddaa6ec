"""Finding out why one request gets different replies. [protocol.stands-alone]"""

from itertools import takewhile

from attrs import evolve

from tictacspec.conformance.diagnose.client import BudgetedClient
from tictacspec.conformance.diagnose.diagnosis import Failure, Finding
from tictacspec.conformance.diagnose.failures import mismatch_failure
from tictacspec.conformance.diagnose.rerun import confirmed_rerun
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import STANDS_ALONE

_VICTIMS = 4
TRIALS = 10  # so that an engine that tosses a coin is hardly ever taken for a steady one

_SPOILT = "One game spoils a later one, so the engine keeps something between requests."
_SPOILT_DETAIL = "This game is right in a new process, and wrong after the earlier game."
_AT_RANDOM = "The engine's replies vary: one request gets different replies in new processes."
_UNTRACED = "The engine's replies vary: one request got different replies at different times."
_UNTRACED_DETAIL = "Something is left over from earlier games, or the engine is not deterministic."


def explain_variation(
    sender: Sender, client: BudgetedClient, run: GameRun, results: list[Result]
) -> tuple[Failure, Finding]:
    """Name the earlier game that spoils a later one, or else say just that the replies vary."""
    search, victim = _Search(client, run), results[0]
    with client.spending(2 / 3):
        for candidate in sorted(results[: 4 * _VICTIMS], key=_last_wrong_step)[:_VICTIMS]:
            victim = candidate
            search.trace(victim)
            if search.found or search.is_random:
                break
    if search.found:
        earlier, later, spoilt = search.found
        if rerun := confirmed_rerun(sender, run, [earlier, later]):
            failure = mismatch_failure(STANDS_ALONE, victim, spoilt, spoilt.mismatches[0], results)
            data = {"earlier": earlier.record.to_json(), "later": later.record.to_json()}
            return (
                evolve(failure, detail=_SPOILT_DETAIL, earlier=earlier.record, rerun=rerun),
                Finding("leak", STANDS_ALONE, _SPOILT, data, results=results),
            )
    failure = mismatch_failure(STANDS_ALONE, victim, victim, victim.mismatches[0], results)
    text = _AT_RANDOM if search.is_random else _UNTRACED
    detail = text if search.is_random else f"{text} {_UNTRACED_DETAIL}"
    return evolve(failure, detail=detail), Finding(
        "varies", STANDS_ALONE, text, {}, results=results
    )


def _last_wrong_step(result: Result) -> int:
    return result.mismatches[-1].step


class _Search:
    def __init__(self, client: BudgetedClient, run: GameRun) -> None:
        self._client, self._run = client, run
        self.found: tuple[Playout, Playout, Result] | None = None
        self.is_random = False

    def trace(self, victim: Result) -> None:
        later = victim.playout().prefix(_last_wrong_step(victim))
        is_wrong_alone = self._is_wrong_after([], later)
        if any(self._is_wrong_after([], later) != is_wrong_alone for _ in range(TRIALS - 1)):
            self.is_random = True
            return
        earlier = None if is_wrong_alone else self._spoiler(victim, later)
        if earlier and all(self._is_wrong_after([earlier], later) for _ in range(TRIALS)):
            self._shrink(earlier, later)

    def _spoiler(self, victim: Result, later: Playout) -> Playout | None:
        """Find how many of the games before the victim it takes to spoil it. Return their first."""
        history = list(takewhile(lambda result: result is not victim, self._run.answered))

        def is_spoilt_by_the_last(count: int) -> bool:
            return self._is_wrong_after([result.playout() for result in history[-count:]], later)

        too_few, enough = 0, 1
        while not is_spoilt_by_the_last(enough):
            if enough >= len(history):
                return None
            too_few, enough = enough, min(4 * enough, len(history))
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            if is_spoilt_by_the_last(middle):
                enough = middle
            else:
                too_few = middle
        return history[-enough].playout() if history else None

    def _shrink(self, earlier: Playout, later: Playout) -> None:
        def attempt(new_earlier: Playout, new_later: Playout) -> bool:
            nonlocal earlier, later
            result = self._client.ask_after([new_earlier], new_later)
            if not result.mismatches or (
                new_later is not later and self._is_wrong_after([], new_later)
            ):
                return False
            earlier, later = new_earlier, new_later.prefix(result.mismatches[0].step)
            self.found = earlier, later, result
            return True

        def test_earlier(game: Playout) -> int | None:
            return len(earlier.moves) if attempt(game, later) else None

        def test_later(game: Playout) -> int | None:
            return len(later.moves) if attempt(earlier, game) else None

        attempt(earlier, later)
        lengths = range(len(earlier.moves)) if len(earlier.moves) < 16 else (0, 1, 2, 4, 8)
        for prefix in map(earlier.prefix, lengths):
            if attempt(prefix, later):
                break
        moves_before = None
        while moves_before != later.moves:  # a shorter later game may need less of the earlier one
            moves_before = later.moves
            shrink(self._run.suite, earlier, test_earlier)
            shrink(self._run.suite, later, test_later)

    def _is_wrong_after(self, earlier: list[Playout], later: Playout) -> bool:
        return bool(self._client.ask_after(earlier, later).mismatches)
