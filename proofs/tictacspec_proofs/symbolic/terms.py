"""Symbolic values that behave as Python's `int` and `bool` do.

An integer is a signed bit-vector, and each operation widens its result so that nothing overflows.
"""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed

Value = Any  # a plain or a symbolic value; the reference's annotations know only the first
Operator = Callable[["Term", Value], Value]

BOOLEAN = 0  # the width of a truth value

_WIDEST_INDEX = 5  # bits; each value that an index can take is a path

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
            raise Unfollowed(f"a number that meets a {type(other).__name__}")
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


def _check_shift(by: Value) -> None:
    if type(by) is Term:
        raise Unfollowed("a shift by a symbolic number")
    if by < 0:
        raise ValueError("negative shift count")


def _shifted_left(a: "Term", by: int) -> "Term":
    _check_shift(by)
    width = width_of(a)
    return node("concat", width + by, widened(a, width), widened(0, by)) if by else a


def _shifted_right(a: "Term", by: int) -> "Term":
    _check_shift(by)
    width = width_of(a)
    lowest = min(by, width - 1)
    return node(f"(_ extract {width - 1} {lowest})", width - lowest, widened(a, width))


class Term(Opaque):
    """Made by `node` alone, so that equal expressions are one object."""

    __slots__ = ("args", "digest", "head", "serial", "width")

    def __init__(self, head: str, width: int, args: tuple["Term", ...], serial: int) -> None:
        self.head, self.width, self.args, self.serial = head, width, args, serial
        # The same in every process, so that a formula's text doesn't depend on what ran before it.
        self.digest: int = hash((crc32(head.encode()), width, *[arg.digest for arg in args]))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` falls back on."""
        return int if self.width else bool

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
    __hash__ = Opaque.__hash__

    def __invert__(self) -> Value:
        return self ^ -1

    def __neg__(self) -> Value:
        return 0 - self

    def __bool__(self) -> bool:
        if not branch_deciders:
            raise Unfollowed("a branch outside `explore`")
        return branch_deciders[-1](truth(self))

    def __index__(self) -> int:
        if (width := width_of(self)) > _WIDEST_INDEX:
            raise Unfollowed("a wide number as an index")
        *values, last = range(-(2 ** (width - 1)), 2 ** (width - 1))
        return next((value for value in values if self == value), last)

    def bit_count(self) -> Value:
        size = choose(self < 0, -self, self)
        return count(*(digit(size, index) for index in range(size.width)))


_NODES: dict[tuple[object, ...], Term] = {}


def node(head: str, width: int, *args: Term) -> Term:
    key = (head, width, *[arg.serial for arg in args])
    if (term := _NODES.get(key)) is None:
        term = _NODES[key] = Term(head, width, args, len(_NODES))
    return term


def unordered(head: str, width: int, args: list[Term]) -> Term:
    """For an operation in which order doesn't matter: every order gives the same object."""
    return node(head, width, *sorted(args, key=lambda arg: arg.digest))


def number(name: str, bits: int) -> Value:
    """Any whole number from 0 to 2**bits - 1."""
    return node("(_ zero_extend 1)", bits + 1, node(f"|{name}|", bits))


def signed(name: str, bits: int) -> Value:
    """Any whole number from -2**bits to 2**bits - 1."""
    return node(f"|{name}|", bits + 1)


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
    if isinstance(a, bool) and isinstance(b, bool):
        return node("ite", BOOLEAN, condition, truth(a), truth(b))
    a, b = aligned(a, b)
    return node("ite", a.width, condition, a, b)


@_operator
def digit(bits: Term, index: int) -> Term:
    """Whether a bit is set."""
    width = width_of(bits)
    at = min(index, width - 1)
    extracted = node(f"(_ extract {at} {at})", 1, widened(bits, width))
    return node("=", BOOLEAN, extracted, widened(1, 1))


def count(*truths: Value) -> Value:
    """How many hold. It is one flat sum, so that a solver can cancel what two counts share."""
    if len(truths) < 2 or not any(isinstance(each, Term) for each in truths):
        return sum(truths)
    width = width_of(len(truths))
    return unordered("bvadd", width, [widened(each, width) for each in truths])
