"""Values on which every operation is an error, unless a subclass says what it does."""

from collections.abc import Callable
from typing import NoReturn


class Unfollowed(BaseException):
    """An operation that symbolic values can't follow. `except Exception` doesn't swallow it."""


class Opaque:
    """Python's defaults for `str`, `hash`, `==` and `bool` would give wrong answers in silence."""

    __slots__ = ()


def _refusing(name: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise Unfollowed(f"`{name}`")

    return refuse


_BINARY = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHERS = (
    "str repr format bytes hash bool index float round trunc floor ceil abs neg pos invert "
    "eq ne lt le gt ge len iter reversed contains getitem setitem delitem call reduce_ex"
)
for _name in f"{_OTHERS} {_BINARY} r{_BINARY.replace(' ', ' r')}".split():
    setattr(Opaque, f"__{_name}__", _refusing(_name))
