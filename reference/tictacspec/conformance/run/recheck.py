"""Asking for wrong replies again, as one that doesn't repeat says nothing about the rules."""

from collections import defaultdict
from collections.abc import Callable

from attrs import evolve

from tictacspec.conformance.run.compare import Difference
from tictacspec.conformance.run.results import GameRun, Result, fingerprint

_SAMPLES = 3
_MOST_RESTARTS = 30


def recheck(
    run: GameRun,
    ask: Callable[[Result], list[Difference] | None],
    restart: Callable[[], None],
    is_exact: bool,
) -> None:
    """[protocol.stands-alone] A few of each sort are asked, and all if one of those changes."""
    sorts: defaultdict[object, list[Result]] = defaultdict(list)
    for result in run.results:
        if result.differences:
            sorts[tuple((it.wrong, it.causes) for it in result.differences)].append(result)
    if not sorts:
        return

    def has_changed(result: Result) -> bool:
        again = ask(result)
        return again is None or fingerprint(again) != fingerprint(result.differences)

    restart()  # a new process has no earlier games
    samples = [it for results in sorts.values() for it in results[:_SAMPLES]]
    changed = set(filter(has_changed, samples))
    if changed or is_exact:
        changed |= {
            it for results in sorts.values() for it in results[_SAMPLES:] if has_changed(it)
        }
    # What earlier games leave behind can spoil a game the same way twice, but not when it is first.
    for results in list(sorts.values())[:_MOST_RESTARTS] if changed else ():
        if steady := [result for result in results if result not in changed]:
            restart()
            if has_changed(min(steady, key=lambda it: it.differences[-1].step)):
                changed.update(steady)
    run.results = [evolve(it, repeats=False) if it in changed else it for it in run.results]
