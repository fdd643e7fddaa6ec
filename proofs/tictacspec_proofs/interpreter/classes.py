"""Deciding whether a class keeps to the list in `allowed.py`."""

import enum
import sys
from enum import Enum, EnumType, ReprEnum
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any, NamedTuple

from tictacspec_proofs.interpreter import advice, allowed
from tictacspec_proofs.interpreter.generated import is_generated, owner_of
from tictacspec_proofs.symbolic.terms import Value
from tictacspec_proofs.symbolic.values import field_names, is_record

METACLASSES = (type, EnumType)

# The classes of Python's own that each kind of user's class may be built on.
_BASES: dict[str, set[Any]] = {
    "class": {object},
    "named tuple": {object, tuple},
    "exception": {object, BaseException, *allowed.ERRORS},
    "enum": {object, int, str, ReprEnum, *allowed.ENUMS},
}
_DIRECT_BASES_OF_AN_ENUM = [*((base,) for base in allowed.ENUMS), (int, Enum), (str, Enum)]
_TABLES_OF_AN_ENUM = ("_member_names_", "_member_map_", "_value2member_map_")
_NAMED_TUPLE_MEMBERS = ("__new__", "_fields", "_make", "_replace")  # each relies on the others
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8  # flags; a `class` statement sets only the first


class Objection(NamedTuple):
    """An objection says what isn't on the list, and how to do without it."""

    what: str
    advice: str


def is_exactly(value: Value, *kinds: type) -> bool:
    """Return whether a value's type is one of these, without the `==` of a metaclass."""
    return any(type(value) is kind for kind in kinds)


def is_built_in(cls: type) -> bool:
    """Return whether this is one of Python's own classes, and not one that only says so."""
    return cls.__module__ in ("builtins", "itertools") and bool(cls.__flags__ & _IMMUTABLE_TYPE)


def is_standard(module: str) -> bool:
    """Return whether a module is part of Python's standard library."""
    return module.partition(".")[0] in sys.stdlib_module_names


def objection_to_class(cls: type) -> Objection | None:
    """Check a class and each of its bases."""
    name = type.__getattribute__(cls, "__name__")
    if not is_exactly(cls, *METACLASSES) or type(name) is not str:
        return Objection(f"`{name}`, which has a metaclass", "Use a class that has none")
    kind = _kind_of_class(cls)
    for base in cls.__mro__:
        if base in _BASES[kind]:
            continue
        is_written_in_python = base.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        if not is_written_in_python or is_standard(base.__module__):
            full_name = f"{base.__module__}.{base.__name__}".removeprefix("builtins.")
            what = f"`{full_name}`" if base is cls else f"`{name}`, which is built on `{full_name}`"
            return Objection(
                f"an object of class {what}", "Use whole numbers, lists, sets or dicts"
            )
        if {"__dataclass_fields__", "__attrs_attrs__"} <= vars(base).keys():
            return Objection(f"`{name}`, both a dataclass and an attrs class", "Choose one")
        if len(base.__bases__) > 1 and kind != "enum":
            return Objection(f"`{base.__name__}`, which has several bases", "Give it one at most")
        for member in vars(base):
            if type(member) is not str or not _may_define(base, kind, member):
                return Objection(f"the {kind} `{name}`, which has `{member}`", advice.NAMED_METHOD)
        if kind == "class" and is_record(cls):
            for field in field_names(cls):
                found = vars(base).get(field)
                is_slot = type(found) is MemberDescriptorType
                if may_have(found, "__get__", "__set__", "__delete__") and not is_slot:
                    return Objection(f"`{name}.{field}`, a field and a property", "Rename one")
    if kind == "enum" and not _is_plain_enum(cls):
        way_round = "Build it straight on `Enum`, with numbers, text or tuples as its values"
        return Objection(f"the enum `{name}`", way_round)
    return None


def may_have(value: Value, *methods: str) -> bool:
    """Return whether a value has one of these special methods, or has an unknown metaclass."""
    if not is_exactly(type(value), *METACLASSES):
        return True
    return any(owner_of(type(value), method) for method in methods)


def _is_plain_enum(cls: Any) -> bool:
    """Return whether Python finds, hashes and prints an enum's members without a user's code."""
    if cls.__bases__ not in _DIRECT_BASES_OF_AN_ENUM:
        return False
    names, by_name, by_value = (vars(cls)[table] for table in _TABLES_OF_AN_ENUM)
    if type(names) is not list or type(by_name) is not dict or type(by_value) is not dict:
        return False
    members = [*by_name.values(), *by_value.values()]
    if not _is_constant((*names, *by_name, *by_value)):
        return False
    if not all(_is_plain_member(member, cls) for member in members):
        return False
    if len(set(members)) != len(names):  # two different members are equal
        return False
    if not all(is_exactly(vars(cls).get(name), cls, enum.property) for name in by_name):
        return False
    if "_value_repr_" not in vars(cls):
        return False
    return any(vars(cls)["_value_repr_"] is each for each in (None, int.__repr__, str.__repr__))


def _is_plain_member(member: Any, cls: Any) -> bool:
    """Return whether this is a member of the enum, with text as its name and a constant value."""
    if type(member) is not cls or type(member._name_) is not str:
        return False
    value = member._value_
    # A member that is itself a number or text must be the same one as its value.
    return _is_constant(value) and (not issubclass(cls, int | str) or member == value)


def _is_constant(value: Value) -> bool:
    if is_exactly(value, tuple, frozenset):
        return all(map(_is_constant, value))
    return value is None or is_exactly(value, bool, int, float, str, bytes)


def _kind_of_class(cls: type) -> str:
    if issubclass(cls, Enum):
        return "enum"
    if issubclass(cls, BaseException):
        return "exception"
    if issubclass(cls, tuple) and is_generated(cls, "__new__"):
        return "named tuple"
    return "class"


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _may_define(cls: type, kind: str, name: str) -> bool:
    """Return whether a user's class may have the member that it has under this name."""
    member = vars(cls)[name]
    if type(member) is MemberDescriptorType and member.__name__ != name:  # a slot with two names
        return False
    if kind == "enum" and _is_from_a_base_of_enum(cls, name):
        return True
    if kind == "enum" and name in ("_missing_", "name", "value", "_name_", "_value_"):
        return False
    if kind == "named tuple" and name in _NAMED_TUPLE_MEMBERS:
        return all(each in vars(cls) and is_generated(cls, each) for each in _NAMED_TUPLE_MEMBERS)
    if not is_special(name):
        return True
    bare_name = name[2:-2]
    if bare_name == "dict":  # it must be the one that Python gives a class
        return type(member) is GetSetDescriptorType and member.__name__ == name
    if bare_name in allowed.NEVER_CALLED:
        return True
    if bare_name in allowed.SPECIAL_METHODS[kind]:
        return type(member) is FunctionType or (bare_name == "hash" and member is None)
    if kind == "class" and bare_name == "setattr":  # the interpreter gives up wherever it would run
        return type(member) is FunctionType
    # attrs writes a `__ne__`, which does no more than negate `__eq__`.
    return kind == "class" and bare_name == "ne" and is_generated(cls, name)


def _is_from_a_base_of_enum(cls: type, name: str) -> bool:
    """Return whether Python copied this method into the enum from one of its own classes."""
    bases = [base for base in cls.__mro__ if base in _BASES["enum"] and hasattr(base, name)]
    is_copied = name in ("__new__", "__repr__", "__str__", "__format__")
    member = vars(owner_of(cls, name))[name]
    return is_copied and any(member is getattr(base, name) for base in bases)


def has_own_method(cls: type, name: str) -> bool:
    """Return whether a user wrote this special method of an enum or a named tuple."""
    if type(getattr(cls, name, None)) is not FunctionType:
        return False
    if issubclass(cls, Enum):
        return not _is_from_a_base_of_enum(cls, name)
    return not is_generated(cls, name)
