"""Symbolic values that behave as Python's `bool` and `int` do.

A `Truth` is a formula about some unknowns. A `Number` is a row of truths, its bits, and grows wider
as needed so that it never overflows. Every function here also takes plain values, and gives a plain
result when the unknowns don't matter to it.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NoReturn
from zlib import crc32

Value = Any  # a plain value or a symbolic one; the reference's annotations know only the first

_SERIAL, _DIGEST = attrgetter("serial"), attrgetter("digest")


class Symbolic:
    """A symbolic value refuses `if` and `str`, as Python's defaults would be wrong."""

    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a symbolic value was used where only a plain one will do")

    __bool__ = __str__ = __format__ = _refuse


def _operator(function: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    """Make a method that leaves anything but a number to the other operand."""
    return lambda a, b: function(a, b) if type(b) in NUMERIC else NotImplemented


class Numeric(Symbolic):
    """These are the operators that `bool` and `int` share."""

    __slots__ = ()

    __and__ = __rand__ = _operator(lambda a, b: _bitwise(both, a, b))
    __or__ = __ror__ = _operator(lambda a, b: _bitwise(one_or_both, a, b))
    __xor__ = __rxor__ = _operator(lambda a, b: _bitwise(differ, a, b))
    __add__ = __radd__ = _operator(lambda a, b: _sum(a, b))
    __sub__ = _operator(lambda a, b: _difference(a, b))
    __rsub__ = _operator(lambda a, b: _difference(b, a))
    __mul__ = __rmul__ = _operator(lambda a, b: _product(a, b))
    __eq__ = _operator(lambda a, b: _equal(a, b))
    __ne__ = _operator(lambda a, b: no(_equal(a, b)))
    __lt__ = _operator(lambda a, b: _less(a, b))
    __gt__ = _operator(lambda a, b: _less(b, a))
    __le__ = _operator(lambda a, b: no(_less(b, a)))
    __ge__ = _operator(lambda a, b: no(_less(a, b)))

    def __invert__(self) -> Value:
        low, high = bounds(self)
        return _number([no(each) for each in bits_of(self)], ~high, ~low)

    def __neg__(self) -> Value:
        return _difference(0, self)

    def __lshift__(self, places: int) -> Value:
        low, high = bounds(self)
        return _number([*[False] * places, *bits_of(self)], low << places, high << places)

    def __rshift__(self, places: int) -> Value:
        (low, high), bits = bounds(self), bits_of(self)
        return _number(bits[places:] or bits[-1:], low >> places, high >> places)

    def __floordiv__(self, divisor: int) -> Value:
        """Divide by a plain, positive number."""
        if divisor.bit_count() == 1:
            return self >> (divisor.bit_length() - 1)
        is_negative = self < 0
        rest, quotient = choose(is_negative, ~self, self), []
        for place in reversed(range(len(bits_of(rest)))):
            quotient.append(rest >= divisor << place)
            rest = choose(quotient[-1], rest - (divisor << place), rest)
            rest = _number(bits_of(rest), 0, (divisor << place) - 1)
        whole = from_bits(quotient[::-1])
        return choose(is_negative, ~whole, whole)

    def __mod__(self, divisor: int) -> Value:
        return _number(bits_of(self - self // divisor * divisor), 0, divisor - 1)

    def bit_count(self) -> Value:
        return count(*bits_of(choose(self < 0, -self, self)))

    def bit_length(self) -> Value:
        length = 0
        for place, is_set in enumerate(bits_of(choose(self < 0, -self, self)), 1):
            length = choose(is_set, place, length)
        return length


class Truth(Numeric):
    """A truth is an unknown, or a gate on other truths. Equal formulas are one object."""

    __slots__ = ("args", "digest", "head", "negation", "serial")

    def __init__(self, head: str, args: Sequence["Truth"], serial: int) -> None:
        self.head, self.args, self.serial = head, args, serial
        self.negation: Truth | None = None
        # The digest is the same in every process. Sorting by it keeps the solver's input the same.
        self.digest: int = hash((crc32(head.encode()), *map(_DIGEST, args)))


class Number(Numeric):
    """A number is its bits in two's complement, from the lowest to the sign, and its bounds."""

    __slots__ = ("bits", "known_bounds")

    def __init__(self, bits: tuple[Value, ...], known_bounds: tuple[int, int] | None) -> None:
        self.bits, self.known_bounds = bits, known_bounds


NUMERIC = frozenset({bool, int, Truth, Number})
BOOLEAN = frozenset({bool, Truth})

# Truths

_GATES: dict[tuple[object, ...], Truth] = {}


def _gate(head: str, args: Sequence[Truth]) -> Truth:
    key = (head, *map(_SERIAL, args))
    gate = _GATES.get(key)
    if gate is None:
        gate = _GATES[key] = Truth(head, args, len(_GATES))
    return gate


def flag(name: str) -> Value:
    """Return the unknown truth of this name."""
    return _gate(f"|{name}|", ())


def truth(value: Value) -> Value:
    """Return what `bool` would."""
    if type(value) is Truth:
        return value
    return any_of(value.bits) if type(value) is Number else bool(value)


def no(statement: Value) -> Value:
    if type(statement) is not Truth:
        return no(truth(statement)) if type(statement) is Number else not statement
    if statement.negation is None:
        statement.negation = _gate("not", (statement,))
        statement.negation.negation = statement
    return statement.negation


def all_of(statements: Iterable[Value]) -> Value:
    open_ones: dict[int, Truth] = {}
    for statement in statements:
        if type(statement) is not Truth:
            statement = truth(statement)
            if statement is False:
                return False
            if statement is True:
                continue
        if statement.negation is not None and statement.negation.serial in open_ones:
            return False
        open_ones[statement.serial] = statement
    if len(open_ones) > 1:
        return _gate("and", sorted(open_ones.values(), key=_DIGEST))
    return open_ones.popitem()[1] if open_ones else True


def any_of(statements: Iterable[Value]) -> Value:
    return no(all_of(map(no, statements)))


def implies(premise: Value, conclusion: Value) -> Value:
    return any_of([no(premise), conclusion])


def both(a: Value, b: Value) -> Value:
    """Return `a and b`, for two truths."""
    if a is False or b is True:
        return a
    if b is False or a is True:
        return b
    if type(a) is not Truth or type(b) is not Truth or a is b or a.negation is b:
        return all_of((a, b))
    return _gate("and", (a, b) if a.digest <= b.digest else (b, a))


def one_or_both(a: Value, b: Value) -> Value:
    """Return `a or b`, for two truths."""
    if a is True or b is False:
        return a
    if b is True or a is False:
        return b
    return no(both(no(a), no(b)))


def differ(a: Value, b: Value) -> Value:
    """Return `a != b`, for two truths."""
    if a is b:
        return False
    if type(a) is bool:
        return no(b) if a else b
    if type(b) is bool:
        return no(a) if b else a
    if a.negation is b:
        return True
    return _gate("xor", (a, b) if a.digest < b.digest else (b, a))


def pick(condition: Value, a: Value, b: Value) -> Value:
    """Return `a if condition else b`, for three truths."""
    if a is b or condition is True:
        return a
    if condition is False:
        return b
    if type(a) is bool:
        return one_or_both(condition, b) if a else both(no(condition), b)
    if type(b) is bool:
        return one_or_both(no(condition), a) if b else both(condition, a)
    return _gate("ite", (condition, a, b))


# Numbers


def number(name: str, bits: int) -> Value:
    """Return an unknown whole number from 0 to 2**bits - 1."""
    return from_bits([flag(f"{name} {index}") for index in range(bits)])


def signed(name: str, bits: int) -> Value:
    """Return an unknown whole number from -2**bits to 2**bits - 1."""
    return _number([flag(f"{name} {index}") for index in range(bits + 1)])


def from_bits(bits: Sequence[Value]) -> Value:
    """Return the number, 0 or more, that has these bits from the lowest up."""
    return _number([*bits, False])


def bits_of(value: Value, width: int = 0) -> tuple[Value, ...]:
    """Return a number's bits, ending with its sign, which is repeated to fill the width."""
    if type(value) is Number:
        bits = value.bits
    elif type(value) in BOOLEAN:
        bits = (value, False)
    else:
        bits = tuple([value >> index & 1 == 1 for index in range(value.bit_length() + 1)])
    return bits + bits[-1:] * (width - len(bits))


def bit(value: Value, index: int) -> Value:
    """Return whether a bit of a number is set."""
    if type(value) is int:
        return value >> index & 1 == 1
    bits = bits_of(value)
    return bits[min(index, len(bits) - 1)]


def bounds(value: Value) -> tuple[int, int]:
    """Return a least and a greatest value that a number stays within."""
    if type(value) is Truth:
        return 0, 1
    if type(value) is not Number:
        return int(value), int(value)
    if value.known_bounds is None:
        *digits, sign = value.bits
        certain = sum(1 << index for index, digit in enumerate(digits) if digit is True)
        possible = sum(1 << index for index, digit in enumerate(digits) if digit is not False)
        below = 1 << len(digits)
        value.known_bounds = (
            certain - below * (sign is not False),
            possible - below * (sign is True),
        )
    return value.known_bounds


def choose(condition: Value, a: Value, b: Value) -> Value:
    """Return `a if condition else b`, for numbers."""
    if type(a) in BOOLEAN and type(b) in BOOLEAN:
        return pick(condition, a, b)
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    bits = [pick(condition, x, y) for x, y in _paired(a, b)]
    return _number(bits, min(a_low, b_low), max(a_high, b_high))


def select(cases: Sequence[tuple[Value, Value]]) -> Value:
    """Return the number whose condition holds, given that exactly one does."""
    width = max(len(bits_of(value)) for _, value in cases)
    rows = [[both(when, each) for each in bits_of(value, width)] for when, value in cases]
    lows, highs = zip(*(bounds(value) for _, value in cases), strict=True)
    return _number([any_of(column) for column in zip(*rows, strict=True)], min(lows), max(highs))


def look_up(table: Sequence[int], index: Value) -> Value:
    """Return `table[index]`, given that the index is from 0 and inside the table."""
    if all(type(entry) is bool for entry in table):
        return _column([*table], bits_of(index))
    low, high = min(table), max(table)
    columns = ([entry >> at & 1 == 1 for entry in table] for at in range(_width(low, high)))
    return _number([_column(column, bits_of(index)) for column in columns], low, high)


def _column(truths: list[Value], index_bits: Sequence[Value]) -> Value:
    """Halve the truths by each bit of the index in turn. A regular table gives a tiny formula."""
    if len(set(truths)) == 1:
        return truths[0]
    for is_set in index_bits:
        pairs = zip(truths[::2], [*truths[1::2], truths[-1]], strict=False)
        truths = [even if even is odd else pick(is_set, odd, even) for even, odd in pairs]
    return truths[0]


def count(*truths: Value) -> Value:
    """Return how many hold. Any order of the same truths gives the same formula."""
    unknown = sorted((each for each in truths if type(each) is Truth), key=_DIGEST)
    return total([*unknown, sum(each is True for each in truths)])


def total(numbers: Sequence[Value]) -> Value:
    """Add numbers up in pairs, which makes smaller formulas than adding them one by one."""
    while len(numbers) > 1:
        numbers = [sum(numbers[at : at + 2]) for at in range(0, len(numbers), 2)]
    return sum(numbers)


def _number(bits: Sequence[Value], low: int | None = None, high: int | None = None) -> Value:
    """Make a number, with no more bits than its bounds need. It is plain if they all are."""
    known_bounds = None
    if low is not None and high is not None:
        known_bounds = low, high
        if low >= 0:
            bits = [*bits[: min(high.bit_length(), len(bits) - 1)], False]
        else:
            bits = bits[: _width(low, high)]
    width = len(bits)
    while width > 1 and bits[width - 1] is bits[width - 2]:
        width -= 1
    result = Number(tuple(bits[:width]), known_bounds)
    if Truth in map(type, result.bits):
        return result
    return bounds(Number(result.bits, None))[0]


def _width(low: int, high: int) -> int:
    return max(low.bit_length(), high.bit_length()) + 1


def _paired(a: Value, b: Value, width: int = 0) -> Iterable[tuple[Value, Value]]:
    a_bits, b_bits = bits_of(a, width), bits_of(b, width)
    extra = len(a_bits) - len(b_bits)
    return zip(a_bits + a_bits[-1:] * -extra, b_bits + b_bits[-1:] * extra, strict=True)


def _bitwise(gate: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    if type(a) in BOOLEAN and type(b) in BOOLEAN:
        return gate(a, b)
    return _number([gate(x, y) for x, y in _paired(a, b)])


def _sum(a: Value, b: Value, carry: Value = False) -> Value:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    low, high = a_low + b_low + carry, a_high + b_high + carry
    bits = []
    for x, y in _paired(a, b, _width(low, high)):
        is_odd = differ(x, y)
        bits.append(differ(is_odd, carry))
        carry = both(x, y) if carry is False else pick(is_odd, carry, x)
    return _number(bits, low, high)


def _difference(a: Value, b: Value) -> Value:
    return _sum(a, ~int(b) if type(b) is bool else ~b, carry=True)


def _product(a: Value, b: Value) -> Value:
    *digits, sign = bits_of(b)
    result = total([choose(digit, a << index, 0) for index, digit in enumerate(digits)])
    return result - choose(sign, a << len(digits), 0)


def _equal(a: Value, b: Value) -> Value:
    return all_of([no(differ(x, y)) for x, y in _paired(a, b) if x is not y])


def _less(a: Value, b: Value) -> Value:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    if a_high < b_low or a_low >= b_high:
        return a_high < b_low
    *digits, (a_sign, b_sign) = _paired(a, b)
    is_less = False
    for x, y in digits:  # the highest bit that differs decides
        is_less = pick(differ(x, y), y, is_less)
    return pick(differ(a_sign, b_sign), a_sign, is_less)
