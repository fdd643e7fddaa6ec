"""Recognising the methods that attrs, `dataclass` and `namedtuple` write.

The interpreter doesn't read such a method. It knows what one does for a plain class, with no base
and no special settings. So it has that plain class made afresh from the fields, and counts a
method as generated only if the fresh class has the very same one.
"""

import dataclasses
import dis
import inspect
import re
from collections import ChainMap, namedtuple
from functools import cache
from types import CodeType, FunctionType, MethodWrapperType
from typing import Any, cast

import attrs

from tictacspec_proofs.interpreter.source import instructions

_DATACLASS_FIELD_SETTINGS = ("default", "default_factory", "init", "compare", "kw_only")
_ATTRS_FIELD_SETTINGS = ("default", "converter", "validator", "init", "eq", "kw_only", "alias")
# attrs names its helpers after the fields, as in `__attr_validator_x`, and reads `attr_dict`.
_SAFE_FIELD = re.compile(r"(?!converter_|factory_|validator_)_?[A-Za-z]\w*", re.ASCII)
_SAFE_PARAMETER = re.compile(r"(?!attr_dict)[a-z]\w*", re.ASCII)


def owner_of(cls: type, name: str) -> Any:
    """Return the class or the base that defines an attribute, or None."""
    return next((base for base in cls.__mro__ if name in vars(base)), None)


def module_of(function: Any) -> str:
    """Return the module in which a function was really written, whatever it claims to wrap."""
    return str(function.__globals__.get("__name__")) if type(function) is FunctionType else ""


def is_generated(cls: type, name: str) -> bool:
    """Return whether a class's method is just as it would be written afresh."""
    owner = owner_of(cls, name)
    fresh = owner and made_afresh(owner)
    if not fresh or name not in vars(fresh):
        return False
    return _is_same(_fingerprint(vars(owner)[name]), _fingerprint(vars(fresh)[name]))


def looks_generated(method: Any) -> bool:
    """Return whether a method's file name is one that attrs or `dataclass` gives its code."""
    file = method.__code__.co_filename if type(method) is FunctionType else ""
    return file.startswith(("<string>", "<attrs "))


def compared_fields(cls: type) -> list[str]:
    """Return the fields that a class's generated comparisons and `hash` use."""
    fresh = made_afresh(cls)
    if dataclasses.is_dataclass(fresh):
        return [field.name for field in dataclasses.fields(fresh) if field.compare]
    return [field.name for field in attrs.fields(fresh) if field.eq]


def made_afresh(cls: Any) -> Any:
    """Return a plain class with the same fields, or None if there are none or a name is unsafe."""
    # The interpreter gives up wherever a `__setattr__` would run, so a class with one is frozen.
    return _made_afresh(cls, is_frozen=type(cls.__setattr__) is FunctionType)


@cache
def _made_afresh(cls: Any, is_frozen: bool) -> Any:
    if issubclass(cls, tuple) and "_fields" in vars(cls):
        defaults = cls.__new__.__defaults__
        return namedtuple(cls.__name__, cls._fields, rename=True, defaults=defaults)
    if "__dataclass_fields__" in vars(cls) and _has_safe_names(dataclasses.fields(cls)):
        fields = [
            (each.name, object, dataclasses.field(**_settings(each, _DATACLASS_FIELD_SETTINGS)))
            for each in dataclasses.fields(cls)
        ]
        return dataclasses.make_dataclass(
            cls.__name__,
            fields,
            namespace={"__post_init__": None} if hasattr(cls, "__post_init__") else {},
            order=True,
            unsafe_hash=True,
            frozen=is_frozen,
        )
    if "__attrs_attrs__" in vars(cls) and _has_safe_names(attrs.fields(cls)):
        body: dict[str, Any] = {
            each.name: attrs.field(**_settings(each, _ATTRS_FIELD_SETTINGS))
            for each in attrs.fields(cls)
        }
        if hasattr(cls, "__attrs_post_init__"):
            body["__attrs_post_init__"] = lambda _self: None
        hooks = None if is_frozen else attrs.setters.NO_OP
        define = attrs.define(frozen=is_frozen, unsafe_hash=True, on_setattr=hooks)
        return define(type(cls.__name__, (), body))
    return None


def _has_safe_names(fields: Any) -> bool:
    """Return whether no field or parameter has a name that generated code might use itself."""
    names = [(field.name, _SAFE_FIELD) for field in fields]
    names += [(getattr(x, "alias", x.name), _SAFE_PARAMETER) for x in fields if x.init]
    return all(type(name) is str and safe.fullmatch(name) for name, safe in names)


def _settings(field: Any, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(field, name) for name in names}


def _fingerprint(method: Any) -> Any:
    """Return a method's kind, its code, and every value that it may take from outside."""
    function = method.__func__ if type(method) in (classmethod, staticmethod) else method
    if type(function) is not FunctionType:
        return method
    names = ChainMap(function.__globals__, cast("Any", function).__builtins__)
    return (
        type(method),
        function.__code__,
        function.__defaults__,
        function.__kwdefaults__,
        tuple(cell.cell_contents for cell in function.__closure__ or ()),
        tuple(names.get(name) for name in _globals_used_by(function.__code__)),
    )


def _is_same(a: Any, b: Any) -> bool:
    """Return whether a method would behave the same with either of these two values in it."""
    kind = type(a)
    if a is b or kind is not type(b):
        return a is b
    if kind is CodeType:
        return _instructions(a) == _instructions(b)
    if kind is tuple:
        return len(a) == len(b) and all(map(_is_same, a, b))
    if kind is dict:
        return _is_same(tuple(a.items()), tuple(b.items()))
    if kind is attrs.Attribute:  # generated code reads only a field's name and default
        return _is_same((a.name, a.default), (b.name, b.default))
    return kind in (int, str, MethodWrapperType) and bool(a == b)


@cache
def _instructions(code: CodeType) -> object:
    if code.co_name != "__hash__":
        return instructions(code)
    # attrs mixes a number into each hash, and takes it from the class's name. Any number will do.
    listing = list(dis.get_instructions(code))
    operands = [each.argval for each in listing if not _loads_a_number(each)]
    return inspect.getargs(code), [each.opname for each in listing], operands


def _loads_a_number(instruction: dis.Instruction) -> bool:
    return instruction.opname.startswith("LOAD_") and type(instruction.argval) is int


@cache
def _globals_used_by(code: CodeType) -> list[str]:
    return [each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"]
