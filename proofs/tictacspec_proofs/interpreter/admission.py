"""Deciding whether a value keeps to the list in `allowed.py`, wherever it was made."""

import math
from collections import defaultdict
from enum import Enum, EnumType
from functools import cache, partial
from types import (
    BuiltinFunctionType,
    EllipsisType,
    FunctionType,
    GenericAlias,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    NotImplementedType,
    UnionType,
)
from typing import Any

from tictacspec_proofs.interpreter import advice, allowed
from tictacspec_proofs.interpreter.classes import (
    METACLASSES,
    Objection,
    has_own_method,
    is_exactly,
    is_special,
    objection_to_class,
)
from tictacspec_proofs.interpreter.generated import compared_fields, is_generated, owner_of
from tictacspec_proofs.symbolic.terms import Symbolic, Value
from tictacspec_proofs.symbolic.values import field_names, is_record

CACHED: type = type(cache(len))

_ATOMS = frozenset({type(None), bool, int, float, str, bytes, range})
# These hold nothing that can be read. What may be done with each is decided where it is used.
_OPAQUE = {FunctionType, BuiltinFunctionType, MethodDescriptorType, CACHED, ModuleType}
_OPAQUE |= {*METACLASSES, GenericAlias, EllipsisType, NotImplementedType}


class Gate:
    """A gate checks each value that comes from outside the code being followed."""

    def __init__(self) -> None:
        # These are by id, and keep each value so that its id isn't used again.
        self._checked: dict[int, tuple[Value, Objection | None]] = {}
        self._keys: dict[int, tuple[Value, bool]] = {}
        self._classes: dict[type, Objection | None] = {}

    def objection(self, value: Value) -> Objection | None:
        """Check a value and all its items. An object's attributes are checked as they are read."""
        if id(value) not in self._checked:
            # If the value holds itself, the check below meets this objection and stops.
            self._checked[id(value)] = value, Objection("a value that holds itself", advice.LISTED)
            self._checked[id(value)] = value, self._objection_to_value(value)
        return self._checked[id(value)][1]

    def objection_to_class(self, cls: type) -> Objection | None:
        if cls not in self._classes:
            self._classes[cls] = objection_to_class(cls)
        return self._classes[cls]

    def is_key(self, value: Value) -> bool:
        """Return whether Python hashes and compares this real value without a user's code."""
        if type(value) in _ATOMS:
            return True
        if id(value) not in self._keys:
            self._keys[id(value)] = value, self._is_key(value)
        return self._keys[id(value)][1]

    def _is_key(self, value: Value) -> bool:
        if isinstance(value, tuple | frozenset):
            return all(map(self.is_key, value))
        if (parts := hashed_parts(value)) is not None:
            return all(map(self.is_key, parts))
        return type(value) is type or isinstance(value, Enum)

    def _objection_to_value(self, value: Value) -> Objection | None:
        kind = type(value)
        if not is_exactly(kind, *METACLASSES):
            return objection_to_class(kind)
        if any(value is each for each in allowed.ABSTRACT_TYPES):
            return None
        if kind is float and math.isnan(value):  # `in` finds a NaN only by its identity
            return Objection("a NaN", "Use None")
        if kind is EnumType:
            return self.objection_to_class(value)
        if kind in _ATOMS or kind is bytearray or kind in _OPAQUE:
            return None
        if kind is object or issubclass(kind, Symbolic):  # the interpreter uses these itself
            return Objection(f"an object of class `{kind.__name__}`", "Use None, or an enum")
        if kind in (tuple, list):
            return self._objection_to_any(value)
        if kind in (set, frozenset, dict, defaultdict):
            if found := self._objection_to_any(
                [*value, *(value.values() if isinstance(value, dict) else ())]
            ):
                return found
            if not all(map(self.is_key, value)) or _has_a_changed_key(value):
                return Objection(f"a {kind.__name__} whose keys are objects", advice.PLAIN_KEYS)
            return None
        if kind is UnionType:
            return self._objection_to_any(value.__args__)
        if kind is slice:
            return self._objection_to_any([value.start, value.stop, value.step])
        if kind is MethodType:
            return self._objection_to_any([value.__func__, value.__self__])
        if kind is partial:
            return self._objection_to_any([value.func, value.args, value.keywords])
        return self.objection_to_class(kind) or self._objection_to_object(value)

    def _objection_to_object(self, value: Value) -> Objection | None:
        kind = type(value)
        attributes = getattr(value, "__dict__", {})
        if type(attributes) is not dict or not all(map(_is_allowed_attribute, attributes.items())):
            what = f"a `{kind.__name__}` that holds a special name or a bare `object`"
            return Objection(what, "Remove that")
        if isinstance(value, Enum):
            is_member = any(value is each for each in type(value).__members__.values())
            what = f"a `{kind.__name__}` that is none of its members"
            return self.objection(value.value) if is_member else Objection(what, advice.MEND)
        if not isinstance(value, tuple) and not is_record(kind):
            return None
        # Where branches join, these are merged field by field, and other attributes would be lost.
        names = () if isinstance(value, tuple) else field_names(kind)
        if attributes.keys() - names:
            what = f"a `{kind.__name__}` that has an attribute besides its fields"
            return Objection(what, "Make that attribute a field or a plain property")
        return self._objection_to_any(
            value if isinstance(value, tuple) else map(value.__getattribute__, names)
        )

    def _objection_to_any(self, values: Any) -> Objection | None:
        return next(filter(None, (self.objection(x) for x in values if type(x) is not int)), None)


def _has_a_changed_key(table: Any) -> bool:
    """Return whether a key of a set or a dict has another hash now than when it was put in."""
    with_old_hashes = set(dict(table) if isinstance(table, dict) else table)
    with_new_hashes = set(iter(table))
    return len(with_new_hashes) != len(table) or with_new_hashes != with_old_hashes


def _is_allowed_attribute(attribute: tuple[Value, Value]) -> bool:
    name, value = attribute
    if type(name) is not str or type(value) is object:
        return False
    return not is_special(name) or name == "__objclass__"  # every member of an enum has that


def hashed_parts(value: Value) -> tuple[Value, ...] | None:
    """Return the fields of a record whose `==` and `hash` are both generated from just those."""
    cls = type(value)
    if not is_record(cls) or not is_generated(cls, "__eq__") or not is_generated(cls, "__hash__"):
        return None
    owner = owner_of(cls, "__eq__")
    if owner is not owner_of(cls, "__hash__"):
        return None
    return tuple([getattr(value, name) for name in compared_fields(owner)])


def is_plain(value: Value) -> bool:
    """Return whether Python's operations on this data call no user's code, and never vary."""
    kind = type(value)
    if kind in _ATOMS:
        return True
    if kind in (tuple, list):
        return all(map(is_plain, value))
    if kind in (set, frozenset):
        return has_fixed_order(value) and all(map(is_plain, value))
    if kind is dict:
        return all(map(is_plain, value.items()))
    if kind is slice:
        return is_plain((value.start, value.stop, value.step))
    if isinstance(value, Enum):
        return not _has_own_methods(kind, "enum") and is_plain(value.value)
    if isinstance(value, tuple):
        return not _has_own_methods(kind, "named tuple") and all(map(is_plain, value))
    return False


def _has_own_methods(cls: type, kind: str) -> bool:
    words = [word for word in allowed.SPECIAL_METHODS[kind] if word != "init"]
    return any(has_own_method(cls, f"__{word}__") for word in words)


def has_fixed_order(members: Any) -> bool:
    """Return whether a set of these has the same order in every run. A set of strings doesn't."""
    return all(
        type(each) in (int, bool) or (isinstance(each, tuple | frozenset) and has_fixed_order(each))
        for each in members
    )
