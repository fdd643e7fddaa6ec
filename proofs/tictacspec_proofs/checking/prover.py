"""The three things that a proof can do: prove claims, compare plain values, and find a position."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tictacspec_proofs.symbolic.logic import all_of, any_of, no, same
from tictacspec_proofs.symbolic.opaque import Unfollowed
from tictacspec_proofs.symbolic.paths import Run, explore
from tictacspec_proofs.symbolic.solver import Model, Undecided, smtlib, solve
from tictacspec_proofs.symbolic.terms import Value, truth

_HEADER = "(set-info :smt-lib-version 2.6)\n(set-logic QF_BV)\n"
_UNFOLLOWED = "the operation that can't be followed"
_ANY_BOARD = "This is claimed of every such board, so no game that reaches it was sought."
_NO_GAME = "No game that reaches this position was found, so it may never arise."

_ANSWERS: dict[int, Model | None] = {}  # many theorems ask whether the same premises can be met


class Refuted(Exception):
    """A theorem is false of the reference. The message shows where."""


class Unproved(Exception):
    """A theorem may be true, but this proof doesn't show it."""


class Claim(NamedTuple):
    what: str
    found: Value
    expected: Value
    when: Value = True

    def fails(self) -> Value:
        return all_of([self.when, no(same(self.found, self.expected))])


class Search(NamedTuple):
    """How to look for a game that reaches a counterexample."""

    state: Value
    preferences: Sequence[Value]  # conditions that make a short game likely, the strictest first
    game: Callable[[Value], str | None]  # the record of a game that reaches a plain state


class Goal:
    """Claims that share their premises."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.errors: list[Claim] = []

    def equal(self, what: str, found: Value, expected: Value, when: Value = True) -> None:
        self.claims.append(Claim(what, found, expected, when))

    def holds(self, what: str, statement: Value, when: Value = True) -> None:
        self.equal(what, statement, True, when)

    def result(self, run: Run) -> Value:
        """Claim that a call can be followed to its end, and raises nothing."""
        if run.unfollowed is not None:
            self.errors.append(Claim(_UNFOLLOWED, run.unfollowed, None))
        if run.crash is not None:
            self.errors.append(Claim("the error raised", run.crash, None))
        return run.value

    def call(self, function: Callable[..., Value], *args: Value) -> Value:
        return self.result(explore(function, *args))


class Prover:
    def __init__(self) -> None:
        self.obligations: dict[int, str] = {}  # SMT-LIB scripts, each with its expected status
        self.checks = 0

    @contextmanager
    def given(
        self, *premises: Value, about: Value, spare: Value = True, search: Search | None = None
    ) -> Iterator[Goal]:
        """Prove the block's claims wherever the premises hold. A counterexample shows `about`.

        `spare` is one more premise, but one that slows the solver, so it tries without first.
        """
        goal, needed = Goal(), all_of(premises)
        try:
            yield goal
        except (Exception, Unfollowed):
            # A call that never returns has no value to make claims about: report why.
            self._prove(needed, spare, goal.errors, about, search)
            raise
        self._prove(needed, spare, goal.errors + goal.claims, about, search)
        self._check_not_empty(all_of([needed, spare]), goal.claims)

    def hint(self, statement: Value) -> Value:
        """A premise that helps the solver: the statement if it is always true, or else nothing."""
        return True if self._ask(no(statement), "unsat", is_attempt=True) else statement

    def equal(self, what: str, found: object, expected: object, about: object = "") -> None:
        self.checks += 1
        if found != expected:
            raise Refuted(_report(Claim(what, found, expected), about))

    def require(self, holds: bool, otherwise: str) -> None:
        """Something that the proof needs of the code, though the theorem doesn't."""
        self.checks += 1
        if not holds:
            raise Unproved(otherwise)

    def find(self, wanted: Value, *conditions: Value) -> Value:
        """Plain values for `wanted` that meet the conditions."""
        if model := self._ask(all_of(conditions), "sat"):
            return model.read(wanted)
        raise Refuted("There is no such position.")

    def _prove(
        self, needed: Value, spare: Value, claims: list[Claim], about: Value, search: Search | None
    ) -> None:
        failures = [claim.fails() for claim in claims]
        broken = all_of([needed, any_of(failures)])
        model = self._ask(broken, "unsat", is_attempt=spare is not True)
        if model and spare is not True:
            model = self._ask(broken := all_of([broken, spare]), "unsat")
        if not model:
            return
        # Only a position on a path that was followed to its end can refute anything.
        lost = [claim for claim in claims if claim.what == _UNFOLLOWED]
        given_up = model.truths([claim.fails() for claim in lost])
        broken = all_of([broken, *(no(claim.fails()) for claim in lost)])
        if any(given_up):
            operation = model.read(lost[given_up.index(True)].found)
            if not (model := solve(smtlib(truth(broken)))):
                raise Unproved(f"Symbolic values can't follow {operation}.")
        note = _ANY_BOARD
        if search:
            model, note = _reached(broken, model, search)
        claim = model.read(claims[model.truths(failures).index(True)])
        raise Refuted(f"{_report(claim, model.read(about))}\n{note}")

    def _check_not_empty(self, premises: Value, claims: list[Claim]) -> None:
        """Each claim's own condition must be met somewhere. One position often meets many."""
        if not claims:
            raise Unproved("The proof claims nothing.")
        unmet = [*{truth(claim.when).serial: claim for claim in claims}.values()]
        while unmet:
            conditions = [claim.when for claim in unmet]
            model = self._ask(all_of([premises, any_of(conditions)]), "sat")
            if not model:
                raise Unproved(f"The premises can't be met, so this says nothing: {unmet[0].what}.")
            met = model.truths(conditions)
            unmet = [claim for claim, is_met in zip(unmet, met, strict=True) if not is_met]

    def _ask(self, formula: Value, status: str, is_attempt: bool = False) -> Model | None:
        """An attempt that fails is no obligation, as the proof goes on without it."""
        self.checks += 1
        serial = truth(formula).serial
        if serial in self.obligations:
            return _ANSWERS[serial]
        text = smtlib(truth(formula))
        if serial not in _ANSWERS:
            _ANSWERS[serial] = solve(text)
        if not (is_attempt and _ANSWERS[serial]):
            self.obligations[serial] = f"{_HEADER}(set-info :status {status})\n{text}(check-sat)\n"
        return _ANSWERS[serial]


def _reached(broken: Value, found: Model, search: Search) -> tuple[Model, str]:
    """A counterexample that a game reaches, if there is one to be had, and a note on it."""
    for preference in (*search.preferences, None):
        try:
            model = (
                found if preference is None else solve(smtlib(truth(all_of([broken, preference]))))
            )
        except Undecided:
            continue
        if model and (game := search.game(model.read(search.state))):
            return model, f"By the rules, this game reaches the position:\n{game.rstrip()}"
    return found, _NO_GAME


def _report(claim: Claim, about: object) -> str:
    shown = about if type(about) is tuple else (about,)
    lines = [str(part) for part in shown if part != ""]
    if claim.expected is True:
        return "\n".join([*lines, f"It is false that {claim.what}."])
    lines.append(f"Wrong: {claim.what}.")
    for label, value in (("Found", claim.found), ("Expected", claim.expected)):
        text = str(value)
        lines.append(f"{label}:\n{text}" if "\n" in text else f"{label}: {text}")
    return "\n".join(lines)
