"""The kinds of value, their truth, and reading and setting their attributes."""

from collections import defaultdict, namedtuple
from collections.abc import Iterator
from enum import Enum, EnumType
from functools import partial
from itertools import count
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import attrs

from tictacspec_proofs.interpreter import advice, allowed
from tictacspec_proofs.interpreter.admission import CACHED
from tictacspec_proofs.interpreter.classes import METACLASSES, has_own_method, is_built_in, may_have
from tictacspec_proofs.interpreter.generated import owner_of
from tictacspec_proofs.interpreter.paths import Paths, UnknownText
from tictacspec_proofs.symbolic.terms import NUMERIC, Symbolic, Value, any_of, no, truth
from tictacspec_proofs.symbolic.values import (
    AnyInteger,
    Case,
    Choice,
    Collection,
    alternatives,
    either,
    is_record,
    merge,
    type_of,
)

MISSING: Any = object()  # stands for a variable or an attribute that has no value

SETS = (set, frozenset)
COLLECTIONS: frozenset[type] = frozenset({tuple, list, str, set, frozenset, dict, range, bytes})
BUILT_IN: frozenset[type] = frozenset(allowed.TYPES)

_FIELD_OF_A_TUPLE = type(vars(namedtuple("Example", "field"))["field"])
_READ_ALIKE: dict[type, type] = {defaultdict: dict, bytearray: bytes}
_LONGEST = 2**20  # Python may set aside room for as many items as a `__len__` gives


class Stream(Symbolic):
    """A stream is an iterator, or a view of a dict. Its items are worked out only when needed."""

    serials = count()

    def __init__(self, items: Iterator[Case], is_iterator: bool = True) -> None:
        self.serial = next(self.serials)
        self.items: Iterator[Case] | None = items  # None once it has been used
        self.is_iterator = is_iterator


class Wrapper(Symbolic):
    """This is a `Counter`, a `defaultdict` or a `deque` that the code has made.

    It keeps its items in a dict or a list, which only the listed uses of it reach.
    """

    def __init__(self, kind: type, inner: Collection, factory: Value = None) -> None:
        self.kind, self.inner, self.factory = kind, inner, factory


def unwrapped(value: Value) -> Value:
    return value.inner if type(value) is Wrapper else value


class Method(Symbolic):
    """This is a method together with its owner. That of a built-in type is given by its name."""

    def __init__(self, receiver: Value, function: Value) -> None:
        self.receiver, self.function = receiver, function


def class_attribute(cls: type, name: str, after: type | None = None) -> Value:
    """Look a name up in a class and its bases without running any code."""
    for base in cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return MISSING


def python_method(value: Value, name: str) -> Value:
    """Return the method of this name if the value's class defines it in Python, or else None."""
    if isinstance(value, Symbolic | type):
        return None
    method = class_attribute(type(value), name)
    if type(method) is not FunctionType:
        return None
    is_text = name in ("__str__", "__repr__") and isinstance(value, Enum | tuple)
    return None if is_text and not has_own_method(type(value), name) else method


def attributes_of(instance: Value) -> dict[str, Value]:
    """Return all that the classes of a user have put in an object."""
    classes = [cls for cls in type(instance).__mro__ if not is_built_in(cls)]
    members = [each for cls in classes for each in vars(cls).values()]
    slots = [each.__name__ for each in members if type(each) is MemberDescriptorType]
    held = {name: getattr(instance, name, MISSING) for name in slots}
    return held | getattr(instance, "__dict__", {})


def base_type(value: Value) -> type:
    """Return a value's type, or the one whose items and comparisons it shares."""
    kind = type_of(value)
    return tuple if isinstance(value, tuple) else _READ_ALIKE.get(kind, kind)


def kind_of(value: Value) -> type | None:
    """Return the built-in type of collection that all cases of a value have, if there is one."""
    if type(value) is not Choice:
        return kind if (kind := base_type(value)) in COLLECTIONS else None
    kinds = {base_type(case) for _, case in value.cases}
    return kinds.pop() if len(kinds) == 1 and kinds <= COLLECTIONS else None


def described(value: Value) -> str:
    """Say what kind of thing a value is, for a message."""
    if type(value) is UnknownText:
        return "text whose characters aren't known"
    if type(value) is AnyInteger:
        return "an integer of any size"
    if type(value) is Wrapper:
        return f"a `{value.kind.__name__}`"
    if type(value) is Stream:
        return "an iterator" if value.is_iterator else "a view of a dict"
    if isinstance(value, Symbolic) and type_of(value) not in BUILT_IN:
        return "a function"
    return f"an object of class `{type_of(value).__name__}`"


class Objects(Paths):
    """This layer reads and changes objects."""

    oldest_stream = 0  # the serial of the oldest one that may be used here

    def truth(self, value: Value) -> Value:
        """Return what `bool` would."""
        if type(value) in NUMERIC or value is None:
            return truth(value)
        if type(value) is Choice:
            return self.each(value.cases, self.truth)
        if type(value) in (Collection, Wrapper):
            return any_of(when for when, _ in unwrapped(value).items)
        if type(value) in BUILT_IN or isinstance(value, tuple | Enum | type | FunctionType):
            return bool(value)
        if isinstance(value, Symbolic) or self.gate.objection_to_class(type(value)):
            self.give_up(
                f"the truth of {described(value)}", "Test it with `any`, `all` or `is None`"
            )
        if python_method(value, "__bool__"):
            result = self._asked(value, "__bool__")
            for when, case in alternatives(result):
                is_odd = type_of(case) is not bool and when
                self.give_up_if(is_odd, "a `__bool__` that returns no bool", advice.MEND)
            return self.truth(result)
        return truth(self.own_length(value)) if python_method(value, "__len__") else True

    def own_length(self, value: Value) -> Value:
        """Call the `__len__` of a user's class."""

        def checked(length: Value) -> Value:
            is_odd = type(length) not in NUMERIC or any_of([length < 0, length > _LONGEST])
            self.give_up_if(is_odd, "a `__len__` that returns no small count", advice.MEND)
            return length + 0

        return self.split(self._asked(value, "__len__"), checked)

    def _asked(self, value: Value, name: str) -> Value:
        """Call a method that Python may call once, twice or not at all.

        So it may change nothing, nor use up an iterator, unless it has made that itself.
        """
        outer, self.oldest_stream = self.oldest_stream, next(Stream.serials)
        try:
            with self.without_effects(f"a `{name}`"):
                return self.call(python_method(value, name), [value], {})
        finally:
            self.oldest_stream = outer

    # Attributes

    def attribute(self, value: Value, name: str) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.attribute(case, name))
        if type_of(value) in BUILT_IN:
            return self._of_built_in(value, type_of(value), name)
        if type(value) is Wrapper:
            return self._of_built_in(value, value.kind, name)
        if type(value) is ModuleType:
            if name in vars(value) and not name.startswith("__"):
                return self.admit(vars(value)[name])
            way_round = f"Write `from {value.__name__} import {name}` at the top of the file"
            self.give_up(f"`{value.__name__}.{name}`, which isn't loaded", way_round)
        if type(value) is super:
            cls, instance = value.__thisclass__, value.__self__  # type: ignore[attr-defined]
            return self._bound(class_attribute(type(instance), name, after=cls), instance, name)
        if type(value) in METACLASSES:
            return self._of_class(value, name)
        if type(value) is attrs.Attribute and name == "name":  # a validator may put it in an error
            return self.admit(value.name)
        if isinstance(value, Symbolic) or self.gate.objection_to_class(type(value)):
            self.give_up(f"the attribute `{name}` of {described(value)}", advice.LISTED)
        if isinstance(value, Enum) and name in ("name", "value"):
            return getattr(value, name)
        if isinstance(value, tuple) and owner_of(type(value), name) is tuple:
            return self._of_built_in(value, tuple, name)
        return self._of_instance(value, name)

    def _of_built_in(self, value: Value, kind: type, name: str) -> Value:
        if name in allowed.METHODS.get(int if kind is bool else kind, ()):
            return Method(value, name)
        if not hasattr(kind, name):
            self.fail(AttributeError(f"{kind.__name__!r} object has no attribute {name!r}"))
        return self.give_up(f"`{kind.__name__}.{name}`", advice.LISTED)

    def _of_class(self, cls: Any, name: str) -> Value:
        if name.startswith("__") and name != "__init__":
            self.give_up(f"`{cls.__name__}.{name}`", advice.LISTED)
        if is_built_in(cls) and hasattr(cls, name):
            return getattr(cls, name)  # as in `str.lower`; the list is asked when it is called
        if objection := self.gate.objection_to_class(cls):
            self.give_up(*objection)
        if type(cls) is EnumType and name in cls.__members__:
            return self.admit(getattr(cls, name))
        found = class_attribute(cls, name)
        if type(found) is classmethod:
            return Method(cls, self._inside(found))
        return found if type(found) is FunctionType else self._bound(found, MISSING, name)

    def _of_instance(self, value: Value, name: str) -> Value:
        cls = type(value)
        found = class_attribute(cls, name)
        if type(found) is property:
            return self.call(self.admit(found.fget), [value], {})
        if type(found) is _FIELD_OF_A_TUPLE:
            return self.attempt(found.__get__, value)
        stored = self.stored(value, name)
        if stored is MISSING and found is not MISSING and type(found) is not MemberDescriptorType:
            return self._bound(found, value, name)
        if stored is MISSING:
            self.fail(AttributeError(f"{cls.__name__!r} object has no attribute {name!r}"))
        if is_record(cls):  # its fields were admitted with it
            return stored
        if self.is_made(value):
            return self.present(stored, f"the attribute `{name}`")
        return self.admit(stored)

    def stored(self, value: Value, name: str) -> Value:
        """Return what an object itself holds under a name. Give up if its class would step in."""
        found = class_attribute(type(value), name)
        if type(found) is MemberDescriptorType:
            try:
                return found.__get__(value)
            except AttributeError:
                return MISSING
        if may_have(found, "__set__", "__delete__"):
            self.give_up(f"`{name}`, which is a descriptor", advice.PLAIN_MEMBER)
        return vars(value).get(name, MISSING) if type(value).__dictoffset__ else MISSING

    def _inside(self, method: Any) -> Value:
        is_odd = type(self.admit(method.__func__)) not in (FunctionType, CACHED)
        self.give_up_if(is_odd, "a `classmethod` that holds no function", "Write it with `def`")
        return method.__func__

    def _bound(self, found: Value, instance: Value, name: str) -> Value:
        """Return what a class's attribute gives when it is read through an instance."""
        if type(found) is staticmethod:
            return self.admit(found.__func__)
        if instance is not MISSING:
            is_base_init = name == "__init__" and found is not MISSING
            if type(found) is FunctionType or is_base_init:
                return Method(instance, found)
            if type(found) is classmethod:
                return Method(type(instance), self._inside(found))
        if found is MISSING:
            self.give_up(f"the attribute `{name}`, which is missing", advice.MEND)
        if may_have(found, "__get__") and type(found) is not MethodType:
            self.give_up(f"`{name}`, which is a descriptor", advice.PLAIN_MEMBER)
        return self.admit(found)

    def present(self, value: Value, what: str) -> Value:
        """Give up on the paths where a value is `MISSING`, and return it for the others."""
        cases = [(when, case) for when, case in alternatives(value) if case is not MISSING]
        if len(cases) == len(alternatives(value)):
            return value
        way_round = "Set it on every path. If it is set in a loop over a set, sort that set"
        is_missing = no(any_of(when for when, _ in cases))
        self.give_up_if(is_missing, f"{what}, whose value isn't known here", way_round)
        return merge(cases)

    def set_attribute(self, target: Value, name: str, value: Value) -> None:
        if type(target) is Choice:
            self.each(target.cases, partial(self._set_on_case, name, value))
        else:
            self._set_on_case(name, value, target)

    def _set_on_case(self, name: str, value: Value, target: Value) -> None:
        self.give_up_if(name.startswith("__"), f"setting `{name}`", "Use an ordinary name")
        when = self.changing(target)
        if type(target) is Collection or python_method(target, "__setattr__"):
            what = f"setting `{name}` on {described(target)}, which refuses or checks changes"
            self.give_up(what, "Make a new object")
        self.attempt(setattr, target, name, either(when, value, self.stored(target, name)))
