"""Symbolic values beyond numbers: a choice of values, and a collection with optional items.

Tuples and frozen records need no class of their own. The real ones hold symbolic parts.
"""

import dataclasses
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from types import MemberDescriptorType
from typing import Any

import attrs

from tictacspec_proofs.symbolic.terms import (
    BOOLEAN,
    NUMERIC,
    Number,
    Symbolic,
    Truth,
    Value,
    all_of,
    any_of,
    both,
    bounds,
    choose,
    count,
    no,
    number,
    one_or_both,
    select,
    signed,
    truth,
)

Case = tuple[Value, Value]  # a condition, and the value or the item that goes with it


class Choice(Symbolic):
    """A choice is one of several values, each with its condition. Exactly one condition holds."""

    __slots__ = ("cases",)

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases

    def __eq__(self, other: object) -> Value:
        return same(self, other)

    def __ne__(self, other: object) -> Value:
        return no(same(self, other))


class Collection(Symbolic):
    """This is a tuple, list, string, set or dict in which each item is there on some condition.

    A string's items are its characters, and a dict's are pairs of a key and a value.
    """

    __slots__ = ("is_in_order", "items", "kind")

    def __init__(self, kind: type, items: Iterable[Case]) -> None:
        self.kind = kind
        self.items = [(when, item) for when, item in items if when is not False]
        self.is_in_order = False  # for a set: it began empty, and just these were added in turn


class AnyInteger(Symbolic):
    """This stands for every integer, however large, in code that only compares it.

    Take any integers, and any constants up to `LARGEST_CONSTANT` in size. Some numbers of 40 bits
    lie in the same order among those constants and one another, so every comparison comes out the
    same for them. The interpreter compares such a stand-in, and gives up on any other use.
    """

    __slots__ = ("stand_in",)

    LARGEST_CONSTANT = 2**32

    def __init__(self, name: str) -> None:
        self.stand_in = signed(name, 40)


def one_of(name: str, values: Sequence[Hashable]) -> Value:
    """Return an unknown choice among plain values."""
    last = len(values) - 1
    index = number(name, last.bit_length())
    cases = [(index == at, value) for at, value in enumerate(values[:last])]
    return Choice([*cases, (index >= last, values[last])])


def alternatives(value: Value) -> Sequence[Case]:
    """Return the cases of a choice. Any other value is its own one case."""
    return value.cases if type(value) is Choice else [(True, value)]


def type_of(value: Value) -> type:
    """Return the type that a value stands for. It must not be a choice."""
    kind = type(value)
    if kind is Collection:
        return value.kind  # type: ignore[no-any-return]
    return bool if kind is Truth else int if kind is Number or kind is AnyInteger else kind


# Records


def _field_names(cls: Any) -> tuple[str, ...]:
    fields = dataclasses.fields(cls) if "__dataclass_fields__" in vars(cls) else attrs.fields(cls)
    return tuple(field.name for field in fields)


def _is_record(cls: Any) -> bool:
    """Return whether this is a frozen class, of attrs or `dataclass`, that compares by value."""
    if "__dataclass_fields__" in vars(cls):
        is_frozen = cls.__dataclass_params__.frozen
    elif "__attrs_attrs__" in vars(cls):
        is_frozen = not cls.__dictoffset__ and cls.__setattr__.__name__ == "_frozen_setattrs"
    else:
        return False
    members = [member for base in cls.__mro__ for member in vars(base).values()]
    slots = {member.__name__ for member in members if type(member) is MemberDescriptorType}
    has_only_fields = slots <= set(field_names(cls)) and cls.__new__ is object.__new__
    return has_only_fields and is_frozen and cls.__eq__ is not object.__eq__


field_names: Callable[[Any], tuple[str, ...]] = cache(_field_names)
is_record: Callable[[Any], bool] = cache(_is_record)


def parts_of(value: Value) -> Sequence[Value] | None:
    """Return the items of a tuple or the fields of a record, and None for anything else."""
    if isinstance(value, tuple):
        return value
    if is_record(type(value)):
        return [getattr(value, name) for name in field_names(type(value))]
    return None


def with_parts(like: Value, parts: Iterable[Value]) -> Value:
    """Return a tuple or a record of the same class as this one, with other parts."""
    if isinstance(like, tuple):
        return tuple.__new__(type(like), parts)
    record = object.__new__(type(like))
    for name, part in zip(field_names(type(like)), parts, strict=True):
        object.__setattr__(record, name, part)
    return record


def is_symbolic(value: Value) -> bool:
    """Return whether a value, or any part of it, is symbolic."""
    return isinstance(value, Symbolic) or any(map(is_symbolic, parts_of(value) or ()))


# Merging


def either(condition: Value, a: Value, b: Value) -> Value:
    """Return `a if condition else b`."""
    condition = truth(condition)
    return a if a is b else merge([(condition, a), (no(condition), b)])


def first(*cases: Value) -> Value:
    """Return the value of the first (condition, value) pair that applies, or the last argument."""
    result = cases[-1]
    for condition, value in reversed(cases[:-1]):
        result = either(condition, value, result)
    return result


def merge(cases: Iterable[Case]) -> Value:
    """Return the value whose condition holds, given that exactly one does.

    Numbers become one number. Tuples of one length, and records of one class, are merged part by
    part, unless they are plain. What is left over becomes a choice.
    """
    cases = [(when, value) for when, value in cases if when is not False]
    if all(value is cases[0][1] for _, value in cases):
        return cases[0][1]
    groups: dict[object, list[Case]] = {}
    for outer, choice in cases:
        for when, value in alternatives(choice):
            if (condition := both(outer, when)) is not False:
                groups.setdefault(_group_of(value), []).append((condition, value))
    merged = [case for group in groups.values() for case in _merged_group(group)]
    if not merged:  # the conditions can't be met, so any value will do
        return cases[0][1]
    return merged[0][1] if len(merged) == 1 else Choice(merged)


def _group_of(value: Value) -> object:
    kind = type(value)
    if kind in NUMERIC:
        return type_of(value)
    if kind is str:
        return value
    if isinstance(value, tuple):
        return kind, len(value)
    return kind if is_record(kind) else id(value)


def _merged_group(group: list[Case]) -> list[Case]:
    (first_when, first_value), *others = group
    when = any_of(when for when, _ in group)
    if type(first_value) is str or all(value is first_value for _, value in others):
        return [(when, first_value)]
    if type(first_value) in NUMERIC and len(group) == 2:
        return [(when, choose(first_when, first_value, others[0][1]))]
    if type(first_value) in BOOLEAN:
        return [(when, any_of(both(*case) for case in group))]
    if type(first_value) in NUMERIC:
        return [(when, select(group))]
    if all(_stays_whole(value) for _, value in group):
        whole: dict[int, Case] = {}
        for each, value in group:
            whole[id(value)] = one_or_both(whole.get(id(value), (False,))[0], each), value
        return list(whole.values())
    columns = zip(*(parts_of(value) or () for _, value in group), strict=True)
    conditions = [each for each, _ in group]
    parts = [merge(zip(conditions, column, strict=True)) for column in columns]
    return [(when, with_parts(first_value, parts))]


def _stays_whole(value: Value) -> bool:
    """Return whether this is a plain record or table row, which is simpler to follow as a case."""
    if isinstance(value, tuple) and (
        type(value) is not tuple or NUMERIC.issuperset(map(type, value))
    ):
        return False
    return not is_symbolic(value)


def renamed(value: Value, names: Mapping[Any, Hashable]) -> Value:
    """Rename a plain value, or each case of a choice."""
    return merge((when, names.get(case, case)) for when, case in alternatives(value))


# Sequences

SEQUENCES = (tuple, list, str)


def items_of(value: Value) -> list[Case]:
    """Return the items of a collection, or of a choice of them, each with its condition."""
    if type(value) is Collection:
        return list(value.items)
    if type(value) is not Choice:
        return [(True, item) for item in (value.items() if isinstance(value, dict) else value)]
    lists = [items_of(each) for _, each in value.cases]
    # Branches often start from one list and add to it. Their common start is listed only once.
    common = 0
    for column in zip(*lists, strict=False):
        if any(when is not column[0][0] or item is not column[0][1] for when, item in column):
            break
        common += 1
    return lists[0][:common] + [
        (both(outer, when), item)
        for (outer, _), items in zip(value.cases, lists, strict=True)
        for when, item in items[common:]
    ]


def by_position(items: Sequence[Case], most: int | None = None) -> list[Case]:
    """Return, for each index, whether the sequence is that long and which item is then there."""
    size = len(items) if most is None else min(most, len(items))
    if all(when is True for when, _ in items):
        return list(items[:size])
    found: list[list[Case]] = [[] for _ in range(size)]
    earlier: list[Value] = [True]  # for each count, whether exactly so many items came before
    for when, item in items:
        for index, is_next in enumerate(earlier[:size]):
            if (is_here := both(is_next, when)) is not False:
                found[index].append((is_here, item))
        shifted = zip([False, *earlier], [*earlier, False], strict=True)
        earlier = [choose(when, one_more, as_many) for one_more, as_many in shifted][:size]
    return [(any_of(when for when, _ in cases), merge(cases)) for cases in found if cases]


def length_of(items: Sequence[Case]) -> Value:
    return sum(when for when, _ in items)


# Comparing


def same(a: Value, b: Value) -> Value:
    """Return whether two values agree in every part. No `__eq__` of the reference is used."""
    if a is b:
        return True
    if type(a) is Choice or type(b) is Choice:
        return any_of(
            all_of([a_when, b_when, agree])
            for (a_when, x), (b_when, y) in product(alternatives(a), alternatives(b))
            if (agree := same(x, y)) is not False
        )
    if type(a) in NUMERIC and type(b) in NUMERIC:
        return a == b
    if type_of(a) is not type_of(b):
        return False
    if type(a) is Collection or type(b) is Collection or type(a) is list:
        return _same_sequence(items_of(a), items_of(b))
    a_parts, b_parts = parts_of(a), parts_of(b)
    if a_parts is None or b_parts is None:
        return a == b
    return len(a_parts) == len(b_parts) and all_of(map(same, a_parts, b_parts))


def _same_sequence(a: list[Case], b: list[Case]) -> Value:
    a, b = by_position(a), by_position(b)
    shared = min(len(a), len(b))
    agree = [
        all_of([a_when == b_when, one_or_both(no(a_when), same(x, y))])
        for (a_when, x), (b_when, y) in zip(a, b, strict=False)
    ]
    return all_of([*agree, *(no(when) for when, _ in a[shared:] + b[shared:])])


def tally(value: Value) -> dict[Hashable, Value]:
    """Return how often each item is in a collection of plain items."""
    conditions: dict[Hashable, list[Value]] = {}
    for outer, choice in items_of(value):
        for when, item in alternatives(choice):
            conditions.setdefault(item, []).append(both(outer, when))
    return {item: count(*whens) for item, whens in conditions.items()}


def can_take(variables: Value, values: Value) -> Value:
    """Return whether the unknowns, and any constants among them, can equal the values."""
    seen: dict[int, Value] = {}

    def fits(variable: Value, value: Value) -> Value:
        if isinstance(variable, tuple):
            return len(variable) == len(value) and all_of(map(fits, variable, value))
        if not isinstance(variable, Symbolic):
            return same(variable, value)
        if id(variable) in seen:
            return same(seen[id(variable)], value)
        seen[id(variable)] = value
        if type(variable) is Choice:
            return any_of(same(value, case) for _, case in variable.cases)
        low, high = bounds(variable)
        return all_of([value >= low, value <= high])

    return fits(variables, values)
