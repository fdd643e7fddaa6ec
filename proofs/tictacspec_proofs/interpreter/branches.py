"""The branches that a run has met, and an input that takes each of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from tictacspec_proofs.symbolic.solver import Model
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, both, no

Side = tuple[Hashable, bool]  # a test in the code, and one of its two results


class Error(NamedTuple):
    when: Value
    exception: BaseException
    place: str  # the file and the line


class Branch(NamedTuple):
    """This is one evaluation of a test. The formula for reaching it is built only when needed."""

    test: "Hashable | list[Branch]"  # a list holds the branches inside a call or a block
    result: Value
    path: tuple[Value, ...]
    errors: list[Error]
    earlier_errors: int  # the test is reached only if the first so many errors don't happen


def inputs_for(
    runs: list[list[Branch]], taken: set[Side], find: Callable[[Value], Model | None]
) -> Iterator[Model]:
    """Yield models until each side that `find` can reach in these runs is in `taken`."""
    waiting = _conditions([Branch(each, True, (), [], 0) for each in runs], taken, {})
    while waiting and (model := find(any_of(waiting.values()))):
        yield model
        taken.update(side for side, when in waiting.items() if model.holds(when))
        waiting = {side: when for side, when in waiting.items() if side not in taken}


def _conditions(
    branches: Sequence[Branch], taken: set[Side], known: dict[int, dict[Side, Value]]
) -> dict[Side, Value]:
    """Return the condition on which each side that isn't yet taken is reached."""
    if id(branches) in known:
        return known[id(branches)]
    found: dict[Side, list[Value]] = {}
    for test, result, path, errors, earlier_errors in branches:
        if isinstance(test, list):
            sides = _conditions(test, taken, known)
        else:
            sides = {
                (test, side): result if side else no(result)
                for side in (True, False)
                if result is not (not side) and (test, side) not in taken
            }
        if sides:
            reached = all_of([*path, *(no(error.when) for error in errors[:earlier_errors])])
            for side, when in sides.items():
                found.setdefault(side, []).append(both(reached, when))
    conditions = {side: any_of(times) for side, times in found.items()}
    known[id(branches)] = {side: when for side, when in conditions.items() if when is not False}
    return known[id(branches)]
