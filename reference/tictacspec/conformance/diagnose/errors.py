"""The shortest game that causes each kind of crash, timeout, bad reply or error."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tictacspec.conformance.diagnose.client import BudgetedClient, LimitReached
from tictacspec.conformance.diagnose.diagnosis import Failure
from tictacspec.conformance.diagnose.hints import about_knocked_out_balls
from tictacspec.conformance.diagnose.rerun import confirmed_rerun
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.run.execute import Sender
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import JUDGE
from tictacspec.records.record import Record
from tictacspec.records.session import WORDS, is_word

_MOST_RESTARTS = 15
_MOST_PREFIXES = 64


def error_failures(
    sender: Sender, client: BudgetedClient, run: GameRun, results: Iterable[Result]
) -> Iterator[Failure]:
    groups: defaultdict[tuple[str, str | None], list[Result]] = defaultdict(list)
    for result in results:
        if result.error:
            kind, rule = result.error.kind, _request_rule(result.playout())
            # If plain games end in this way too, it is no fault of a word or of `judge`.
            groups[kind, None if (kind, None) in groups else rule].append(result)
    for group in groups.values():
        yield _shrunk(sender, client, run, group)


def _request_rule(playout: Playout) -> str | None:
    if playout.capabilities.judged:
        return JUDGE
    words = (f"protocol.{WORDS[move]}" for move in reversed(playout.moves) if is_word(move))
    return next(words, None)


def _shrunk(sender: Sender, client: BudgetedClient, run: GameRun, results: list[Result]) -> Failure:
    fatal = [result.error for result in results[1:] if result.error and result.error.fatal]
    shortest = min(results[: len(results) - len(fatal)], key=lambda result: result.length)
    assert shortest.error
    error, playout = shortest.error, shortest.playout()
    restarts_left, is_repeatable = _MOST_RESTARTS, True

    def test(shorter: Playout) -> int | None:
        nonlocal error, playout, restarts_left
        if restarts_left <= 0 or (error.kind == "timeout" and not client.may_time_out):
            raise LimitReached
        if not (again := client.ask(shorter).error):
            return None
        restarts_left -= again.kind != "error"
        if again.kind == error.kind and not again.fatal:
            error, playout = again, shorter
            return len(shorter.moves)
        if again.kind == "timeout":
            raise LimitReached  # waiting for one fault is too high a price for shrinking another
        return None

    # An adapter that has never replied in time would only be waited for again.
    is_worth_asking = bool(run.steps) or error.kind != "timeout"
    if is_worth_asking:
        sender.pool.first.close()
        # Of the prefixes, only the first that fails costs a restart or a timeout.
        length = len(playout.moves)
        prefixes = map(playout.prefix, [*range(0, length, length // _MOST_PREFIXES + 1), length])
        with client.spending(1 / 2, is_vital=False):
            failing = next((prefix for prefix in prefixes if test(prefix) is not None), None)
            if failing:
                shrink(run.suite, failing, test)
            else:
                is_repeatable = False

    notes = ["\nThen ".join(map(str, [error, *fatal]))]
    if not is_repeatable:
        notes.insert(0, "This did not happen again when the case was retried.")
    elif error.kind != "timeout" and (advice := about_knocked_out_balls(playout)):
        notes.insert(0, advice)
    rule = _request_rule(playout)
    rerun: tuple[Record, ...] = ()
    if is_worth_asking and is_repeatable:
        rerun = confirmed_rerun(sender, run, [playout])
    return Failure(
        error.kind,
        playout.record,
        shortest.vector.id,
        rule,
        results,
        detail="\n".join(notes),
        judged=playout.capabilities.judged,
        rerun=rerun,
    )
