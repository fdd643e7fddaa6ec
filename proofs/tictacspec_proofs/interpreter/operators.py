"""Python's operators: comparisons and arithmetic."""

import operator
from enum import Enum, IntEnum
from itertools import product
from types import FunctionType, ModuleType, UnionType

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.containers import Containers
from tictacspec_proofs.interpreter.generated import compared_fields, is_generated, owner_of
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    SETS,
    base_type,
    class_attribute,
    described,
    kind_of,
    python_method,
)
from tictacspec_proofs.interpreter.paths import STOPPED, UNKNOWN_TEXT
from tictacspec_proofs.symbolic.terms import (
    NUMERIC,
    Numeric,
    Symbolic,
    Value,
    all_of,
    any_of,
    bits_of,
    both,
    bounds,
    no,
    one_or_both,
)
from tictacspec_proofs.symbolic.values import (
    SEQUENCES,
    AnyInteger,
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    is_record,
    items_of,
    merge,
    type_of,
)

_SIMPLE = NUMERIC | {str, type(None)}
_REFLECTED = {"eq": "eq", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_ON_ANY_NUMBERS = {"add", "sub", "mul", "and", "or", "xor", "lt", "le", "gt", "ge"}
_LEAST_RIGHT_OPERAND = {"lshift": 0, "rshift": 0, "floordiv": 1, "mod": 1}
_WIDEST_SHIFT = 4096
_WIDEST_FACTOR = 256  # a product's formula grows with the square of this
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
_SIGNS |= {"pow": "**", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
_SIGNS |= {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def _is_one_of_a_kind(value: Value) -> bool:
    is_named = isinstance(value, type | Enum | FunctionType | ModuleType)
    return is_named or value is None or value is NotImplemented or type_of(value) is bool


def _is_built_in(value: Value) -> bool:
    """Return whether the value's operators are those of Python's own types, or of an enum."""
    return base_type(value) in BUILT_IN or isinstance(value, Enum)


def _is_named_tuple(value: Value) -> bool:
    return any(isinstance(x, tuple) and type(x) is not tuple for _, x in alternatives(value))


def _has_its_own_eq(value: Value) -> bool:
    method = python_method(value, "__eq__") if type(value) not in BUILT_IN else None
    return bool(method) and not is_generated(type(value), "__eq__")


class Operators(Containers):
    """This layer gives each operator the meaning that Python does, or gives up."""

    def identical(self, a: Value, b: Value) -> Value:
        """Return `a is b`. Merging loses identity, so one side must be such as None or an enum."""
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.identical(x, y)))
        if type_of(a) is bool and type_of(b) is bool:
            return a == b
        if not _is_one_of_a_kind(a) and not _is_one_of_a_kind(b):
            self.give_up(
                "`is` between two values, neither of them None, a bool or an enum", "Use `==`"
            )
        return a is b

    # Equality

    def equal(self, a: Value, b: Value) -> Value:
        if type(a) in NUMERIC and type(b) in NUMERIC:
            return a == b
        if self.gate.is_key(a) and self.gate.is_key(b):
            return a == b
        a_kind, b_kind = kind_of(a), kind_of(b)
        if a_kind is str and b_kind is str and not self._has_collection(a, b):
            others = {text: when for when, text in alternatives(b)}
            return any_of(both(when, others.get(text, False)) for when, text in alternatives(a))
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.equal(x, y)))
        if a_kind is b_kind and a_kind in SEQUENCES:
            return self._equal_sequences(items_of(a), items_of(b))
        if (a_kind in SETS and b_kind in SETS) or (a_kind is dict and b_kind is dict):
            return both(self._is_subset(a, b), self._is_subset(b, a))
        if type(a) is AnyInteger or type(b) is AnyInteger:
            return self._compare_integers("eq", a, b)
        if base_type(a) in BUILT_IN and base_type(b) in BUILT_IN:
            if base_type(a) is not base_type(b) and float not in (type(a), type(b)):
                return False
        elif not _is_built_in(a) or not _is_built_in(b):
            return self._by_comparing("eq", a, b)
        return self.natively("`==`", operator.eq, a, b)

    def _has_collection(self, *values: Value) -> bool:
        return any(type(case) is Collection for each in values for _, case in alternatives(each))

    def not_equal(self, a: Value, b: Value) -> Value:
        """Return `a != b`. No class on the list has a `__ne__` that does more than negate `==`."""
        return no(self.truth(self.equal(a, b)))

    def same_item(self, a: Value, b: Value) -> Value:
        """Return whether a collection takes two items for the same: `a is b or a == b`."""
        if type(a) in _SIMPLE and type(b) in _SIMPLE:
            return self.equal(a, b)
        cases = [case for _, case in (*alternatives(a), *alternatives(b))]
        if all(type(case) in _SIMPLE for case in cases):
            return self.equal(a, b)
        # Python skips some comparisons, and makes others the other way round. That must not matter.
        with self.without_effects("a comparison of items"):
            is_same = self.equal(a, b)
            if any(map(_has_its_own_eq, cases)):
                is_odd = type_of(is_same) is not bool or is_same != self.truth(self.equal(b, a))
                what = "an `__eq__` that returns no bool, or depends on which side is which"
                self.give_up_if(is_odd, what, "Compare the fields")
                self.split(a, self._require_equal_to_itself)
        return is_same

    def _require_equal_to_itself(self, value: Value) -> None:
        if _has_its_own_eq(value):
            is_odd = no(self.truth(self.equal(value, value)))
            self.give_up_if(is_odd, "an object that doesn't equal itself", "Compare the fields")

    def _equal_sequences(self, a: list[Case], b: list[Case]) -> Value:
        a, b = by_position(a, len(b) + 1), by_position(b, len(a) + 1)
        shared = min(len(a), len(b))
        agree = all_of(no(when) for when, _ in a[shared:] + b[shared:])
        for (a_when, x), (b_when, y) in zip(a, b, strict=False):
            items_agree = self.under(both(a_when, b_when), self.same_item, x, y)
            items_agree = items_agree is not STOPPED and items_agree
            agree = all_of([agree, a_when == b_when, one_or_both(no(a_when), items_agree)])
        return agree

    def _is_subset(self, a: Value, b: Value) -> Value:
        found = [(when, self.under(when, self.is_among, item, b)) for when, item in items_of(a)]
        return all_of(
            one_or_both(no(when), is_in is not STOPPED and is_in) for when, is_in in found
        )

    def is_among(self, item: Value, container: Value) -> Value:
        return any_of(each for each in self.matches(items_of(container), item) if each is not False)

    # Other binary operators

    def binary(self, name: str, a: Value, b: Value) -> Value:
        """Apply the operator whose method is `__name__`."""
        if type(a) in NUMERIC and type(b) in NUMERIC:
            return self._on_numbers(name, a, b)
        # A named tuple is compared as a tuple, but may have arithmetic of its own.
        has_own_methods = name not in _REFLECTED and (_is_named_tuple(a) or _is_named_tuple(b))
        a_kind, b_kind = (None, None) if has_own_methods else (kind_of(a), kind_of(b))
        if name == "add" and a_kind is b_kind and a_kind in (tuple, list):
            return self.collection(a_kind or tuple, items_of(a) + items_of(b))
        if name == "add" and self.is_text(a) and self.is_text(b):
            return self.joined([(True, a), (True, b)])
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.binary(name, x, y)))
        is_formatting = name == "mod" and issubclass(type_of(a), str | bytes | bytearray)
        self.give_up_if(is_formatting, "formatting with `%`", "Use an f-string")
        if type(a) is AnyInteger or type(b) is AnyInteger:
            return self._compare_integers(name, a, b)
        if isinstance(a, Numeric) and isinstance(b, IntEnum):
            return self._on_numbers(name, a, int(b))
        if name == "mul" and a_kind in (tuple, list) and type(b) is int:
            return self.collection(a_kind or tuple, self.attempt(operator.mul, items_of(a), b))
        if name == "mul" and b_kind in (tuple, list) and type(a) is int:
            return self.binary(name, b, a)
        if a_kind in SETS and b_kind in SETS:
            return self._of_sets(name, a, b)
        if _is_built_in(a) and _is_built_in(b) and not has_own_methods:
            return self.natively(f"`{_SIGNS[name]}`", getattr(operator, f"__{name}__"), a, b)
        if name == "or" and all(each is None or type(each) in (type, UnionType) for each in (a, b)):
            return self.attempt(operator.or_, a, b)  # a union of classes, as `int | None`
        if name in _REFLECTED:
            return self._by_comparing(name, a, b)
        return self._by_own_method(name, a, b)

    def _of_sets(self, name: str, a: Value, b: Value) -> Value:
        if name in ("ge", "gt"):
            return self._of_sets(_REFLECTED[name], b, a)
        if name in ("le", "lt"):
            return both(self._is_subset(a, b), name == "le" or no(self._is_subset(b, a)))
        if name == "or":
            members = items_of(a) + items_of(b)
        elif name == "and":
            self.require_no_lookalikes(item for _, item in items_of(a) + items_of(b))
            members = [(both(when, self.is_among(item, b)), item) for when, item in items_of(a)]
        elif name in ("sub", "xor"):
            members = self.without(a, b) + (self.without(b, a) if name == "xor" else [])
        else:
            self.fail(TypeError(f"sets don't support `{_SIGNS[name]}`"))
        return self.collection(type_of(a), members)

    def without(self, members: Value, others: Value) -> list[Case]:
        """Return a set's items, each there only if it isn't among the others."""
        return [(both(when, no(self.is_among(x, others))), x) for when, x in items_of(members)]

    def _on_numbers(self, name: str, a: Value, b: Value) -> Value:
        function = getattr(operator, f"__{name}__")
        if not isinstance(a, Numeric) and not isinstance(b, Numeric):
            return self.attempt(function, a, b)
        is_too_large = (
            name in ("mul", "floordiv", "mod")
            and max(len(bits_of(a)), len(bits_of(b))) > _WIDEST_FACTOR
        )
        self.give_up_if(
            is_too_large, f"`{_SIGNS[name]}` on over {_WIDEST_FACTOR} bits", "Use shifts"
        )
        if name in _ON_ANY_NUMBERS:
            return function(a, b)
        if isinstance(b, Numeric):
            cases = self.cases(b, f"a right side of `{_SIGNS[name]}`")
            return self.each(cases, lambda n: self._on_numbers(name, a, n))
        is_too_wide = name == "lshift" and b > _WIDEST_SHIFT
        if name in _LEAST_RIGHT_OPERAND and b >= _LEAST_RIGHT_OPERAND[name] and not is_too_wide:
            return function(a, int(b))
        return self.natively(f"`{_SIGNS[name]}` on a number", function, a, b)

    def _compare_integers(self, name: str, a: Value, b: Value) -> Value:
        """Compare an `AnyInteger` with another, or with a number that is small enough."""
        for each in (a, b):
            is_small = (
                type(each) in NUMERIC and max(map(abs, bounds(each))) <= AnyInteger.LARGEST_CONSTANT
            )
            if name not in _REFLECTED or not (is_small or type(each) is AnyInteger):
                what = f"this `{_SIGNS[name]}` on an integer of any size"
                self.give_up(what, "Only compare it with other integers")
        a, b = (each.stand_in if type(each) is AnyInteger else each for each in (a, b))
        return getattr(operator, name)(a, b)

    def _by_own_method(self, name: str, a: Value, b: Value) -> Value:
        """Do arithmetic with the left operand's method. No listed class has a reflected one."""
        sign, method = _SIGNS[name], python_method(a, f"__{name}__")
        if not method:
            what = f"`{sign}` between {described(a)} and {described(b)}"
            self.give_up(what, f"Put an object whose class has `__{name}__` on the left")
        result = self.call(method, [a, b], {})
        for when, case in alternatives(result):
            self.give_up_if(both(when, case is NotImplemented), f"this `{sign}`", advice.MEND)
        return result

    def _by_comparing(self, name: str, a: Value, b: Value) -> Value:
        """Ask the left operand and then the right one, as Python does."""
        if type_of(a) is not type_of(b) and issubclass(type_of(b), type_of(a)):
            self.give_up(f"`{_SIGNS[name]}` between a class and its subclass", advice.NAMED_METHOD)

        def ask_the_right(result: Value) -> Value:
            if result is not NotImplemented:
                return result
            return self.split(self._ask(_REFLECTED[name], b, a), neither)

        def neither(result: Value) -> Value:
            if result is not NotImplemented:
                return result
            if name != "eq":
                self.fail(TypeError(f"the operands don't support `{_SIGNS[name]}`"))
            is_lost = type(a) is type(b) and is_record(type(a))  # records are merged field by field
            self.give_up_if(is_lost, "`==` by identity", "Compare the fields")
            return a is b

        return self.split(self._ask(name, a, b), ask_the_right)

    def _ask(self, name: str, value: Value, other: Value) -> Value:
        """Return what one operand's comparison gives, which may be `NotImplemented`."""
        cls, special = type_of(value), f"__{name}__"
        if method := python_method(value, special):
            if is_generated(cls, special):
                return self._by_fields(name, value, other) if type(other) is cls else NotImplemented
            return self.call(method, [value, other], {})
        is_default = class_attribute(cls, special) is class_attribute(object, special)
        if is_default and (cls in BUILT_IN or not isinstance(value, Symbolic)):
            return NotImplemented
        if _is_built_in(value) and not _is_built_in(other) and not isinstance(other, Symbolic):
            return NotImplemented  # a built-in value knows nothing of a user's class
        return self.give_up(f"`{_SIGNS[name]}` on {described(value)}", advice.LISTED)

    def _by_fields(self, name: str, a: Value, b: Value) -> Value:
        """Do what a comparison does that attrs or `dataclass` has written."""
        names = compared_fields(owner_of(type(a), f"__{name}__"))
        for each, field in product((a, b), names):
            is_missing = self.stored(each, field) is MISSING  # it gives up on a property
            self.give_up_if(is_missing, f"the field `{field}`, which has no value", advice.MEND)
        if name != "eq":
            rows = [tuple([self.attribute(each, field) for field in names]) for each in (a, b)]
            return self.binary(name, *rows)
        # One version of Python reads every field first, and another stops at the first difference.
        with self.without_effects("a comparison of fields"):
            pairs = [(self.attribute(a, field), self.attribute(b, field)) for field in names]
        agree = True
        for pair in pairs:
            is_same = self.under(True, self.same_item, *pair)
            agree = both(agree, is_same is not STOPPED and is_same)
        return agree

    def unary(self, name: str, value: Value) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.unary(name, case))
        if isinstance(value, Numeric):
            return value + 0 if name == "pos" else getattr(operator, name)(value)
        if method := python_method(value, f"__{name}__"):
            return self.call(method, [value], {})
        return self.natively("this operator", getattr(operator, name), value)

    def joined(self, parts: list[Case]) -> Value:
        """Join strings, each of which is there on some condition."""
        for when, part in parts:
            is_odd = both(when, not self.is_text(part))
            self.give_up_if(is_odd, "joining what may not be text", "Apply `str` to each part")
        characters: list[Case] = []
        for when, part in parts:
            cases = [case for _, case in alternatives(part)]
            if any(case is UNKNOWN_TEXT for case in cases):
                return UNKNOWN_TEXT
            if all(type(case) is str and len(case) == 1 for case in cases):
                characters.append((when, part))
            elif self.is_text(part):
                characters += [(both(when, each), letter) for each, letter in items_of(part)]
        few = self.expanded(Collection(tuple, parts), most=256)
        if few and all(type(part) is str for _, case in few for part in case):
            return merge((when, "".join(case)) for when, case in few)
        return self.collection(str, characters)
