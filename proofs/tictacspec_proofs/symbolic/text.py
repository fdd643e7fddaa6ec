"""Python's `format` and `int`, and a few methods of `str`, as far as a board's text needs them."""

from tictacspec_proofs.symbolic.bits import bit, from_bits
from tictacspec_proofs.symbolic.logic import either, first
from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed
from tictacspec_proofs.symbolic.terms import Value, width_of

_BITS_A_DIGIT = {"b": 1, "x": 4}


class Text(Opaque):
    """A string of known length, as the codes of its characters."""

    def __init__(self, codes: list[Value]) -> None:
        self.codes = codes

    def __getitem__(self, part: slice) -> "Text":
        if type(part) is not slice:
            raise Unfollowed("one character of a text")
        return Text(self.codes[part])

    def replace(self, old: str, new: str) -> "Text":
        if len(old) != 1 or len(new) != 1:
            raise Unfollowed("replacing other than one character with another")
        return Text([either(code == ord(old), ord(new), code) for code in self.codes])


class Numeral(Opaque):
    """What `format(number, "b")` or `format(number, "x")` gives. Its length is unknown."""

    def __init__(self, number: Value, form: str) -> None:
        if form not in _BITS_A_DIGIT or number < 0:
            raise Unfollowed("that format")
        self._number, self._form = number, form

    def read(self, base: int) -> Value:
        """`int(numeral, base)`"""
        if (self._form, base) != ("b", 16):
            raise Unfollowed("that base")
        bits = [bit(self._number, at) for at in range(width_of(self._number))]
        return from_bits([each for digit in bits for each in (digit, False, False, False)])

    def zfill(self, length: int) -> Text:
        size = _BITS_A_DIGIT[self._form]
        if length < 1 or self._number >> size * length:
            raise Unfollowed("a numeral that is longer than its field")
        digits = [
            from_bits([bit(self._number, size * place + at) for at in range(size)])
            for place in reversed(range(length))
        ]
        return Text([first((n < 10, n + ord("0")), n - 10 + ord("a")) for n in digits])
