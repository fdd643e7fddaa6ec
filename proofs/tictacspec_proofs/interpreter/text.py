"""Turning values into text, and binary digits back into numbers."""

import re
from typing import Any

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.generated import is_generated, module_of
from tictacspec_proofs.interpreter.indexing import Indexing
from tictacspec_proofs.interpreter.objects import described, python_method
from tictacspec_proofs.interpreter.paths import UNKNOWN_TEXT
from tictacspec_proofs.symbolic.terms import (
    NUMERIC,
    Number,
    Value,
    any_of,
    bit,
    bits_of,
    bounds,
    from_bits,
)
from tictacspec_proofs.symbolic.values import (
    AnyInteger,
    Case,
    Choice,
    Collection,
    alternatives,
    either,
)

_FEW = 256  # a number with no more values than this is written out case by case
_MOST_BITS_IN_TEXT = 2000  # Python can be set to refuse a number of more than 640 digits
_BINARY = re.compile(r"(?:0([0-9]{1,3}))?b")


def has_only(text: Value, characters: str) -> bool:
    """Return whether this is symbolic text that has no character but these."""
    if type(text) is not Collection or text.kind is not str:
        return False
    return all(case in characters for _, item in text.items for _, case in alternatives(item))


class Text(Indexing):
    """This layer formats values."""

    def text_of(self, value: Value, function: Any) -> Value:
        """Apply `str`, `repr` or `ascii`. The text of a large number isn't followed."""
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.text_of(case, function))
        if value is UNKNOWN_TEXT or (self.is_text(value) and function is str):
            return value
        if type(value) is AnyInteger or (type(value) in NUMERIC and not self.expanded(value, _FEW)):
            self.give_up_if(may_be_huge(value), "the text of a huge number", "Use `hex`")
            return UNKNOWN_TEXT
        name = "__str__" if function is str else "__repr__"
        if (method := python_method(value, name)) and function is not ascii:
            if is_generated(type(value), name) or module_of(method) in ("dataclasses", "reprlib"):
                self.give_up(f"the text of {described(value)}", "Format its fields")
            text = self.call(method, [value], {})
            self.give_up_if(not self.is_text(text), f"a `{name}` that returns no text", advice.MEND)
            return text
        return self.natively("formatting", function, value)

    def formatted(self, value: Value, form: Value = "") -> Value:
        """Do what `format` does."""
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.formatted(case, form))
        if type(form) is str and not form and not isinstance(value, int | str):
            return self.text_of(value, str)
        if type(form) is str and (found := _BINARY.fullmatch(form)) and self.is_wide(value):
            return self.collection(str, self.binary_digits(value, int(found[1] or 1)))
        return self.natively("formatting", format, value, form)

    def is_wide(self, value: Value) -> bool:
        """Return whether this is a number, 0 or more, with too many values to write each out."""
        return type(value) is Number and bounds(value)[0] >= 0 and not self.expanded(value, _FEW)

    def binary_digits(self, value: Number, least: int) -> list[Case]:
        """Return a number's digits, with zeros in front to make at least so many."""
        places = reversed(range(max(least, 1, len(value.bits))))
        return [
            (at < max(least, 1) or value >> at != 0, either(bit(value, at), "1", "0"))
            for at in places
        ]

    def from_binary(self, text: Collection) -> Value:
        """Do what `int(text, 2)` does, with text that has only zeros and ones."""
        digits = self.certain(text.items, "`int`")
        return from_bits([self.equal(digit, "1") for digit in reversed(digits)])


def may_be_huge(value: Value) -> Value:
    if type(value) is AnyInteger:
        largest = AnyInteger.LARGEST_CONSTANT
        return any_of([value.stand_in > largest, value.stand_in < -largest])
    return len(bits_of(value)) > _MOST_BITS_IN_TEXT
