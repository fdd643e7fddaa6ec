"""Asking the solver about a user's function, within a time limit."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tictacspec_proofs.boards.steps import FORMATTING
from tictacspec_proofs.interpreter import Interpreter, OutOfTime, Run, Side, inputs_for
from tictacspec_proofs.symbolic.solver import Model, Undecided, smtlib, solve
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, no

_SHIPPED = ("tictacspec", "tictacspec_proofs")  # a user can't mend a line of these


class Followed(NamedTuple):
    """This is what following a user's function has shown."""

    run: Run
    fails: Value  # it was followed to its end, and returned the wrong thing or raised

    @property
    def may_fail(self) -> Value:
        return any_of([self.fails, *(error.when for error in self.run.unfollowed)])

    def obstacle(self, model: Model) -> str | None:
        """Say what couldn't be followed in this model, if anything."""
        errors = (error.exception for error in self.run.unfollowed if model.holds(error.when))
        return next((f"the prover can't follow {error}" for error in errors), None)


class Asker:
    """An asker follows one function. It raises `OutOfTime` once its deadline has passed."""

    def __init__(self, function: Callable[..., Any], deadline: float) -> None:
        self.deadline = deadline
        self._place = _place_of(function)
        # It is new each time, as an interpreter assumes that no global changes while it is in use.
        self._interpreter = Interpreter(FORMATTING, deadline, _SHIPPED, self._place)

    def follow(self, check: Callable[..., Any], *args: Value) -> Followed:
        """Follow a call that should return `True`."""
        run = self._interpreter.follow(check, *args)
        is_false = all_of([run.returns_normally, no(run.value)])
        return Followed(run, any_of([is_false, *(error.when for error in run.raised)]))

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

    def inputs_for_branches(
        self, followed: Followed, taken: set[Side], *premises: Value
    ) -> Iterator[Model]:
        """Yield an input for each branch that isn't yet taken, of a function that can't fail."""
        known = *premises, no(followed.may_fail)  # which spares the solver from proving it again
        return inputs_for([followed.run.branches], taken, lambda x: self.model_of(*known, x))

    def about(self, what: str, way_round: str) -> str:
        """Give a reason for `unknown` that no one line causes, with the function's first line."""
        place = f", for the function at {self._place[0]}:{self._place[1]}" if self._place else ""
        return f"{what}{place}. {way_round}"

    def out_of_time(self) -> str:
        return self.about("the solver ran out of time", "Pass a larger `seconds`, or simplify it")


def _place_of(function: Any) -> tuple[str, int] | None:
    """Return where a function is defined, looking through caches, partials and objects."""
    for name in ("func", "__func__", "__wrapped__"):
        if callable(inner := getattr(function, name, None)):
            function = inner
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code and (code.co_filename, code.co_firstlineno)


def share_of(deadline: float, fraction: float) -> float:
    """Return an earlier deadline, which leaves some of the time for what comes after."""
    now = time.monotonic()
    return now + (deadline - now) * fraction
