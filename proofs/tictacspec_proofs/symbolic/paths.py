"""Symbolic execution: run a function once for each path through it, and merge the results."""

from collections.abc import Callable
from itertools import count
from traceback import walk_tb
from typing import NamedTuple, TypeVar

from tictacspec_proofs.symbolic.logic import either
from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed
from tictacspec_proofs.symbolic.terms import Term, Value, branch_deciders

MAX_BRANCHES = 200_000  # in all the paths of one call

Result = TypeVar("Result")


class TooManyPaths(BaseException):
    """Not an `Exception`, so that it isn't taken for a crash on one path."""


class Run(NamedTuple):
    value: Value  # it means nothing where the call didn't return
    crash: Value = None  # the error raised
    unfollowed: Value = None  # the operation at which the path had to be given up
    ever_returns: bool = False


def follow(call: Callable[[], Result], merge: Callable[[Term, Result, Result], Result]) -> Result:
    """Both sides of every branch are followed. The solver discounts the impossible paths later."""
    branches = count()

    def paths_after(start: dict[int, bool]) -> Result:
        decided, fresh = dict(start), []

        def decide(condition: Term) -> bool:
            if next(branches) > MAX_BRANCHES:
                raise TooManyPaths("there are too many paths to follow")
            if condition.serial not in decided:
                decided[condition.serial] = True
                fresh.append(condition)
            return decided[condition.serial]

        branch_deciders.append(decide)
        try:
            result = call()
        finally:
            branch_deciders.pop()
        for condition in reversed(fresh):
            del decided[condition.serial]
            result = merge(condition, result, paths_after(decided | {condition.serial: False}))
        return result

    try:
        return paths_after({})
    except RecursionError:
        raise TooManyPaths("there are too many paths to follow") from None


def explore(function: Callable[..., Value], *args: Value) -> Run:
    """The function must return numbers, strings and tuples of them, in one form on every path."""
    return follow(lambda: _one_path(function, args), _merged)


def _one_path(function: Callable[..., Value], args: tuple[Value, ...]) -> Run:
    try:
        return Run(function(*args), ever_returns=True)
    except Unfollowed as operation:
        return Run(None, unfollowed=f"{operation}{_place(operation)}")
    except Exception as error:
        try:
            message = repr(error)
        except Unfollowed:
            message = type(error).__name__
        # Python refuses a symbolic value, or misses a method of one, by the name of its class.
        kinds: list[type] = [Opaque, *Opaque.__subclasses__()]
        if any(kind.__name__ in message for kind in kinds):
            return Run(None, unfollowed=f"a call that raised {message}")
        return Run(None, crash=message)


def _place(error: BaseException) -> str:
    """The last line that ran outside the proofs."""
    places = [
        f" at {module}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
        if not (module := frame.f_globals.get("__name__", "")).startswith("tictacspec_proofs")
    ]
    return places[-1] if places else ""


def _merged(condition: Term, yes: Run, no: Run) -> Run:
    if yes.ever_returns and no.ever_returns:
        value = either(condition, yes.value, no.value)
    else:
        value = yes.value if yes.ever_returns else no.value
    crash = either(condition, yes.crash, no.crash)
    unfollowed = either(condition, yes.unfollowed, no.unfollowed)
    return Run(value, crash, unfollowed, yes.ever_returns or no.ever_returns)
