"""Numbers as rows of bits. Taking out a bit that was just put in gives that very bit back."""

from collections.abc import Sequence

from tictacspec_proofs.symbolic.logic import any_of
from tictacspec_proofs.symbolic.terms import Term, Value, digit, node, widened

_MADE_FROM: dict[int, Sequence[Value]] = {}


def bit(bits: Value, index: int) -> Value:
    """Whether a bit is set."""
    if type(bits) is not Term:
        return bits >> index & 1 == 1
    if (parts := _MADE_FROM.get(bits.serial)) is not None:
        return index < len(parts) and parts[index]
    return digit(bits, index)


def from_bits(parts: Sequence[Value]) -> Value:
    """The number whose bits, from the lowest, are these truth values."""
    if not any(type(part) is Term for part in parts):
        return sum(part << index for index, part in enumerate(parts))
    number = widened(0, 1)
    for part in reversed(parts):
        number = node("concat", number.width + 1, number, widened(part, 1))
    _MADE_FROM[number.serial] = parts
    return number


def with_bit(bits: Value, index: Value, size: int) -> Value:
    """The lowest `size` bits, with one more of them set."""
    return from_bits([any_of([bit(bits, at), index == at]) for at in range(size)])
