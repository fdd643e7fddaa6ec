"""The shortest game that causes each kind of crash, timeout, bad reply or error."""

from collections.abc import Iterable, Iterator

from tictacspec.conformance.diagnose.asking import Asker, LimitReached
from tictacspec.conformance.diagnose.failures import Failure, case_id
from tictacspec.conformance.diagnose.shrink import shrink
from tictacspec.conformance.engine.channel import AdapterError
from tictacspec.conformance.run.plan import JUDGE
from tictacspec.conformance.run.results import GameRun, Result
from tictacspec.conformance.suites.playout import Playout
from tictacspec.records.session import WORDS, is_word

_RESTARTS = 15


def error_failures(run: GameRun, asker: Asker, results: Iterable[Result]) -> Iterator[Failure]:
    sorts: dict[tuple[str, str | None], list[Result]] = {}
    for result in results:
        if result.error:
            sorts.setdefault((result.error.kind, _request_rule(result.playout())), []).append(
                result
            )
    for (kind, rule), found in sorts.items():
        if rule and (kind, None) in sorts:  # plain games end so too, so it is no fault of a word
            sorts[kind, None] += found
    for (kind, rule), found in sorts.items():
        if not rule or (kind, None) not in sorts:
            yield _shrunk(run, asker, found)


def _request_rule(playout: Playout) -> str | None:
    words = [f"protocol.{WORDS[move]}" for move in playout.moves if is_word(move)]
    return JUDGE if playout.terms.judged else next(iter(words), None)


def _shrunk(run: GameRun, asker: Asker, results: list[Result]) -> Failure:
    fatal = [it.error for it in results[1:] if it.error and it.error.fatal]
    result = min(results[: len(results) - len(fatal)], key=lambda it: len(it.moves))
    assert result.error
    error: AdapterError = result.error
    playout, restarts, note = result.playout(), _RESTARTS, ""

    def test(shorter: Playout) -> int | None:
        nonlocal error, playout, restarts
        if restarts <= 0 or (error.kind == "timeout" and asker.timeouts.left <= 0):
            raise LimitReached
        if not (again := asker.ask(shorter).error):
            return None
        restarts -= again.kind != "error"
        if again.kind == error.kind and not again.fatal:
            error, playout = again, shorter
            return len(shorter.moves)
        if again.kind == "timeout":
            raise LimitReached  # waiting for one fault is too high a price for shrinking another
        return None

    if run.steps or error.kind != "timeout":
        asker.adapter.close()
        # Of the prefixes, only the first that fails costs a restart or a timeout.
        length = len(playout.moves)
        prefixes = map(playout.prefix, [*range(0, length, length // 64 + 1), length])
        with asker.using(1 / 2, is_vital=False):
            if failing := next((it for it in prefixes if test(it) is not None), None):
                shrink(run.suite, failing, test)
            else:
                note = "This did not happen again when the case was retried.\n"
    detail = "\nThen ".join([f"{note}{error}", *map(str, fatal)])
    return Failure(
        error.kind,
        playout.record,
        case_id(result),
        _request_rule(playout),
        results,
        detail=detail,
        judged=playout.terms.judged,
    )
