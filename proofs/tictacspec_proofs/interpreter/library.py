"""Some of Python's built-in functions, written out so that the interpreter can follow them."""

from typing import Any, NoReturn


def give_up(what: str, way_round: str) -> NoReturn:
    """Make the interpreter give up. It knows this function, and doesn't run its body."""
    raise NotImplementedError(what)


def any_(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def contains(items: Any, wanted: Any, /) -> bool:
    return any(wanted in (item,) for item in items)


def sum_(items: Any, /, start: Any = 0) -> Any:
    if isinstance(start, (str, bytes, bytearray)):
        raise TypeError("sum() can't sum strings")
    for item in items:
        start = start + item
        if isinstance(start, float):
            give_up("a sum of floats, which versions of Python round differently", "Use integers")
    return start


def min_(first: Any, /, *others: Any, key: Any = None, **default: Any) -> Any:
    return _extreme(first, others, key, default, lambda a, b: a < b)


def max_(first: Any, /, *others: Any, key: Any = None, **default: Any) -> Any:
    return _extreme(first, others, key, default, lambda a, b: a > b)


def _extreme(first: Any, others: Any, key: Any, default: Any, beats: Any) -> Any:
    if others and default:
        raise TypeError("there can be no default with several arguments")
    best, best_rank, is_empty = default.get("default"), None, True
    for item in (first, *others) if others else first:
        rank = item if key is None else key(item)
        if is_empty or beats(rank, best_rank):
            best, best_rank, is_empty = item, rank, False
    if is_empty and not default:
        raise ValueError("the sequence is empty")
    return best


def prod_(items: Any, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
        if isinstance(start, float):
            give_up("a product of floats", "Use integers")
    return start


def next_(items: Any, /, *default: Any) -> Any:
    if len(default) > 1:
        raise TypeError("there can be only one default")
    for item in items:
        return item
    if not default:
        give_up("an iterator that runs out", "Give `next` a default")
    return default[0]


def abs_(number: Any, /) -> Any:
    return -number if number < 0 else +number


def reduce_(function: Any, items: Any, /, *initial: Any) -> Any:
    if len(initial) > 1:
        raise TypeError("there can be only one initial value")
    result, is_empty = initial[0] if initial else None, not initial
    for item in items:
        result, is_empty = item if is_empty else function(result, item), False
    if is_empty:
        raise TypeError("the sequence is empty")
    return result


def filter_(function: Any, items: Any, /) -> Any:
    return (item for item in items if (item if function is None else function(item)))


def map_(function: Any, first: Any, /, *others: Any) -> Any:
    if not others:
        return (function(item) for item in first)
    return (function(*items) for items in zip(first, *others, strict=False))


def chain_(*parts: Any) -> Any:
    return (item for part in parts for item in part)


def from_iterable_(parts: Any, /) -> Any:
    return (item for part in parts for item in part)


def starmap_(function: Any, rows: Any, /) -> Any:
    return (function(*row) for row in rows)


def compress_(items: Any, selectors: Any, /) -> Any:
    return (item for item, is_kept in zip(items, selectors, strict=False) if is_kept)


def fromkeys_(keys: Any, value: Any = None, /) -> Any:
    return {key: value for key in keys}  # noqa: C420


def count(items: Any, wanted: Any, /) -> int:
    return sum(wanted in (item,) for item in items)


def find(items: Any, wanted: Any, /) -> int:
    for position, item in enumerate(items):
        if wanted in (item,):
            return position
    return -1
