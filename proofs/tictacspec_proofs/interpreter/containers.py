"""Reading the items of a collection or an iterator, and making and changing collections."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, EnumType
from operator import itemgetter
from typing import Any, NoReturn, cast

from tictacspec_proofs.interpreter import advice
from tictacspec_proofs.interpreter.admission import has_fixed_order, hashed_parts
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    SETS,
    Objects,
    Stream,
    Wrapper,
    base_type,
    described,
    kind_of,
    python_method,
    unwrapped,
)
from tictacspec_proofs.interpreter.paths import STOPPED, UnknownText
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, both, no
from tictacspec_proofs.symbolic.values import (
    AnyInteger,
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    is_record,
    is_symbolic,
    items_of,
    parts_of,
    type_of,
)

# This is no item. It comes before those of a set whose real order isn't known.
ANY_ORDER: Any = object()


def types_within(values: Iterable[Value]) -> set[type]:
    """Return the types of the values' cases, and of all the parts of those that can be keys."""
    found = set()
    for value in values:
        for _, case in alternatives(value):
            found.add(type_of(case))
            if base_type(case) in (tuple, *SETS):
                found |= types_within(item for _, item in items_of(case))
            elif is_record(type(case)):
                found |= types_within(parts_of(case) or ())
                if len(hashed_parts(case) or ()) != len(parts_of(case) or ()):
                    found.add(object)  # it has a field that `==` leaves out
    return found


def in_real_order(members: Value) -> list[Case] | None:
    """Return a set's items in the order in which Python lists them, or None if that may vary."""
    if type(members) is Collection:
        if not members.is_in_order or any(when is not True for when, _ in members.items):
            return None
        members = [member for _, member in members.items]
        return items_of(set(members)) if has_fixed_order(members) else None
    return items_of(members) if has_fixed_order(members) else None


def _merged_ranges(ranges: Choice) -> list[Case] | None:
    """List each number once, if these ranges differ only in where they stop."""
    if len({(each.start, each.step) for _, each in ranges.cases}) > 1:
        return None
    longest = max((each for _, each in ranges.cases), key=len)
    return [(any_of(when for when, each in ranges.cases if n in each), n) for n in longest]


class _Unreadable:
    """This takes the place of a set's items while it is being changed."""

    def __init__(self, give_up: Callable[[str, str], NoReturn]) -> None:
        self._give_up = give_up

    def __iter__(self) -> NoReturn:
        self._give_up("a set that is read while it is being filled", "Fill a new set")


class Containers(Objects):
    """This layer reads, makes and changes collections."""

    def same_item(self, a: Value, b: Value) -> Value:
        raise NotImplementedError

    # Iteration

    def iterate(self, value: Value) -> Iterator[Case]:
        """Return the items that a `for` would get, each with the condition on which it is there."""
        source = self.iterate_loosely(value)
        return source if kind_of(value) not in (None, *SETS) else self._in_order(source)

    def _in_order(self, source: Iterator[Case]) -> Iterator[Case]:
        for when, item in source:
            if item is ANY_ORDER:
                self.give_up_if(when, "the order of a set", advice.FIXED_ORDER)
            else:
                yield when, item

    def iterate_loosely(self, value: Value) -> Iterator[Case]:
        """Return the items as `iterate` does, but with `ANY_ORDER` before those of a set."""
        if type(value) is Stream:
            is_older = value.serial < self.oldest_stream
            self.give_up_if(is_older, "an iterator in `__bool__` or `__len__`", advice.USE_A_LIST)
            items, value.items = value.items, None
            if items is None:
                self.give_up(f"a second use of {described(value)}", advice.USE_A_LIST)
            return items
        value = unwrapped(value)
        kind = kind_of(value)
        if (
            kind is range
            and type(value) is Choice
            and (merged := _merged_ranges(value)) is not None
        ):
            return iter(merged)
        if type(value) is Choice and kind not in (tuple, list, str):
            sources = [(when, self.under(when, self.iterate_loosely, x)) for when, x in value.cases]
            return (item for when, source in sources for item in self.pull(source, when))
        if kind in SETS:
            members = in_real_order(value)
            loose = [(True, ANY_ORDER), *items_of(value)]
            return self.watching([value], loose if members is None else members)
        if kind is range:
            return ((True, item) for item in value)
        if kind is dict:
            return self.watching([value], [(when, key) for when, (key, _) in items_of(value)])
        if kind:
            return self.watching([value], items_of(value))
        if type(value) is EnumType:
            return ((True, self.admit(member)) for member in value)  # type: ignore[var-annotated]
        if method := python_method(value, "__iter__"):
            with self.without_effects("an `__iter__`"):  # Python may call it before a `__len__`
                iterator = self.call(method, [value], {})
            if type(iterator) is Stream and iterator.is_iterator:
                return self.iterate_loosely(iterator)
            self.give_up("an `__iter__` that returns this", "Use `yield`, or return `iter(...)`")
        if type_of(value) in BUILT_IN:
            self.fail(TypeError(f"{type_of(value).__name__!r} object is not iterable"))
        return self.give_up(f"a loop over {described(value)}", advice.USE_A_LIST)

    def in_any_order(self, value: Value, check: Callable[[list[Value]], None]) -> Iterator[Case]:
        """Return the items, for a use in which their order can't matter.

        If some come from a set, all that remain are worked out at once, since Python might meet any
        of them first. `check` then gets every item, and gives up if the order matters after all.
        """
        source = self.iterate_loosely(value)

        def items() -> Iterator[Case]:
            earlier: list[Value] = []
            for when, item in source:
                if item is ANY_ORDER:
                    with self.without_effects("a loop over a set", advice.FIXED_ORDER):
                        rest = self._remaining_items(source)
                    check([*earlier, *(each for _, each in rest)])
                    yield from rest
                else:
                    earlier.append(item)
                    yield when, item

        return items()

    def _remaining_items(self, source: Iterator[Case]) -> list[Case]:
        rest = []
        for when, item in self.pull(source):
            if item is ANY_ORDER:  # another set starts, and its order must not matter either
                self.protect_what_was_made()
            else:
                rest.append((when, item))
        return rest

    def watching(self, owners: Sequence[Value], items: Sequence[Case]) -> Iterator[Case]:
        """Return items, and give up if an owner is changed before they have all been read."""
        ids = [id(case) for each in owners for _, case in alternatives(each) if self.is_made(case)]
        counts = [*map(self.changes.get, ids)]

        def unchanged() -> Iterator[Case]:
            for item in (*items, None):
                if [*map(self.changes.get, ids)] != counts:
                    self.give_up("a collection that changes while it is read", "Loop over a copy")
                if item is not None:
                    yield item

        return unchanged() if ids else iter(items)

    def pull(self, source: Iterator[Case], when: Value = True) -> Iterator[Case]:
        """Read items on the paths where a condition holds, and add that condition to theirs."""
        while source is not STOPPED:
            item = self.under(when, next, source, None)
            if item is None or item is STOPPED:
                return
            self.check_the_time()
            yield both(when, item[0]), item[1]

    def all_items(self, value: Value) -> list[Case]:
        """Return the items as `list` gets them."""
        self.ask_for_length(value)
        return list(self.pull(self.iterate(value)))

    def ask_for_length(self, value: Value) -> None:
        """Call any `__len__` of a user's class, as Python may before it makes a list."""
        for when, case in alternatives(value):
            if python_method(case, "__len__"):
                self.under(when, self.own_length, case)

    def unpack(self, value: Value, size: int) -> Sequence[Value]:
        """Return exactly so many items, as `a, b = value` needs."""
        if isinstance(value, tuple) and len(value) == size:
            return value
        if type(value) is Choice:
            rows = [(when, self.under(when, self.unpack, case, size)) for when, case in value.cases]
            rows = [(when, row) for when, row in rows if row is not STOPPED]
            return [self.each(rows, itemgetter(index)) for index in range(size)]
        if base_type(value) in BUILT_IN:
            items = by_position(self.all_items(value), size + 1)
        else:
            with self.without_effects("unpacking an iterator"):  # Python may stop before its end
                items = by_position(self.all_items(value), size + 1)
        wrong = ValueError(f"there aren't exactly {size} values to unpack")
        too_many = any_of(when for when, _ in items[size:])
        enough = len(items) >= size and all_of(when for when, _ in items[:size])
        self.raise_if(any_of([too_many, no(enough)]), wrong)
        return [item for _, item in items[:size]]

    def certain(self, items: Iterable[Case], what: str) -> list[Value]:
        """Return items that are there on every path, or give up."""
        items = list(items)
        if any(when is not True for when, _ in items):
            self.give_up(f"{what}, on a collection whose length varies", advice.FIXED_LENGTH)
        return [item for _, item in items]

    # Making and changing collections

    def collection(self, kind: type, items: Iterable[Case]) -> Value:
        """Make a tuple, a list, a string, bytes, a set or a dict.

        A key that can't be hashed must be met before the error of a later item, so give a set or
        a dict an iterator that works out each item only when it is asked for.
        """
        result = Collection(kind, items if kind in (tuple, list, str) else ())
        if kind is bytes:
            return Collection(bytes, items)
        if kind in (tuple, str):
            parts = tuple([item for _, item in result.items])
            if any(when is not True for when, _ in result.items):
                return result
            return parts if kind is tuple else result if is_symbolic(parts) else "".join(parts)
        self.made(result)
        for when, item in () if kind is list else items:
            pair = item if kind is dict else (item, None)
            self.under(when, self.insert, result, *pair)
        return result

    def set_of(self, kind: type, source: Value) -> Value:
        """Do what `set` or `frozenset` does."""
        if kind_of(source) in SETS:
            return self.collection(kind, items_of(source))
        # Python sizes its table in advance for a dict, which changes the order.
        is_in_order = all(
            kind_of(x) not in (dict, *SETS) and type(x) is not Wrapper
            for _, x in alternatives(source)
        )

        def check(members: list[Value]) -> None:
            nonlocal is_in_order
            is_in_order = False
            self.require_no_lookalikes(members)

        result = self.collection(kind, self.pull(self.in_any_order(source, check)))
        result.is_in_order = is_in_order
        members = [member for when, member in result.items if when is True]
        is_known = len(members) == len(result.items) and all(map(self.gate.is_key, members))
        is_known = is_known and object not in types_within(members)  # such a part may change
        if kind is frozenset and is_known and (is_in_order or not has_fixed_order(members)):
            return frozenset(members)  # it is in the real one's order, wherever that is relied on
        return result

    def require_no_lookalikes(self, values: Iterable[Value], alone: bool = False) -> None:
        """Give up unless equal values among these must be the same, as `1` and `True` aren't.

        With `alone`, they are not compared with one another, so they may be of several kinds.
        """
        kinds = types_within(values)
        mixes = any(sum(issubclass(x, base) for x in kinds) > 1 for base in (int, str, tuple))
        exact = (int, str, tuple, Enum, type, type(None))
        if (mixes and not alone) or not all(issubclass(x, exact) or is_record(x) for x in kinds):
            what = "keys that may be equal and yet differ, as 1 and True do"
            self.give_up(what, "Use only whole numbers, strings or tuples of one kind")

    def require_hashable(self, value: Value) -> None:
        """Give up unless `hash` would succeed and agree with `==`."""
        if self.gate.is_key(value):
            return
        for when, case in alternatives(value):
            if base_type(case) is tuple:
                for each, item in items_of(case):
                    self.under(both(when, each), self.require_hashable, item)
            elif (parts := hashed_parts(case)) is not None:
                self.under(when, self.require_hashable, parts)
            elif type(case) is AnyInteger or (
                type_of(case) not in (bool, int, str, frozenset) and not self.gate.is_key(case)
            ):
                self.give_up_if(when, f"{described(case)} as a key", advice.PLAIN_KEYS)

    def matches(self, items: Iterable[Case], wanted: Value) -> list[Value]:
        """Return, for each item, whether it is there and is the one that is wanted."""
        is_key, found = self.gate.is_key, []
        is_known = is_key(wanted)
        self.check_the_time()
        for when, item in items:
            if is_known and is_key(item):
                found.append(item == wanted and when)
            else:
                is_same = self.under(when, self.same_item, item, wanted)
                found.append(is_same is not STOPPED and both(when, is_same))
        return found

    def keys_of(self, container: Value) -> list[Case]:
        """Return the members of a set, or the keys of a dict."""
        items = items_of(container)
        return [(when, pair[0]) for when, pair in items] if kind_of(container) is dict else items

    def insert(self, target: Collection, key: Value, value: Value = None) -> None:
        """Add an item to a set, or set a key of a dict."""
        self.require_hashable(key)
        when, found = self.changing(target), self.matches(self.keys_of(target), key)
        for index, is_this in enumerate(found if target.kind is dict else ()):
            if is_this is not False:
                is_there, (old_key, old) = target.items[index]
                target.items[index] = is_there, (old_key, either(both(when, is_this), value, old))
        if (is_new := both(when, no(any_of(x for x in found if x is not False)))) is not False:
            target.items.append((is_new, (key, value) if target.kind is dict else key))

    def append(self, target: Collection, item: Value, is_there: Value = True) -> None:
        if (when := both(self.changing(target), is_there)) is not False:
            target.items.append((when, item))

    def extend(self, target: Collection, items: Value) -> None:
        """Add items to a list one by one, since a generator may look at the list in between."""
        self.changing(target)
        self.ask_for_length(items)
        for when, item in self.pull(self.iterate(items)):
            self.append(target, item, when)

    def rewrite(self, target: Collection, items: list[Case]) -> None:
        """Give a list or a set these items in place of its own."""
        when, old = self.changing(target), target.items
        target.is_in_order = False
        if when is True:
            target.items = Collection(list, items).items
        elif len(old) == len(items) and all(a[1] is b[1] for a, b in zip(old, items, strict=True)):
            pairs = zip(items, old, strict=True)
            target.items = [(either(when, new, was), item) for (new, item), (was, _) in pairs]
        elif len(old) == len(items) and all(each is True for each, _ in old + items):
            pairs = zip(items, old, strict=True)
            target.items = [(True, either(when, new, was)) for (_, new), (_, was) in pairs]
        else:
            kept = [(both(no(when), each), item) for each, item in old]
            target.items = kept + [(both(when, each), item) for each, item in items]

    @contextmanager
    def hiding_items(self, target: Collection) -> Iterator[None]:
        """Give up wherever a block reads this set."""
        items = target.items
        target.items = cast(list[Case], _Unreadable(self.give_up))
        try:
            yield
        finally:
            target.items = items

    def is_text(self, value: Value) -> bool:
        return all(type_of(case) in (str, UnknownText) for _, case in alternatives(value))
