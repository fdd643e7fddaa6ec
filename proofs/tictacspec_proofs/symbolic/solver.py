"""Asking Z3, in standard SMT-LIB, so that an export is the very text that it checked."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait

import z3

from tictacspec_proofs.symbolic.terms import Number, Truth, Value
from tictacspec_proofs.symbolic.values import AnyInteger, Choice, Collection, parts_of, with_parts

SECONDS_FOR_A_QUESTION = 120  # the hardest takes a few

_SECONDS_BETWEEN_LOOKS = 0.1  # on Windows, a wait with no end can't be interrupted
_CONTEXT = z3.Context()  # our own, so that we never interrupt another user of Z3


class Undecided(Exception):
    """Z3 gave no answer."""


class Model:
    """A model gives each unknown a value, so that some formula is true."""

    def __init__(self, true_unknowns: Iterable[str] = ()) -> None:
        self._true = {f"|{name}|" for name in true_unknowns}
        self._values: dict[int, bool] = {}

    def holds(self, statement: Value) -> bool:
        if type(statement) is not Truth:
            return bool(statement)
        for gate in _in_order(statement, skip=self._values):
            args = [self._values[arg.serial] for arg in gate.args]
            match gate.head:
                case "not":
                    value = not args[0]
                case "and":
                    value = all(args)
                case "xor":
                    value = args[0] != args[1]
                case "ite":
                    value = args[1] if args[0] else args[2]
                case unknown:
                    value = unknown in self._true
            self._values[gate.serial] = value
        return self._values[statement.serial]

    def read(self, value: Value) -> Value:
        """Return the plain value that a symbolic one takes."""
        if type(value) is Truth:
            return self.holds(value)
        if type(value) is Number:
            *digits, sign = map(self.holds, value.bits)
            return sum(digit << at for at, digit in enumerate(digits)) - (sign << len(digits))
        if type(value) is AnyInteger:
            return self.read(value.stand_in)
        if type(value) is Choice:
            return next((self.read(case) for when, case in value.cases if self.holds(when)), None)
        if type(value) is Collection:
            items = [self.read(item) for when, item in value.items if self.holds(when)]
            return "".join(items) if value.kind is str else value.kind(items)
        parts = parts_of(value)
        return value if parts is None else with_parts(value, map(self.read, parts))


def solve(text: str, seconds: float = SECONDS_FOR_A_QUESTION) -> Model | None:
    """Return a model of the assertion, or None if there is none."""
    solver = z3.Tactic("sat", _CONTEXT).solver()
    solver.set(timeout=max(1, round(min(seconds * 1000, 2**31))), ctrl_c=False)
    solver.from_string(text)
    answer = _interruptibly(solver)
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        raise Undecided(f"Z3 gave no answer ({solver.reason_unknown()})")
    model = solver.model()
    return Model(each.name() for each in model.decls() if z3.is_true(model[each]))


def _interruptibly(solver: z3.Solver) -> z3.CheckSatResult:
    """Run the solver in a thread, as Python hears Ctrl-C only while it isn't inside Z3."""
    answer = ThreadPoolExecutor(1).submit(solver.check)
    try:
        while not answer.done():
            wait([answer], _SECONDS_BETWEEN_LOOKS)
    finally:
        while not answer.done():
            solver.interrupt()
            wait([answer], _SECONDS_BETWEEN_LOOKS)
    return answer.result()


def smtlib(assertion: Value) -> str:
    """Write the declarations of the unknowns, and one assertion."""
    if type(assertion) is not Truth:
        return f"(assert {'true' if assertion else 'false'})\n"
    names: dict[int, str] = {}
    declarations: list[str] = []
    bindings: list[str] = []
    for gate in _in_order(assertion, skip=names):
        if gate.head == "not":  # it is too short to be worth a name
            names[gate.serial] = f"(not {names[gate.args[0].serial]})"
        elif gate.args:
            name = names[gate.serial] = f"t{len(bindings)}"
            args = " ".join([names[arg.serial] for arg in gate.args])
            bindings.append(f"(let (({name} ({gate.head} {args})))\n")
        else:
            names[gate.serial] = gate.head
            declarations.append(f"(declare-const {gate.head} Bool)\n")
    body = "".join(bindings) + names[assertion.serial] + ")" * len(bindings)
    return f"{''.join(declarations)}(assert\n{body})\n"


def _in_order(root: Truth, skip: dict[int, Value]) -> Iterator[Truth]:
    """Yield each gate after its arguments. The caller adds each one's serial to `skip`."""
    waiting = [(root, reversed(root.args))] if root.serial not in skip else []
    while waiting:
        for arg in waiting[-1][1]:
            if arg.serial not in skip:
                waiting.append((arg, reversed(arg.args)))
                break
        else:
            yield waiting.pop()[0]
