"""Recognising the methods that attrs, `dataclass` and `namedtuple` write, which have no source."""

import dataclasses
from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import Any

import attrs

from tictacspec_proofs.interpreter.source import instructions

_SETTINGS = ("default", "default_factory", "init", "compare", "hash", "kw_only")
_COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__")


def owner_of(cls: type, name: str) -> Any:
    """Return the class or the base that defines an attribute, or None."""
    return next((base for base in cls.__mro__ if name in vars(base)), None)


def module_of(function: Any) -> str:
    """Return the module in which a function was really written, whatever it claims to wrap."""
    return str(function.__globals__.get("__name__")) if type(function) is FunctionType else ""


def is_generated(cls: type, name: str) -> bool:
    """Return whether attrs or `dataclass` wrote this method, from the fields of its own class."""
    owner = owner_of(cls, name)
    method = owner and vars(owner)[name]
    if type(method) is not FunctionType:
        return False
    if method.__qualname__.split(".")[-2:] != [owner.__name__, name]:  # it is another class's
        return False
    if "__dataclass_fields__" in vars(owner):
        return _is_written_by_dataclass(owner, name, method)
    return "__attrs_attrs__" in vars(owner) and _is_written_by_attrs(owner, method)


def _is_written_by_attrs(cls: Any, method: FunctionType) -> bool:
    """Look at the fields that attrs keeps among the globals of the methods that it writes."""
    own = [field for field in attrs.fields(cls) if field.init or field.default is not attrs.NOTHING]
    kept = method.__globals__.get("attr_dict", {}).values()
    is_from_attrs = method.__code__.co_filename.startswith("<attrs gen")
    return is_from_attrs and [*map(id, kept)] == [*map(id, own)]


def _is_written_by_dataclass(cls: Any, name: str, method: FunctionType) -> bool:
    """Have `dataclass` write the method again from the class's fields, and compare the two."""
    if method.__code__.co_filename != "<string>":
        return False
    settings = [id(getattr(field, each)) for field in dataclasses.fields(cls) for each in _SETTINGS]
    again = _written_again(cls, name, method.__code__, *settings)
    return again is not None and (name != "__init__" or _held_by(again) == _held_by(method))


def _held_by(function: FunctionType) -> list[int]:
    """Return the ids of a function's defaults, and of the factories in its closure."""
    defaults = *(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()
    return [*map(id, defaults), *(id(cell.cell_contents) for cell in function.__closure__ or ())]


@cache
def _written_again(cls: Any, name: str, code: Any, *_settings: int) -> FunctionType | None:
    """Return the method that `dataclass` writes now, if it has the same code."""
    fields = [
        (each.name, object, dataclasses.field(**{name: getattr(each, name) for name in _SETTINGS}))
        for each in dataclasses.fields(cls)
    ]
    again = dataclasses.make_dataclass(
        cls.__name__,
        fields,
        namespace={"__post_init__": None} if hasattr(cls, "__post_init__") else {},
        order=name in _COMPARISONS,
        unsafe_hash=True,
        frozen=cls.__dataclass_params__.frozen,
        slots="__slots__" in vars(cls),
    )
    method = vars(again).get(name)
    is_same = type(method) is FunctionType and instructions(method.__code__) == instructions(code)
    return method if is_same else None


def compared_fields(cls: Any) -> list[str] | None:
    """Return the fields that the generated `==` and `hash` use, or None if they use more rules."""
    if "__dataclass_fields__" in vars(cls):
        fields = dataclasses.fields(cls)
        is_usual = all(field.hash is None for field in fields)
        return [field.name for field in fields if field.compare] if is_usual else None
    is_usual = not any(field.eq_key or field.hash for field in attrs.fields(cls))
    return [field.name for field in attrs.fields(cls) if field.eq] if is_usual else None


def is_named_tuple(cls: Any) -> bool:
    """Return whether this class makes its objects as `namedtuple` does."""
    maker = cls.__new__
    if not issubclass(cls, tuple) or type(maker) is not FunctionType or not hasattr(cls, "_fields"):
        return False
    again: Any = namedtuple("again", cls._fields, rename=True)  # type: ignore[misc]
    return instructions(maker.__code__) == instructions(again.__new__.__code__)
