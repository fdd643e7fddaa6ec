"""Z3, asked in standard SMT-LIB, so that an export is the very text that it checked."""

import z3

from tictacspec_proofs.logic import Choice, rebuilt
from tictacspec_proofs.terms import BOOLEAN, Term, Value, node, smtlib

TIMEOUT_SECONDS = 30  # for one question; the hardest takes about one


class Undecided(Exception):
    """Z3 gave no answer."""


class Model:
    """Values for the variables that make a formula true."""

    def __init__(self, model: z3.ModelRef) -> None:
        self._model = model

    def read(self, value: Value) -> Value:
        """The plain value that a symbolic one takes, part by part for tuples."""
        if isinstance(value, tuple):
            return rebuilt(value, map(self.read, value))
        if isinstance(value, Choice):
            return next(case for case, when in value.cases.items() if self.read(when))
        if not isinstance(value, Term):
            return value
        (equation,) = z3.parse_smt2_string(smtlib(node("=", BOOLEAN, value, value)))
        found = self._model.eval(equation.arg(0), model_completion=True)
        return z3.is_true(found) if value.width == BOOLEAN else found.as_signed_long()


def solve(text: str) -> Model | None:
    """A model of the assertion, or None if there is none."""
    solver = z3.SolverFor("QF_BV")
    solver.set(timeout=TIMEOUT_SECONDS * 1000, ctrl_c=False)
    solver.from_string(text)
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(f"Z3 answered unknown ({solver.reason_unknown()})")
    return Model(solver.model()) if answer == z3.sat else None
