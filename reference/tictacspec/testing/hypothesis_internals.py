"""The two things that the machines need from Hypothesis, and that it has no public API for."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import hypothesis
from hypothesis import stateful

Precondition = Callable[[Any], object]


@cache
def invariants_of(machine: type) -> dict[str, tuple[Precondition, ...]]:
    """Return the name of each `@invariant` of a machine, with its preconditions.

    Hypothesis checks them after each rule, but a rule plays many moves, and each is to be checked.
    """
    try:
        marker = stateful.INVARIANT_MARKER
        found = {
            name: tuple(getattr(member, marker).preconditions)
            for name, member in inspect.getmembers(machine)
            if hasattr(member, marker)
        }
    except AttributeError:
        found = {}
    if not found:  # every machine has some
        raise RuntimeError(
            f"tictacspec can't find a machine's invariants in Hypothesis {hypothesis.__version__}. "
            "Upgrade tictacspec, or install an earlier Hypothesis."
        )
    return found


def mark_as_hypothesis_test(test: Callable[..., None]) -> None:
    """Let `pytest -m hypothesis` choose a test. Nothing else is lost if Hypothesis ignores this."""
    test.is_hypothesis_test = True  # type: ignore[attr-defined]
