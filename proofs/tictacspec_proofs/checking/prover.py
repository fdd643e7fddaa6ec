"""The three things that a proof can do: prove claims, compare plain values, and find a position."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

import attrs

from tictacspec.records.record import Record
from tictacspec_proofs.interpreter import UNKNOWN_TEXT, Error, Run, Side, inputs_for
from tictacspec_proofs.symbolic.solver import Model, Undecided, smtlib, solve
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, no
from tictacspec_proofs.symbolic.values import parts_of, same

_HEADER = "(set-info :smt-lib-version 2.6)\n(set-logic QF_UF)\n"
_NOT_SOUGHT = "The claim isn't limited to what can arise in a game, so no game was sought."
_REACHED = "By the rules, this game reaches the position:"
_SECONDS_FOR_A_PREFERENCE = 10
_NO_GAME = "A short search found no game that reaches this position. There may still be one."

_ANSWERS: dict[int, Model | None] = {}  # many theorems ask whether the same premises can be met
_LATEST: deque[Model] = deque(maxlen=3)  # one goal's sample position often serves the next
_TAKEN: set[Side] = set()  # the branches along which Python has agreed with the interpreter


class Refuted(Exception):
    """A theorem is false of the reference. The message shows where."""


class Unproved(Exception):
    """A theorem may be true, but this proof doesn't show it."""


class Claim(NamedTuple):
    """A claim says that something has its expected value wherever a condition holds."""

    what: str
    found: Value
    expected: Value
    when: Value
    fails: Value


class Search(NamedTuple):
    """This says how to look for a game that reaches a counterexample."""

    state: Value
    preferences: Sequence[Value]  # conditions that make a short game likely, the strictest first
    game: Callable[[Value], Record | None]  # a game that reaches a plain state


class _NeverReturns(Exception):
    """A call meets an error on every path, so there is no result to make claims about."""


class Goal:
    """A goal collects claims that share their premises."""

    def __init__(self) -> None:
        self.claims: list[Claim] = []
        self.runs: list[tuple[Run, list[Error]]] = []  # each with the errors that it mustn't raise

    def equal(
        self, what: str, found: Value, expected: Value, when: Value = True, agree: Value = None
    ) -> None:
        """Claim that two values are the same. `agree` may give another test of that."""
        agree = same(found, expected) if agree is None else agree
        self.claims.append(Claim(what, found, expected, when, all_of([when, no(agree)])))

    def holds(self, what: str, statement: Value, when: Value = True) -> None:
        self.equal(what, statement, True, when)

    def result(self, run: Run) -> Value:
        """Claim that a call can be followed to its end and raises nothing, and return its value."""
        self.runs.append((run, run.raised))
        if run.value is None and run.errors:
            raise _NeverReturns
        return run.value

    def raises(self, run: Run, expected: type[Exception]) -> Value:
        """Claim that a call raises no error but this one, and return when it raises that."""
        others = [error for error in run.raised if not isinstance(error.exception, expected)]
        self.runs.append((run, others))
        return any_of(x.when for x in run.raised if isinstance(x.exception, expected))


class Prover:
    def __init__(self, keeps_obligations: bool = True) -> None:
        self._keeps_obligations = keeps_obligations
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
        except _NeverReturns:
            self._prove(needed, spare, goal, about, search)  # which reports the call's error
            raise
        self._prove(needed, spare, goal, about, search)
        premises = all_of([needed, spare])
        samples = self._check_not_empty(premises, goal.claims)
        _check_that_python_agrees([run for run, _ in goal.runs], premises, samples)

    def hint(self, statement: Value) -> Value:
        """Return a premise that helps the solver: the statement if it is proved, or else `True`."""
        return True if self._ask(no(statement), "unsat", is_attempt=True) else statement

    def equal(self, what: str, found: object, expected: object, about: object = "") -> None:
        """Check that two plain values agree in every part."""
        self.checks += 1
        if not same(found, expected):
            raise Refuted(_report(about, _difference(what, found, expected)))

    def find(self, wanted: Value, *conditions: Value) -> Value:
        """Return plain values for `wanted` that meet the conditions."""
        if model := self._ask(all_of(conditions), "sat"):
            return model.read(wanted)
        raise Refuted("There is no such position.")

    def _prove(
        self, needed: Value, spare: Value, goal: Goal, about: Value, search: Search | None
    ) -> None:
        raised, lost, followed = [], [], True
        for run, run_raised in goal.runs:
            # A call may be given an earlier one's result, which means nothing if that was lost.
            raised += [error._replace(when=all_of([followed, error.when])) for error in run_raised]
            lost += run.unfollowed
            followed = all_of([followed, *(no(error.when) for error in run.unfollowed)])
        wrong = any_of([*(x.when for x in raised), *(claim.fails for claim in goal.claims)])
        question = all_of([needed, any_of([wrong, no(followed)])])
        model = self._ask(question, "unsat", is_attempt=spare is not True)
        if model and spare is not True:
            model = self._ask(all_of([question, spare]), "unsat")
        if not model:
            return

        # Only a path that was followed to its end can refute anything.
        broken = all_of([needed, spare, wrong, followed])
        if given_up := [error for error in lost if model.holds(error.when)]:
            model = solve(smtlib(broken))
        if not model:
            raise Unproved(f"The prover can't follow {given_up[0].exception}.")
        note = _NOT_SOUGHT
        if search:
            model, game = reached(broken, model, search)
            note = f"{_REACHED}\n{game.to_text().rstrip()}" if game else _NO_GAME
        if errors := [error for error in raised if model.holds(error.when)]:
            fault = f"It raises {type(errors[0].exception).__name__}, at {errors[0].place}."
        else:
            claim = next(claim for claim in goal.claims if model.holds(claim.fails))
            fault = _difference(claim.what, model.read(claim.found), model.read(claim.expected))
        raise Refuted(f"{_report(model.read(about), fault)}\n{note}")

    def _check_not_empty(self, premises: Value, claims: list[Claim]) -> list[Model]:
        """Check that each claim's own condition is met in some position, and return those."""
        if not claims:
            raise Unproved("The proof claims nothing.")
        unmet = [*{id(claim.when): claim for claim in claims}.values()]
        models = []
        while unmet:
            conditions = [claim.when for claim in unmet]
            question = all_of([premises, any_of(conditions)])
            if known := next((x for x in _LATEST if x.holds(premises) and x.holds(question)), None):
                _ANSWERS.setdefault(id(question), known)
            model = self._ask(question, "sat")
            if not model:
                raise Unproved(f"The premises can't be met, so this says nothing: {unmet[0].what}.")
            unmet = [claim for claim in unmet if not model.holds(claim.when)]
            models.append(model)
            if model not in _LATEST:
                _LATEST.appendleft(model)
        return models

    def _ask(self, formula: Value, status: str, is_attempt: bool = False) -> Model | None:
        """Ask Z3 for a model. A failed attempt is no obligation: the proof goes on without it."""
        self.checks += 1
        serial = id(formula)  # equal formulas are one object, which is kept for ever
        if serial not in _ANSWERS:
            _ANSWERS[serial] = solve(smtlib(formula))
        if self._keeps_obligations and not (is_attempt and _ANSWERS[serial]):
            script = f"{_HEADER}(set-info :status {status})\n{smtlib(formula)}(check-sat)\n"
            self.obligations[serial] = script
        return _ANSWERS[serial]


def _check_that_python_agrees(runs: list[Run], premises: Value, samples: list[Model]) -> None:
    """Really make each call, in the sample positions and along each branch that is new."""
    runs = [run for run in runs if not any(arg is UNKNOWN_TEXT for arg in run.args)]

    def find(condition: Value) -> Model | None:
        return solve(smtlib(all_of([premises, condition])))

    for model in chain(samples, inputs_for([run.branches for run in runs], _TAKEN, find)):
        for run in runs:
            if fault := run.disagreement(model):
                raise Unproved(f"Python disagrees with the prover: {fault}.")


def reached(broken: Value, found: Model, search: Search) -> tuple[Model, Record | None]:
    """Look for a counterexample that a game reaches. Failing that, return the one already found."""
    for preference in search.preferences:
        try:
            model = solve(smtlib(all_of([broken, preference])), _SECONDS_FOR_A_PREFERENCE)
        except Undecided:
            continue
        if model and (game := search.game(model.read(search.state))):
            return model, game
    return found, search.game(found.read(search.state))


def _report(about: object, fault: str) -> str:
    if type(about) is not tuple:
        return f"{about}\n{fault}" if about != "" else fault
    for part in reversed(about):
        fault = _report(part, fault)
    return fault


def _difference(what: str, found: Value, expected: Value) -> str:
    if expected is True and not what.startswith("whether "):
        return f"It is false that {what}."
    lines = [f"Wrong: {what}."]
    if type(found) is list and type(expected) is list:
        missing = [item for item in expected if item not in found]
        extra = [item for item in found if item not in expected]
        if missing or extra:  # a long list of moves or lines would hide these
            return f"{lines[0]}\nMissing: {missing}\nUnexpected: {extra}"
    for path, one, other in _differing_parts("", found, expected):
        for label, value in (("Found", one), ("Expected", other)):
            text, heading = str(value), f"{label} {path}".strip()
            lines.append(f"{heading}:\n{text}" if "\n" in text else f"{heading}: {text}")
    return "\n".join(lines)


def _differing_parts(
    path: str, found: Value, expected: Value
) -> Iterator[tuple[str, Value, Value]]:
    """Yield the fields in which two of the reference's values differ, hidden ones too."""
    parts, others = parts_of(found), parts_of(expected)
    if (
        type(found) is not type(expected)
        or not parts
        or not others
        or len(parts) != len(others)
        or (isinstance(found, tuple) and "__str__" in vars(type(found)))  # it draws itself
        or (not any(map(attrs.has, map(type, parts))) and not hasattr(found, "outcome"))
    ):
        yield path, found, expected
    else:
        names = [f".{x.name}" for x in attrs.fields(type(found))] if attrs.has(type(found)) else []
        names = names or [f".{x}" for x in getattr(found, "_fields", ())]
        names = names or [f"[{at}]" for at in range(len(parts))]
        for name, one, other in zip(names, parts, others, strict=True):
            if not same(one, other):
                yield from _differing_parts(f"{path}{name}".lstrip("."), one, other)
