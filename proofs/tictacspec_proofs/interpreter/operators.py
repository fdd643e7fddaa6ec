"""Python's operators: comparisons, arithmetic, `in` and indexing."""

import operator
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, FunctionType, ModuleType, UnionType

import attrs

from tictacspec_proofs.interpreter import library
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    BuiltInMethod,
    Objects,
    Stream,
    class_attribute,
    described,
    kind_of,
    python_method,
)
from tictacspec_proofs.interpreter.paths import STOPPED, UNKNOWN_TEXT, is_plain
from tictacspec_proofs.symbolic.terms import (
    NUMERIC,
    Numeric,
    Value,
    all_of,
    any_of,
    both,
    no,
    one_or_both,
)
from tictacspec_proofs.symbolic.values import (
    SEQUENCES,
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    is_record,
    items_of,
    length_of,
    merge,
    type_of,
)

_SETS = (set, frozenset)
_SIMPLE = NUMERIC | {str, type(None)}
_REFLECTED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_ON_ANY_NUMBERS = {"add", "sub", "mul", "and", "or", "xor", "lt", "le", "gt", "ge"}
_LEAST_RIGHT_OPERAND = {"lshift": 0, "rshift": 0, "floordiv": 1, "mod": 1}
_WIDEST_SHIFT = 4096


def is_generated(method: Value) -> bool:
    """Return whether attrs wrote this method. Those are trusted to do what attrs says."""
    return type(method) is FunctionType and method.__code__.co_filename.startswith("<attrs gen")


def _is_one_of_a_kind(value: Value) -> bool:
    is_named = isinstance(value, type | Enum | FunctionType | BuiltinFunctionType | ModuleType)
    return is_named or value is None or value is NotImplemented or type_of(value) is bool


def _is_built_in(value: Value) -> bool:
    """Return whether the value's operators are those of Python's own types, or of an enum."""
    return type_of(value) in BUILT_IN or isinstance(value, Enum)


def _has_its_own_eq(value: Value) -> bool:
    method = python_method(value, "__eq__") if type(value) not in BUILT_IN else None
    return bool(method) and not is_generated(method)


def _is_key(value: Value) -> bool:
    """Return whether Python can hash and compare this plain value without running other code."""
    cls = type(value)
    if is_record(cls):
        return _is_hashed_by_fields(cls) and all(map(_is_key, _compared_parts(value)))
    if cls in (tuple, frozenset):
        return all(map(_is_key, value))
    return cls is type or (is_plain(value) and cls not in (list, set, dict, slice))


def _is_hashed_by_fields(cls: type) -> bool:
    """Return whether attrs wrote this record's `==` and `hash`, and both use the same fields."""
    is_written = is_generated(vars(cls).get("__eq__")) and is_generated(vars(cls).get("__hash__"))
    return is_written and not any(field.eq_key or field.hash for field in attrs.fields(cls))


def _compared_parts(record: Value) -> tuple[Value, ...]:
    return tuple(getattr(record, field.name) for field in attrs.fields(type(record)) if field.eq)


def types_within(value: Value) -> set[type]:
    """Return the types of a value's cases, and of the items of those that are tuples or sets."""
    found = set()
    for _, case in alternatives(value):
        found.add(type_of(case))
        if type_of(case) in (tuple, *_SETS):
            found.update(*(types_within(item) for _, item in items_of(case)))
    return found


class Operators(Objects):
    """This layer gives each operator the meaning that Python does, or gives up."""

    def identical(self, a: Value, b: Value) -> Value:
        """Return `a is b`. Merging loses identity, so one side must be such as None or an enum."""
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.identical(x, y)))
        if type_of(a) is bool and type_of(b) is bool:
            return a == b
        if not _is_one_of_a_kind(a) and not _is_one_of_a_kind(b):
            self.give_up("`is` between two values, neither of which is None, a truth or an enum")
        return a is b

    # Equality

    def equal(self, a: Value, b: Value) -> Value:
        if type(a) is str and type(b) is str:
            return a == b
        if type(a) in NUMERIC and type(b) in NUMERIC:
            return a == b
        a_kind, b_kind = kind_of(a), kind_of(b)
        if a_kind is str and b_kind is str and not self._has_collection(a, b):
            others = {text: when for when, text in alternatives(b)}
            return any_of(both(when, others.get(text, False)) for when, text in alternatives(a))
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.equal(x, y)))
        if a_kind is b_kind and a_kind in SEQUENCES:
            return self._equal_sequences(items_of(a), items_of(b))
        if a_kind in _SETS and b_kind in _SETS:
            return both(self._is_subset(a, b), self._is_subset(b, a))
        if a_kind is dict and b_kind is dict:
            return both(self._is_subset(a, b), self._is_subset(b, a))
        if type_of(a) in BUILT_IN and type_of(b) in BUILT_IN:
            if type_of(a) is not type_of(b) and float not in (type_of(a), type_of(b)):
                return False
        elif not _is_built_in(a) or not _is_built_in(b):
            return self._by_methods("eq", a, b)
        return self.natively("`==`", operator.eq, a, b)

    def _has_collection(self, *values: Value) -> bool:
        return any(type(case) is Collection for each in values for _, case in alternatives(each))

    def not_equal(self, a: Value, b: Value) -> Value:
        for _, case in (*alternatives(a), *alternatives(b)):
            method = class_attribute(type_of(case), "__ne__")
            is_usual = method is object.__ne__ or type_of(case) in BUILT_IN or is_plain(case)
            # attrs gives each class a `__ne__` that only negates `__eq__`.
            if not is_usual and getattr(method, "__module__", "") != "attr._make":
                self.give_up("`!=` on a class with a `__ne__` of its own")
        return no(self.truth(self.equal(a, b)))

    def same_item(self, a: Value, b: Value) -> Value:
        """Return whether a collection takes two items for the same: `a is b or a == b`."""
        if type(a) in _SIMPLE and type(b) in _SIMPLE:
            return self.equal(a, b)
        # Python skips some comparisons, and makes others the other way round. That must not matter.
        with self.without_effects("a comparison of items"):
            is_same = self.truth(self.equal(a, b))
            if any(_has_its_own_eq(case) for _, case in (*alternatives(a), *alternatives(b))):
                is_lopsided = is_same != self.truth(self.equal(b, a))
                self.give_up_if(is_lopsided, "an `__eq__` that depends on which side is which")
                self.split(a, self._require_equal_to_itself)
        return is_same

    def _require_equal_to_itself(self, value: Value) -> None:
        if _has_its_own_eq(value):
            is_odd = no(self.truth(self.equal(value, value)))
            self.give_up_if(is_odd, "an object that doesn't equal itself")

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
        self._require_plain_keys(a, b)
        found = [(when, self.under(when, self._is_among, item, b)) for when, item in items_of(a)]
        return all_of(
            one_or_both(no(when), is_in is not STOPPED and is_in) for when, is_in in found
        )

    # Other binary operators

    def binary(self, name: str, a: Value, b: Value) -> Value:
        """Apply the operator whose method is `__name__`."""
        function = getattr(operator, f"__{name}__")
        if name == "add" and kind_of(a) in (tuple, list) and kind_of(a) is kind_of(b):
            return self.collection(kind_of(a) or tuple, items_of(a) + items_of(b))
        if name == "add" and self.is_text(a) and self.is_text(b):
            return self.joined([(True, a), (True, b)])
        if type(a) is Choice or type(b) is Choice:
            return self.split(a, lambda x: self.split(b, lambda y: self.binary(name, x, y)))
        if type(a) in NUMERIC and type(b) in NUMERIC:
            return self._on_numbers(name, a, b)
        if name == "mul" and kind_of(a) in (tuple, list) and type(b) is int:
            return self.collection(kind_of(a) or tuple, self.attempt(function, items_of(a), b))
        if name in ("le", "ge") and kind_of(a) in _SETS and kind_of(b) in _SETS:
            return self._is_subset(a, b) if name == "le" else self._is_subset(b, a)
        if name in ("or", "and", "sub") and kind_of(a) in _SETS and kind_of(b) in _SETS:
            return self._of_sets(name, a, b)
        if _is_built_in(a) and _is_built_in(b):
            return self.natively(f"the operator `{name}`", function, a, b)
        if name == "or" and all(each is None or type(each) in (type, UnionType) for each in (a, b)):
            return self.attempt(function, a, b)  # a union of classes, as `int | None`
        return self._by_methods(name, a, b)

    def _of_sets(self, name: str, a: Value, b: Value) -> Value:
        if name == "or":
            return self.collection(type_of(a), items_of(a) + items_of(b))
        self._require_plain_keys(a, b)
        if name == "and":
            self.require_one_kind_of_number(a, b)
        shared = [(when, self._is_among(item, b), item) for when, item in items_of(a)]
        kept = [(both(when, x if name == "and" else no(x)), item) for when, x, item in shared]
        return self.collection(type_of(a), kept)

    def require_one_kind_of_number(self, *values: Value) -> None:
        """Give up where a set could keep either of two equal items, such as `1` and `True`."""
        kinds = {
            cls for each in values for cls in types_within(each) if issubclass(cls, int | float)
        }
        self.give_up_if(len(kinds) > 1, "sets that mix kinds of number")

    def _on_numbers(self, name: str, a: Value, b: Value) -> Value:
        function = getattr(operator, f"__{name}__")
        if not isinstance(a, Numeric) and not isinstance(b, Numeric):
            return self.attempt(function, a, b)
        if name in _ON_ANY_NUMBERS:
            return function(a, b)
        if isinstance(b, Numeric):
            return self.each(self.cases(b, "an operand"), lambda n: self._on_numbers(name, a, n))
        is_too_wide = name == "lshift" and b > _WIDEST_SHIFT
        if name in _LEAST_RIGHT_OPERAND and b >= _LEAST_RIGHT_OPERAND[name] and not is_too_wide:
            return function(a, int(b))
        return self.natively(f"the operator `{name}`", function, a, b)

    def _by_methods(self, name: str, a: Value, b: Value) -> Value:
        """Ask the left operand and then the right one, as Python does."""
        if type(a) is not type(b) and isinstance(b, type(a)):
            self.give_up("an operator between a class and its subclass")

        def ask_the_right(result: Value) -> Value:
            if result is not NotImplemented:
                return result
            if type(a) is type(b) and name not in _REFLECTED:
                return neither(result)
            return self.split(self._ask(_REFLECTED.get(name, f"r{name}"), b, a), neither)

        def neither(result: Value) -> Value:
            if result is not NotImplemented:
                return result
            if name != "eq":
                self.fail(TypeError(f"the operands don't support the operator `{name}`"))
            # Merged records, and the exceptions of remembered calls, have lost their identity.
            has_no_identity = is_record(type(a)) or isinstance(a, BaseException)
            self.give_up_if(type(a) is type(b) and has_no_identity, "`==` by identity")
            return a is b

        return self.split(self._ask(name, a, b), ask_the_right)

    def _ask(self, name: str, value: Value, other: Value) -> Value:
        cls = type_of(value)
        method = class_attribute(cls, f"__{name}__")
        if isinstance(value, Stream | BuiltInMethod | partial) or value is UNKNOWN_TEXT:
            self.give_up(f"the operator `{name}` on an iterator, a method or unknown text")
        if name == "eq" and is_generated(method):
            self.give_up_if("__eq__" not in vars(cls), "an `__eq__` that attrs wrote for a base")
            return self._equal_fields(value, other) if type(other) is cls else NotImplemented
        if type(method) is FunctionType:
            return self.call(method, [value, other], {})
        # A built-in value can't know the other's class, unless that is built on a built-in one.
        takes_anything = name in ("mul", "rmul", "mod") or (cls is bytes and name == "add")
        knows_other = takes_anything or isinstance(other, tuple(BUILT_IN))
        is_default = method is MISSING or method is class_attribute(object, f"__{name}__")
        if is_default or (cls in BUILT_IN and not knows_other):
            return NotImplemented
        return self.give_up(f"the operator `{name}` on {described(value)}")

    def _equal_fields(self, a: Value, b: Value) -> Value:
        agree = True
        for field in attrs.fields(type(a)):
            self.give_up_if(field.eq_key is not None, "a field with its own key for `==`")
            if field.eq:
                parts = self.attribute(a, field.name), self.attribute(b, field.name)
                is_same = self.under(agree, self.same_item, *parts)
                agree = both(agree, is_same is not STOPPED and is_same)
        return agree

    def unary(self, name: str, value: Value) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.unary(name, case))
        if isinstance(value, Numeric):
            return {"neg": -value, "invert": ~value, "pos": value + 0}[name]
        if method := python_method(value, f"__{name}__"):
            return self.call(method, [value], {})
        return self.natively(f"the operator `{name}`", getattr(operator, name), value)

    def joined(self, parts: list[Case]) -> Value:
        """Join strings, each of which is there on some condition."""
        for when, part in parts:
            self.give_up_if(both(when, not self.is_text(part)), "joining what may not be text")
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

    # Membership and length

    def contains(self, container: Value, item: Value) -> Value:
        kind = kind_of(container)
        if kind in (tuple, list):
            return self._is_among(item, container)
        if type(container) is Choice:
            return self.each(container.cases, lambda case: self.contains(case, item))
        if kind in (set, frozenset, dict):
            self.require_hashable(item)
            self._require_plain_keys(container)
            if type(container) is Collection or self.expanded(item) is None:
                keys = [
                    (when, key[0] if kind is dict else key) for when, key in items_of(container)
                ]
                return self._is_among(item, Collection(tuple, keys))
            return self._look_up(item, lambda key: key in container)
        if kind is str and type(container) is Collection:
            return self.each(self.cases(item, "text"), lambda text: self._occurs(text, container))
        if kind is range and container.step == 1 and type(item) in NUMERIC:
            return both(item >= container.start, item < container.stop)
        if kind:
            return self.natively("`in`", operator.contains, container, item)
        if method := python_method(container, "__contains__"):
            return self.truth(self.call(method, [container, item], {}))
        if type(container) is Stream:
            if not container.is_iterator:  # a view of a dict, which may look the item up by hash
                self.require_hashable(item)
            return self.call(library.contains, [container, item], {})
        return self.give_up(f"`in` on {described(container)}")

    def _is_among(self, item: Value, container: Value) -> Value:
        found = []
        for when, other in items_of(container):
            is_same = self.under(when, self.same_item, other, item)
            found.append(both(when, is_same is not STOPPED and is_same))
        return any_of(found)

    def _occurs(self, text: Value, characters: Collection) -> Value:
        self.give_up_if(type(text) is not str or not text, "`in` with something that isn't text")
        if len(text) == 1:
            return self._is_among(text, characters)
        letters = self.certain(characters.items, "looking for text")
        starts = range(len(letters) - len(text) + 1)
        return any_of(all_of(map(self.equal, text, letters[start:])) for start in starts)

    def require_hashable(self, value: Value) -> None:
        """Give up unless `hash` would succeed and agree with `==`."""
        for when, case in alternatives(value):
            if type_of(case) is tuple:
                for each, item in items_of(case):
                    self.under(both(when, each), self.require_hashable, item)
            elif is_record(type(case)) and _is_hashed_by_fields(type(case)):
                self.under(when, self.require_hashable, _compared_parts(case))
            elif type_of(case) not in (bool, int, str, frozenset) and not _is_key(case):
                self.give_up_if(when, f"{described(case)} as a key")

    def _require_plain_keys(self, *containers: Value) -> None:
        """Give up on a real set or dict whose keys might be equal, and yet differ in hash."""
        for container in containers:
            if type(container) in (dict, *_SETS) and not all(map(_is_key, container)):
                self.give_up("a set or a dict whose keys have methods of their own")

    def _look_up(self, key: Value, work: Value) -> Value:
        """Use a real set or dict with each plain case of a key."""
        return self.each(self.cases(key, "a key"), lambda plain: self.attempt(work, plain))

    def length(self, value: Value) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, self.length)
        if type(value) is Collection:
            return length_of(value.items)
        if method := python_method(value, "__len__"):
            result = self.call(method, [value], {})
            self.give_up_if(type_of(result) is not int or result < 0, "an odd `__len__`")
            return result
        if type(value) in NUMERIC:
            self.fail(TypeError("a number has no len()"))
        if type_of(value) in BUILT_IN:
            return self.attempt(len, value)
        return self.give_up(f"`len` of {described(value)}")

    # Indexing

    def item(self, container: Value, key: Value) -> Value:
        """Return `container[key]`."""
        if type(container) is Choice:
            return self.each(container.cases, lambda case: self.item(case, key))
        if kind_of(container) is dict:
            return self.value_for(container, key, MISSING)
        if kind_of(container) in (tuple, list, str, range, bytes):
            return self.each(self.cases(key, "an index"), lambda at: self._at(container, at))
        if method := python_method(container, "__getitem__"):
            return self.call(method, [container, key], {})
        if type(container) is type and container in BUILT_IN and _is_key(key):
            return self.attempt(operator.getitem, container, key)  # an annotation, as `list[int]`
        return self.give_up(f"indexing {described(container)}")

    def _at(self, sequence: Value, index: Value) -> Value:
        self.give_up_if(not is_plain(index), "an index that isn't a number")
        kind = type_of(sequence)
        if type(index) is slice and (type(sequence) is Collection or kind is list):
            items = items_of(sequence)
            if any(when is not True for when, _ in items):
                ends = index.start, index.stop, index.step
                if not all(each is None or (type(each) is int and each >= 0) for each in ends):
                    return self.natively("a slice", operator.getitem, sequence, index)
                items = by_position(items, index.stop)
            return self.collection(kind, self.attempt(operator.getitem, items, index))
        if type(sequence) is not Collection:
            return self.attempt(operator.getitem, sequence, index)
        index = self.attempt(operator.index, index)
        items, distance = (sequence.items, index) if index >= 0 else (sequence.items[::-1], ~index)
        is_there, item = [*by_position(items, distance + 1)[distance:], (False, None)][0]
        self.raise_if(no(is_there), IndexError(f"{kind.__name__} index out of range"))
        return item

    def value_for(self, mapping: Value, key: Value, default: Value) -> Value:
        """Return a dict's value for a key. Where it is missing, return the default or raise."""
        self.require_hashable(key)
        self._require_plain_keys(mapping)
        if type(mapping) is dict and self.expanded(key) is not None:
            work = mapping.__getitem__ if default is MISSING else lambda x: mapping.get(x, default)
            return self._look_up(key, work)
        cases = []
        for when, (other, value) in items_of(mapping):
            is_same = self.under(when, self.same_item, other, key)
            cases.append((both(when, is_same is not STOPPED and is_same), value))
        is_missing = no(any_of(when for when, _ in cases))
        if default is not MISSING:
            return merge([*cases, (is_missing, default)])
        self.raise_if(is_missing, KeyError(key))
        return merge(cases)

    def set_item(self, target: Value, key: Value, value: Value) -> None:
        """Do `target[key] = value`."""
        if type(target) is Choice:
            self.each(target.cases, lambda case: self.set_item(case, key, value))
        elif type(target) is Collection and target.kind is dict:
            self.insert(target, key, value)
        elif type(target) is Collection and target.kind is list:
            self.each(self.cases(key, "an index"), lambda at: self._set_at(target, at, value))
        else:
            self.give_up("a change to an object that the function didn't make")

    def _set_at(self, target: Collection, index: Value, value: Value) -> None:
        self.give_up_if(type(index) is not int, "setting a slice")
        old = self.attempt(operator.getitem, self.certain(target.items, "setting an item"), index)
        target.items[index] = True, either(self.changing(target), value, old)
