"""Symbolic execution: run a function once for each path through it, and merge the results."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from tictacspec import IllegalMove, MalformedMove
from tictacspec_proofs.logic import either
from tictacspec_proofs.terms import Term, Value, branch_deciders

MAX_BRANCHES = 200_000  # in all the paths of one call


class TooManyPaths(BaseException):
    """Not an `Exception`, so that it isn't taken for a crash on one path."""


class Run(NamedTuple):
    value: Value  # it means nothing where the call raised; None if it always did
    refusal: Value = None
    crash: Value = None

    @property
    def accepted(self) -> Value:
        return self.refusal == None  # noqa: E711 - it may be a Choice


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
        return Run(function(*args))
    except IllegalMove as refusal:
        return Run(None, f"{refusal.reason} [{refusal.rule}]")
    except MalformedMove:
        return Run(None, "malformed")
    except Exception as error:
        return Run(None, crash=repr(error))
    finally:
        branch_deciders.pop()


def _merged(condition: Term, yes: Run, no: Run) -> Run:
    if _always_raises(yes) or _always_raises(no):
        value = no.value if _always_raises(yes) else yes.value
    else:
        value = either(condition, yes.value, no.value)
    return Run(value, *either(condition, yes[1:], no[1:]))


def _always_raises(run: Run) -> bool:
    return run.value is None and (run.accepted is False or (run.crash == None) is False)  # noqa: E711
