"""Asking the solver about a user's function, within a time limit."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from tictacspec_proofs.boards.steps import FORMATTING
from tictacspec_proofs.interpreter import Interpreter, OutOfTime
from tictacspec_proofs.interpreter.paths import Error
from tictacspec_proofs.symbolic.solver import Model, Undecided, smtlib, solve
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, no

OUT_OF_TIME = "the solver ran out of time. A larger `seconds` may help"


class Followed(NamedTuple):
    """This is what following a user's function has shown."""

    fails: Value  # it was followed to its end, and returned the wrong thing or raised
    unfollowed: list[Error]

    @property
    def may_fail(self) -> Value:
        return any_of([self.fails, *(error.when for error in self.unfollowed)])

    def obstacle(self, model: Model) -> str | None:
        """Say what couldn't be followed in this model, if anything."""
        errors = (error.exception for error in self.unfollowed if model.holds(error.when))
        return next((f"the solver can't follow {error}" for error in errors), None)


class Asker:
    """An asker follows one function. It raises `OutOfTime` once its deadline has passed."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        # It is new each time, as an interpreter assumes that no global changes while it is in use.
        self._interpreter = Interpreter(FORMATTING, deadline)

    def follow(self, check: Callable[..., Any], *args: Value) -> Followed:
        """Follow a call that should return `True`."""
        run = self._interpreter.follow(check, *args)
        is_false = all_of([run.returns, no(run.value)])
        return Followed(any_of([is_false, *(x.when for x in run.raised)]), run.unfollowed)

    def model_of(self, *conditions: Value, most_seconds: float | None = None) -> Model | None:
        """Return a model of the conditions, or None if there is none.

        It raises `Undecided` if `most_seconds` pass before the deadline does.
        """
        seconds = self.deadline - time.monotonic()
        if seconds <= 0:
            raise OutOfTime
        formula = all_of(conditions)
        if formula is False:
            return None
        try:
            return solve(smtlib(formula), min(seconds, most_seconds or seconds))
        except Undecided:
            if most_seconds and most_seconds < seconds:
                raise
            raise OutOfTime from None


def share_of(deadline: float, fraction: float) -> float:
    """Return an earlier deadline, which leaves some of the time for what comes after."""
    now = time.monotonic()
    return now + (deadline - now) * fraction
