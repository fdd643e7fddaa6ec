"""Symbolic execution: run a function once for each path through it, and merge the results."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from tictacspec import IllegalMove, MalformedMove
from tictacspec_proofs.logic import either, same
from tictacspec_proofs.terms import Term, Value, branch_deciders

MAX_BRANCHES = 200_000  # in all the paths of one call


class TooManyPaths(BaseException):
    """Not an `Exception`, so that it isn't taken for a crash on one path."""


class Run(NamedTuple):
    value: Value  # it means nothing where the call raised
    refusal: Value = None
    crash: Value = None
    ever_returns: bool = False

    @property
    def accepted(self) -> Value:
        return same(self.refusal, None)


def explore(function: Callable[..., Value], *args: Value) -> Run:
    """Both sides of every branch are followed. The solver discounts the impossible paths later."""
    branches = count()

    def paths_after(start: dict[int, bool]) -> Run:
        decided, fresh = dict(start), []

        def decide(condition: Term) -> bool:
            if next(branches) > MAX_BRANCHES:
                raise TooManyPaths(f"{function.__name__} has too many paths to follow")
            if condition.serial not in decided:
                decided[condition.serial] = True
                fresh.append(condition)
            return decided[condition.serial]

        run = _one_path(function, args, decide)
        for condition in reversed(fresh):
            del decided[condition.serial]
            run = _merged(condition, run, paths_after(decided | {condition.serial: False}))
        return run

    return paths_after({})


def _one_path(
    function: Callable[..., Value], args: tuple[Value, ...], decide: Callable[[Term], bool]
) -> Run:
    branch_deciders.append(decide)
    try:
        return Run(function(*args), ever_returns=True)
    except IllegalMove as refusal:
        return Run(None, f"{refusal.reason} [{refusal.rule}]")
    except MalformedMove:
        return Run(None, "malformed")
    except Exception as error:
        return Run(None, crash=repr(error))
    finally:
        branch_deciders.pop()


def _merged(condition: Term, yes: Run, no: Run) -> Run:
    if yes.ever_returns and no.ever_returns:
        value = either(condition, yes.value, no.value)
    else:
        value = yes.value if yes.ever_returns else no.value
    refusal = either(condition, yes.refusal, no.refusal)
    crash = either(condition, yes.crash, no.crash)
    return Run(value, refusal, crash, yes.ever_returns or no.ever_returns)
