"""Z3, asked in standard SMT-LIB, so that an export is the very text that it checked."""

from collections.abc import Sequence

import z3

from tictacspec_proofs.symbolic.logic import Choice, rebuilt
from tictacspec_proofs.symbolic.terms import BOOLEAN, Term, Value, node, truth

TIMEOUT_SECONDS = 120  # for one question; the hardest takes a few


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
            holding = self.truths([*value.cases.values()])
            return [*value.cases][holding.index(True)]
        if not isinstance(value, Term):
            return value
        (found,) = self._evaluate([value])
        return z3.is_true(found) if value.width == BOOLEAN else found.as_signed_long()

    def truths(self, statements: Sequence[Value]) -> list[bool]:
        """Whether each holds."""
        return [z3.is_true(each) for each in self._evaluate([*map(truth, statements)])]

    def _evaluate(self, terms: list[Term]) -> list[Value]:
        equations = [node("=", BOOLEAN, term, term) for term in terms]
        (together,) = z3.parse_smt2_string(
            smtlib(node("and", BOOLEAN, truth(True), truth(True), *equations))
        )
        return [self._model.eval(x.arg(0), model_completion=True) for x in together.children()[2:]]


def solve(text: str) -> Model | None:
    """A model of the assertion, or None if there is none."""
    solver = z3.SolverFor("QF_BV")
    solver.set(timeout=TIMEOUT_SECONDS * 1000, ctrl_c=False)
    solver.from_string(text)
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(f"Z3 answered unknown ({solver.reason_unknown()})")
    return Model(solver.model()) if answer == z3.sat else None


def smtlib(assertion: Term) -> str:
    """Declarations and one assertion, in the logic QF_BV."""
    names: dict[int, str] = {}
    declarations: list[str] = []
    bindings: list[str] = []
    waiting = [assertion]
    while waiting:
        term = waiting.pop()
        if term.serial in names:
            continue
        if unnamed := [arg for arg in term.args if arg.serial not in names]:
            waiting += [term, *unnamed]
        elif term.args:
            name = names[term.serial] = f"t{len(bindings)}"
            args = " ".join([names[arg.serial] for arg in term.args])
            bindings.append(f"(let (({name} ({term.head} {args})))\n")
        else:
            names[term.serial] = term.head
            if term.head.startswith("|"):
                sort = f"(_ BitVec {term.width})" if term.width else "Bool"
                declarations.append(f"(declare-const {term.head} {sort})\n")
    body = "".join(bindings) + names[assertion.serial] + ")" * len(bindings)
    return f"{''.join(declarations)}(assert\n{body})\n"
