"""A faster way to make the frozen values that every move needs."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from attrs import field, fields, make_class

Parameters = ParamSpec("Parameters")
Frozen = TypeVar("Frozen")


def fast_constructor(cls: Callable[Parameters, Frozen]) -> Callable[Parameters, Frozen]:
    """Gives what calling the frozen class would, if it has no converter or validator.

    Setting a field of a frozen object is slow, so this fills an unfrozen one and then freezes it.
    """
    frozen: Any = cls

    def freeze(value: Any) -> None:
        value.__class__ = frozen

    same_fields = {each.name: field(default=each.default) for each in fields(frozen)}
    plain: Any = make_class("Plain", same_fields, class_body={"__attrs_post_init__": freeze})
    unfrozen = {
        "__slots__": (),
        "__init__": plain.__init__,
        "__attrs_post_init__": freeze,
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    return type("Unfrozen", (frozen,), unfrozen)
