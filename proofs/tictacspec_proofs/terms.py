"""Symbolic values that behave as Python's `int` and `bool` do, and their SMT-LIB text.

An integer is a signed bit-vector, and each operation widens its result so that nothing overflows.
An operation that isn't defined here raises `TypeError`, which fails the proof that met it.
"""

from collections.abc import Callable, Sequence
from typing import Any

Value = Any  # a plain or a symbolic value; the reference's annotations know only the first
Operator = Callable[["Term", Value], Value]

BOOLEAN = 0  # the width of a truth value

# One for each function that is being explored: it says which way a branch goes.
branch_deciders: list[Callable[["Term"], bool]] = []


def _operator(build: Operator) -> Operator:
    """Remember results, as the paths through a function repeat most of their work."""
    known: dict[tuple[int, ...], Value] = {}

    def method(self: "Term", other: Value) -> Value:
        if type(other) is Term:
            key: tuple[int, ...] = (self.serial, other.serial, 0)
        elif isinstance(other, int):
            key = (self.serial, other)
        else:
            raise TypeError(f"a symbolic number met {other!r}")
        if (result := known.get(key)) is None:
            result = known[key] = build(self, other)
        return result

    return method


def _bitwise(name: str) -> Operator:
    def build(a: "Term", b: Value) -> Value:
        if a.width == BOOLEAN and isinstance(b, Term) and b.width == BOOLEAN:
            return node(name, BOOLEAN, a, b)
        return _arithmetic(f"bv{name}", a, b, spare=0)

    return _operator(build)


def _comparison(name: str) -> Operator:
    return _operator(lambda a, b: node(name, BOOLEAN, *aligned(a, b)))


def _arithmetic(name: str, a: Value, b: Value, spare: int) -> "Term":
    a, b = aligned(a, b, spare)
    return node(name, a.width, a, b)


def _product(a: "Term", b: Value) -> "Term":
    if a.width == BOOLEAN:
        return choose(a, b, 0)
    return _arithmetic("bvmul", a, b, spare=min(a.width, width_of(b)))


def _shifted_left(a: "Term", by: int) -> "Term":
    if by < 0:
        raise ValueError("negative shift count")
    width = width_of(a)
    return node("concat", width + by, widened(a, width), widened(0, by)) if by else a


def _shifted_right(a: "Term", by: int) -> "Term":
    if by < 0:
        raise ValueError("negative shift count")
    width = width_of(a)
    lowest = min(by, width - 1)
    return node(f"(_ extract {width - 1} {lowest})", width - lowest, widened(a, width))


class Term:
    """Made by `node` alone, so that equal expressions are one object."""

    __slots__ = ("args", "head", "serial", "width")

    def __init__(self, head: str, width: int, args: tuple["Term", ...], serial: int) -> None:
        self.head, self.width, self.args, self.serial = head, width, args, serial

    __and__ = __rand__ = _bitwise("and")
    __or__ = __ror__ = _bitwise("or")
    __xor__ = __rxor__ = _bitwise("xor")
    __add__ = __radd__ = _operator(lambda a, b: _arithmetic("bvadd", a, b, spare=1))
    __sub__ = _operator(lambda a, b: _arithmetic("bvsub", a, b, spare=1))
    __rsub__ = _operator(lambda a, b: _arithmetic("bvsub", b, a, spare=1))
    __mul__ = __rmul__ = _operator(_product)
    __lshift__ = _operator(_shifted_left)
    __rshift__ = _operator(_shifted_right)
    __eq__ = _comparison("=")
    __ne__ = _comparison("distinct")
    __lt__ = _comparison("bvslt")
    __le__ = _comparison("bvsle")
    __gt__ = _comparison("bvsgt")
    __ge__ = _comparison("bvsge")
    # Looking a term up in a set or a dict would give a wrong answer quietly.
    __hash__ = None  # type: ignore[assignment]

    def __invert__(self) -> Value:
        return self ^ -1

    def __neg__(self) -> Value:
        return 0 - self

    def __bool__(self) -> bool:
        if not branch_deciders:
            raise TypeError("only a function under `explore` may branch on a symbolic value")
        return branch_deciders[-1](truth(self))

    def bit_count(self) -> Value:
        size = choose(self < 0, -self, self)
        return count(*(bit(size, index) for index in range(size.width)))


_NODES: dict[tuple[object, ...], Term] = {}


def node(head: str, width: int, *args: Term) -> Term:
    key = (head, width, *[arg.serial for arg in args])
    if key not in _NODES:
        _NODES[key] = Term(head, width, args, len(_NODES))
    return _NODES[key]


def number(name: str, bits: int) -> Value:
    """Any whole number from 0 to 2**bits - 1."""
    return node("(_ zero_extend 1)", bits + 1, node(f"|{name}|", bits))


def flag(name: str) -> Value:
    return node(f"|{name}|", BOOLEAN)


def width_of(value: Value) -> int:
    return (value.width or 2) if isinstance(value, Term) else int(value.bit_length() + 1)


def widened(value: Value, width: int) -> Term:
    if not isinstance(value, Term):
        return node(f"(_ bv{value % 2**width} {width})", width)
    if value.width == BOOLEAN:
        return node("ite", width, value, widened(1, width), widened(0, width))
    extra = width - value.width
    return node(f"(_ sign_extend {extra})", width, value) if extra else value


def aligned(a: Value, b: Value, spare: int = 0) -> tuple[Term, Term]:
    width = max(width_of(a), width_of(b)) + spare
    return widened(a, width), widened(b, width)


def truth(value: Value) -> Term:
    if not isinstance(value, Term):
        return node("true" if value else "false", BOOLEAN)
    return value if value.width == BOOLEAN else value != 0


def choose(condition: Term, a: Value, b: Value) -> Term:
    """`a if condition else b`, for numbers and truth values."""
    if all(type(side) is bool or getattr(side, "width", None) == BOOLEAN for side in (a, b)):
        return node("ite", BOOLEAN, condition, truth(a), truth(b))
    a, b = aligned(a, b)
    return node("ite", a.width, condition, a, b)


@_operator
def _digit(bits: Term, index: int) -> Term:
    at = min(index, width_of(bits) - 1)
    return node(f"(_ extract {at} {at})", 1, widened(bits, width_of(bits)))


@_operator
def _bit(bits: Term, index: int) -> Term:
    return node("=", BOOLEAN, _digit(bits, index), widened(1, 1))


def bit(bits: Value, index: int) -> Value:
    """Whether a bit is set."""
    return _bit(bits, index) if isinstance(bits, Term) else bits >> index & 1 == 1


def count(*truths: Value) -> Value:
    """How many hold. It is one flat sum, so that a solver can cancel what two counts share."""
    if len(truths) < 2 or not any(isinstance(each, Term) for each in truths):
        return sum(truths)
    width = width_of(len(truths))
    return node("bvadd", width, *(widened(each, width) for each in truths))


def gathered(bits: Value, indexes: Sequence[int]) -> Value:
    """The number whose bits, from the lowest, are those of `bits` at the indexes."""
    if not isinstance(bits, Term):
        return sum(bit(bits, index) << at for at, index in enumerate(indexes))
    digits = widened(0, 1)
    for index in reversed(indexes):
        digits = node("concat", digits.width + 1, digits, _digit(bits, index))
    return digits


def smtlib(assertion: Term) -> str:
    """Declarations and one assertion, in the logic QF_BV."""
    found, waiting = {assertion.serial: assertion}, [assertion]
    while waiting:
        for arg in waiting.pop().args:
            if arg.serial not in found:
                found[arg.serial] = arg
                waiting.append(arg)
    names: dict[int, str] = {}
    declarations: list[str] = []
    bindings: list[str] = []
    for serial, term in sorted(found.items()):  # a term is younger than its arguments
        names[serial] = f"t{len(bindings)}" if term.args else term.head
        if term.args:
            args = " ".join([names[arg.serial] for arg in term.args])
            bindings.append(f"(let (({names[serial]} ({term.head} {args})))\n")
        elif term.head.startswith("|"):
            sort = f"(_ BitVec {term.width})" if term.width else "Bool"
            declarations.append(f"(declare-const {term.head} {sort})\n")
    body = "".join(bindings) + names[assertion.serial] + ")" * len(bindings)
    return f"{''.join(declarations)}(assert\n{body})\n"
