"""Deciding whether a value or a class is on the list, wherever it was made."""

import inspect
import math
import sys
from abc import ABC, ABCMeta
from collections import defaultdict
from enum import Enum, EnumType, ReprEnum
from functools import cache, partial
from types import (
    BuiltinFunctionType,
    EllipsisType,
    FunctionType,
    GenericAlias,
    GetSetDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    NotImplementedType,
    UnionType,
)
from typing import Any, Generic, NamedTuple

from tictacspec_proofs.interpreter import advice, allowed
from tictacspec_proofs.interpreter.generated import (
    compared_fields,
    is_generated,
    is_named_tuple,
    module_of,
    owner_of,
)
from tictacspec_proofs.symbolic.terms import Symbolic, Value
from tictacspec_proofs.symbolic.values import field_names, is_record

CACHED: type = type(cache(len))
METACLASSES = (type, ABCMeta, EnumType)

_ATOMS = frozenset({type(None), bool, int, float, str, bytes, range})
# These hold nothing that can be read. What may be done with each is decided where it is used.
_OPAQUE = {FunctionType, BuiltinFunctionType, MethodDescriptorType, CACHED, ModuleType}
_OPAQUE |= {*METACLASSES, GenericAlias, UnionType, EllipsisType, NotImplementedType}
_BASES = {object, ABC, Generic, BaseException, *allowed.ERRORS, ReprEnum, *allowed.ENUMS}
_GIVEN_TO_AN_ENUM = ("__new__", "__repr__", "__str__", "__format__", "__reduce_ex__")
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8  # flags; a `class` statement sets only the first


class Objection(NamedTuple):
    """An objection says what isn't on the list, and how to do without it."""

    what: str
    advice: str


def is_built_in(cls: type) -> bool:
    """Return whether this is one of Python's own classes, and not one that only says so."""
    return cls.__module__ in ("builtins", "itertools") and bool(cls.__flags__ & _IMMUTABLE_TYPE)


def is_standard(module: str) -> bool:
    """Return whether a module is part of Python's standard library."""
    return module.partition(".")[0] in sys.stdlib_module_names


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
            self._checked[id(value)] = value, Objection("a list that holds itself", advice.LISTED)
            self._checked[id(value)] = value, self._objection_to_value(value)
        return self._checked[id(value)][1]

    def objection_to_class(self, cls: type) -> Objection | None:
        if cls not in self._classes:
            self._classes[cls] = _objection_to_class(cls)
        return self._classes[cls]

    def is_key(self, value: Value) -> bool:
        """Return whether Python hashes and compares this known value without a user's code."""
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
        if kind is float and math.isnan(value):  # a list finds it by identity, which is lost
            return Objection("a NaN", "Use None")
        if kind in _ATOMS or kind is bytearray or kind in _OPAQUE or issubclass(kind, Symbolic):
            return None
        if kind in (tuple, list):
            return self._objection_to_any(value)
        if kind in (set, frozenset, dict, defaultdict):
            if found := self._objection_to_any(
                [*value, *(value.values() if isinstance(value, dict) else ())]
            ):
                return found
            if not all(self.is_key(key) and key in value for key in value):
                return Objection(f"a {kind.__name__} whose keys are objects", advice.PLAIN_KEYS)
            return None
        if kind is slice:
            return self._objection_to_any([value.start, value.stop, value.step])
        if kind is MethodType:
            return self._objection_to_any([value.__func__, value.__self__])
        if kind is partial:
            return self._objection_to_any([value.func, *value.args, *value.keywords.values()])
        return self.objection_to_class(kind) or self._objection_to_object(value)

    def _objection_to_object(self, value: Value) -> Objection | None:
        kind = type(value)
        if isinstance(value, Enum):
            return self.objection(value._value_)
        if any(_is_special(name) for name in getattr(value, "__dict__", ())):
            return Objection(f"a `{kind.__name__}` with a special name set on it", "Remove that")
        if not isinstance(value, tuple) and not is_record(kind):
            return None
        # Two of these are merged part by part, so they must be nothing but their parts.
        names = () if isinstance(value, tuple) else field_names(kind)
        if kind.__dictoffset__ and vars(value).keys() - names:
            what = f"a `{kind.__name__}` that has an attribute besides its fields"
            return Objection(what, "Make that attribute a field or a plain property")
        return self._objection_to_any(
            value if isinstance(value, tuple) else map(value.__getattribute__, names)
        )

    def _objection_to_any(self, values: Any) -> Objection | None:
        return next(filter(None, (self.objection(x) for x in values if type(x) is not int)), None)


def _objection_to_class(cls: type) -> Objection | None:
    name = cls.__name__
    if type(cls) not in METACLASSES:
        return Objection(f"`{name}`, which has a metaclass", "Use a class that has none")
    kind, bases = "class", _BASES
    if issubclass(cls, Enum):
        kind, bases = "enum", {*_BASES, int, str}
    elif is_named_tuple(cls):
        kind, bases = "named tuple", {*_BASES, tuple}
    for base in cls.__mro__:
        if base in bases:
            continue
        is_written_in_python = base.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        if not is_written_in_python or is_standard(base.__module__):
            full_name = f"{base.__module__}.{base.__name__}".removeprefix("builtins.")
            what = f"`{full_name}`" if base is cls else f"`{name}`, which is built on `{full_name}`"
            return Objection(
                f"an object of class {what}", "Use whole numbers, lists, sets or dicts"
            )
        for member in vars(base):
            if not _may_define(base, kind, member):
                return Objection(f"the {kind} `{name}`, which has `{member}`", advice.NAMED_METHOD)
        if kind == "class" and is_record(cls):
            for field in field_names(cls):
                if isinstance(vars(base).get(field), property):
                    return Objection(f"`{name}.{field}`, a field and a property", "Rename one")
    return None


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _may_define(cls: type, kind: str, name: str) -> bool:
    """Return whether a user's class may have the member that it has under this name."""
    member = vars(cls)[name]
    if kind == "enum":
        origin = getattr(member, "__func__", member)
        is_pythons = module_of(origin) == "enum" or _is_copied_from_a_base(cls, name)
        if is_pythons and name in _GIVEN_TO_AN_ENUM:
            return True
        if name in ("_missing_", "name", "value"):
            return False
    if kind == "named tuple" and name in ("_make", "_replace"):
        return _is_written_by_namedtuple(cls, name)
    if not _is_special(name):
        return True
    word = name[2:-2]
    if word in allowed.UNUSED_NAMES:
        return word != "dict" or type(member) is GetSetDescriptorType
    if word in allowed.SPECIAL_METHODS[kind]:
        return type(member) is FunctionType or (word == "hash" and member is None)
    if word == "ne":
        return _name_in_attrs(member) == "__ne__"
    if word == "setattr":  # only as attrs or `dataclass` writes it
        if name_in_attrs := _name_in_attrs(member):
            return name_in_attrs in ("__setattr__", "_frozen_setattrs")
        return is_generated(cls, name)
    return word == "new" and kind == "named tuple"


def _name_in_attrs(member: Value) -> str | None:
    """Return the name that attrs defines a method under, or None if attrs doesn't define it."""
    return member.__code__.co_name if module_of(member) == "attr._make" else None


def _is_written_by_namedtuple(cls: Any, name: str) -> bool:
    """Return whether `_make` or `_replace` was written for this class's own fields."""
    function = getattr(vars(cls)[name], "__func__", vars(cls)[name])
    if module_of(function) != "collections" or function.__name__ != name:
        return False
    uses = inspect.getclosurevars(function).nonlocals
    if name == "_make":
        return type(vars(cls)[name]) is classmethod and uses.get("num_fields") == len(cls._fields)
    return vars(cls)[name] is function and uses.get("field_names") == cls._fields


def _is_copied_from_a_base(cls: type, name: str) -> bool:
    """Return whether an enum has been given a method of `int` or `str`, as Python gives it some."""
    bases = [base for base in (int, str) if issubclass(cls, base)]
    return any(vars(cls)[name] is vars(base).get(name, cls) for base in bases)


def hashed_parts(value: Value) -> tuple[Value, ...] | None:
    """Return the fields of a record whose `==` and `hash` are both generated from just those."""
    cls = type(value)
    if not is_record(cls) or not is_generated(cls, "__eq__") or not is_generated(cls, "__hash__"):
        return None
    owner = owner_of(cls, "__eq__")
    names = compared_fields(owner) if owner is owner_of(cls, "__hash__") else None
    return None if names is None else tuple([getattr(value, name) for name in names])


def is_plain(value: Value) -> bool:
    """Return whether this is data on which Python's own operations run no code but Python's."""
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
    methods = (getattr(cls, f"__{x}__", None) for x in allowed.SPECIAL_METHODS[kind] if x != "init")
    return any(module_of(method) not in ("", "enum", "collections") for method in methods)


def has_fixed_order(members: Any) -> bool:
    """Return whether a set of these is in one order in every run, as a set of strings isn't."""
    return all(
        type(each) in (int, bool) or (isinstance(each, tuple | frozenset) and has_fixed_order(each))
        for each in members
    )
