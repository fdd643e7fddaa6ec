"""The three things that a proof can do: prove claims, compare plain values, and find a position."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tictacspec_proofs.logic import all_of, any_of, first, no, same
from tictacspec_proofs.paths import Run, explore
from tictacspec_proofs.solver import Model, solve
from tictacspec_proofs.terms import Value, smtlib, truth


class Refuted(Exception):
    """A theorem is false of the reference. The message shows where."""


class Claim(NamedTuple):
    what: str
    found: Value
    expected: Value
    when: Value = True

    def fails(self) -> Value:
        return all_of([self.when, no(same(self.found, self.expected))])


class Goal:
    """Claims that share their premises."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.crashes: list[Claim] = []

    def equal(self, what: str, found: Value, expected: Value, when: Value = True) -> None:
        self.claims.append(Claim(what, found, expected, when))

    def holds(self, what: str, statement: Value, when: Value = True) -> None:
        self.equal(what, statement, True, when)

    def sound(self, run: Run) -> Run:
        """Claim that a call raises nothing but refusals."""
        if run.crash is not None:
            self.crashes.append(Claim("the error raised", run.crash, None))
        return run

    def call(self, function: Callable[..., Value], *args: Value) -> Value:
        """The result of a function that is claimed to raise nothing at all."""
        run = self.sound(explore(function, *args))
        if run.refusal is not None:
            self.crashes.append(Claim("the refusal raised", run.refusal, None))
        return run.value


class Prover:
    def __init__(self) -> None:
        self.obligations: list[str] = []  # SMT-LIB scripts, each with the status expected of it
        self.checks = 0

    @contextmanager
    def given(self, *premises: Value, about: Value, spare: Value = True) -> Iterator[Goal]:
        """Prove the block's claims wherever the premises hold. A counterexample shows `about`.

        `spare` is one more premise, but one that can mislead the solver, so it tries without first.
        """
        goal, needed = Goal(), all_of(premises)
        try:
            yield goal
        except Exception:
            # A call that always crashes has no value to make claims about: report that crash.
            self._prove(needed, spare, goal.crashes, about)
            raise
        self._prove(needed, spare, goal.crashes + goal.claims, about)
        applies = any_of(claim.when for claim in goal.claims)
        if not self._ask(all_of([needed, spare, applies]), "sat"):
            raise Refuted("the premises can't be met, so the claims say nothing")

    def equal(self, what: str, found: object, expected: object, about: object = "") -> None:
        self.checks += 1
        if found != expected:
            raise Refuted(_report(Claim(what, found, expected), about))

    def find(self, wanted: Value, *conditions: Value) -> Value:
        """Plain values for `wanted` that meet the conditions."""
        if model := self._ask(all_of(conditions), "sat"):
            return model.read(wanted)
        raise Refuted("there is no such position")

    def _prove(self, needed: Value, spare: Value, claims: list[Claim], about: Value) -> None:
        failures = [claim.fails() for claim in claims]
        model = self._ask(all_of([needed, any_of(failures)]), "unsat")
        if model and spare is not True:
            self.obligations.pop()
            model = self._ask(all_of([needed, spare, any_of(failures)]), "unsat")
        if model:
            index = model.read(first(*((fails, at) for at, fails in enumerate(failures)), 0))
            raise Refuted(_report(model.read(claims[index]), model.read(about)))

    def _ask(self, formula: Value, status: str) -> Model | None:
        self.checks += 1
        text = smtlib(truth(formula))
        header = f"(set-info :smt-lib-version 2.6)\n(set-logic QF_BV)\n(set-info :status {status})"
        self.obligations.append(f"{header}\n{text}(check-sat)\n")
        return solve(text)


def _report(claim: Claim, about: object) -> str:
    shown = about if type(about) is tuple else (about,)
    lines = [str(part) for part in shown if part != ""]
    if claim.expected is True:
        return "\n".join([*lines, f"It is false that {claim.what}."])
    lines.append(f"Wrong: {claim.what}.")
    for label, value in (("The reference gives", claim.found), ("Expected", claim.expected)):
        text = str(value)
        lines.append(f"{label}:\n{text}" if "\n" in text else f"{label}: {text}")
    return "\n".join(lines)
