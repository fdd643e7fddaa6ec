"""The methods of numbers, text and collections."""

import inspect
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any

from tictacspec_proofs.interpreter import advice, allowed, library
from tictacspec_proofs.interpreter.admission import is_plain
from tictacspec_proofs.interpreter.containers import types_within
from tictacspec_proofs.interpreter.objects import Stream, Wrapper, base_type, kind_of, unwrapped
from tictacspec_proofs.interpreter.set_loops import SetLoops
from tictacspec_proofs.interpreter.text import has_only
from tictacspec_proofs.symbolic.terms import NUMERIC, Value, both, no
from tictacspec_proofs.symbolic.values import (
    Case,
    Collection,
    by_position,
    either,
    is_symbolic,
    items_of,
    type_of,
)

_FAMILIES: dict[type, str] = {tuple: "list", frozenset: "set", bool: "int"}
_FAMILIES |= {Counter: "dict", defaultdict: "dict", deque: "list"}
_signature = cache(inspect.signature)


class Methods(SetLoops):
    """This layer has a method `_type_name` for each listed method but those of plain text."""

    def call_method(
        self, receiver: Value, name: str, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        kind = receiver.kind if type(receiver) is Wrapper else base_type(receiver)
        title = f"{kind.__name__}.{name}"
        self.require_keywords(title, allowed.METHODS[int if kind is bool else kind][name], keywords)
        if name in ("__getitem__", "__contains__"):
            method: Any = self.item if name == "__getitem__" else self.contains
        else:
            receiver = unwrapped(receiver)
            method = getattr(self, f"_{kind.__name__.lower()}_{name}", None)
            if family := _FAMILIES.get(kind):
                method = method or getattr(self, f"_{family}_{name}")
        if kind is str and not method:
            return self.natively(f"`{name}` on text", getattr(str, name), receiver, *args)
        return self.call_if_it_fits(title, method, [receiver, *args], keywords)

    def require_keywords(
        self, title: str, listed: Sequence[str], given: Mapping[str, Value]
    ) -> None:
        for keyword in given:
            if keyword not in listed and "**" not in listed:
                self.give_up(f"the keyword `{keyword}` of `{title}`", "Do without that keyword")

    def call_if_it_fits(
        self, title: str, method: Any, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        try:
            _signature(method.__func__).bind(None, *args, **keywords)
        except TypeError:
            self.give_up(f"`{title}` with these arguments", "Use its plainest form")
        return method(*args, **keywords)

    # Numbers

    def _int_bit_count(self, number: Value, /) -> Value:
        self.give_up_if(type(number) not in NUMERIC, "an integer of any size", "Only compare it")
        return number.bit_count()

    def _int_bit_length(self, number: Value, /) -> Value:
        self.give_up_if(type(number) not in NUMERIC, "an integer of any size", "Only compare it")
        return number.bit_length()

    def _int_to_bytes(self, number: Value, /, length: Value = 1, byteorder: Value = "big") -> Value:
        is_usual = type(number) in NUMERIC and type(length) is int and 0 < length <= 64
        self.give_up_if(not is_usual, "this use of `to_bytes`", "Use shifts")
        is_little = self.is_little_endian(byteorder)
        self.raise_if((number < 0) | (number >= 256**length), OverflowError())
        parts = [(True, number >> 8 * at & 255) for at in range(length)]
        return self.collection(bytes, parts if is_little else parts[::-1])

    def is_little_endian(self, order: Value) -> bool:
        is_usual = type(order) is str and order in ("little", "big")
        self.give_up_if(not is_usual, "this order of bytes", "Write 'little' or 'big'")
        return bool(order == "little")

    # Lists, tuples and deques

    def _deque_pop(self, target: Value, /) -> Value:
        return self._list_pop(target)

    def _deque_popleft(self, target: Value, /) -> Value:
        return self._list_pop(target, 0)

    def _deque_rotate(self, target: Value, steps: Value = 1, /) -> None:
        self.give_up_if(type(steps) is not int, "`rotate` by a number that varies", "Use `if`")
        items = deque(self.certain(items_of(target), "`rotate`"))
        self.attempt(items.rotate, steps)
        self.rewrite(target, [(True, item) for item in items])

    def _list_count(self, items: Value, wanted: Value, /) -> Value:
        return self.call(library.count, [items, wanted], {})

    def _list_index(self, items: Value, wanted: Value, /) -> Value:
        position = self.call(library.find, [items, wanted], {})
        with self.without_effects("a `__repr__`"):  # some versions of Python put it in the error
            self.under(position < 0, self.text_of, wanted, repr)
        self.raise_if(position < 0, ValueError("the item isn't in the sequence"))
        return position

    def _list_append(self, target: Value, item: Value, /) -> None:
        self.append(target, item)

    def _list_extend(self, target: Value, items: Value, /) -> None:
        self.extend(target, items)

    def _list_copy(self, source: Value, /) -> Value:
        return self.collection(list, items_of(source))

    def _list_reverse(self, target: Value, /) -> None:
        self.rewrite(target, items_of(target)[::-1])

    def _list_insert(self, target: Value, index: Value, item: Value, /) -> None:
        self._at_index(list.insert, target, index, item)

    def _list_pop(self, target: Value, index: Value = -1, /) -> Value:
        return self._at_index(list.pop, target, index)

    def _at_index(self, method: Any, target: Value, index: Value, *more: Value) -> Value:
        title = f"`{method.__name__}`"
        self.give_up_if(type(index) is not int, f"{title} at an index that varies", "Use slices")
        items = self.certain(items_of(target), title)
        result = self.attempt(method, items, index, *more)
        self.rewrite(target, [(True, item) for item in items])
        return result

    def _list_sort(self, target: Value, /, *, reverse: Value = False) -> None:
        self.rewrite(target, self.in_sorted_order(target, None, reverse))

    def in_sorted_order(self, source: Value, key: Value, reverse: Value) -> list[Case]:
        """Return the items as `sorted` does."""
        self.give_up_if(type(reverse) is not bool, "a `reverse` that varies", "Use `if`")

        def check(members: list[Value]) -> None:
            self.give_up_if(key is not None, "`sorted` on a set, with a key", "Sort it twice")
            self.require_no_lookalikes(members)

        self.ask_for_length(source)
        items = list(self.pull(self.in_any_order(source, check)))
        with self.without_effects("the key of `sorted`"):
            ranks = [
                x if key is None else self.under(when, self.call, key, [x], {}) for when, x in items
            ]
        # If any two ranks can be put in order, it doesn't matter which items are there.
        is_total = all(issubclass(kind, int | str | tuple) for kind in types_within(ranks))
        if not is_total or not is_plain(ranks):
            known = self.expanded(Collection(list, [(True, rank) for rank in ranks]), most=1)
            if known and is_plain(known[0][1]) and all(when is True for when, _ in items):
                ranks = known[0][1]
            else:
                self.give_up_if(key is not None, "a key that depends on the input", advice.LISTED)
                listed = Collection(list, items)
                return items_of(self.natively("`sorted` on items", sorted, listed, reverse=reverse))
        with self.without_effects("`sorted`"):  # the items that clash may not both be there
            order = self.attempt(sorted, range(len(items)), key=ranks.__getitem__, reverse=reverse)
        return [items[index] for index in order]

    # Sets

    def _as_set(self, items: Value) -> Value:
        with self.without_effects("the argument of a set's method"):  # Python may stop part way
            return self.set_of(set, items)

    def _combined(self, operator: str, members: Value, others: Sequence[Value]) -> Value:
        members = self.collection(type_of(members), items_of(members))
        for each in others:
            members = self.binary(operator, members, self._as_set(each))
        return members

    def _set_copy(self, members: Value, /) -> Value:
        return self.collection(set, items_of(members))

    def _set_union(self, members: Value, /, *others: Value) -> Value:
        return self._combined("or", members, others)

    def _set_intersection(self, members: Value, /, *others: Value) -> Value:
        return self._combined("and", members, others)

    def _set_difference(self, members: Value, /, *others: Value) -> Value:
        return self._combined("sub", members, others)

    def _set_symmetric_difference(self, members: Value, other: Value, /) -> Value:
        return self._combined("xor", members, [other])

    def _set_issubset(self, members: Value, other: Value, /) -> Value:
        return self.binary("le", members, self._as_set(other))

    def _set_issuperset(self, members: Value, other: Value, /) -> Value:
        return self.binary("ge", members, self._as_set(other))

    def _set_isdisjoint(self, members: Value, other: Value, /) -> Value:
        return self.binary("le", members, self.binary("sub", members, self._as_set(other)))

    def _set_add(self, target: Value, item: Value, /) -> None:
        self.insert(target, item)

    def _set_update(self, target: Value, other: Value, /) -> None:
        self.changing(target)
        with self.hiding_items(target):  # Python adds each item before it works out the next
            others = self._as_set(other)
        target.is_in_order = False
        for when, item in items_of(others):
            self.under(when, self.insert, target, item)

    def _set_difference_update(self, target: Value, other: Value, /) -> None:
        self.changing(target)
        with self.hiding_items(target):
            others = self._as_set(other)
        self.rewrite(target, self.without(target, others))

    def _set_discard(self, target: Value, item: Value, /) -> None:
        self.require_hashable(item)
        self.rewrite(target, self.without(target, (item,)))

    def _set_remove(self, target: Value, item: Value, /) -> None:
        self.raise_if(no(self.contains(target, item)), KeyError(item))
        self._set_discard(target, item)

    # Dicts

    def _dict_get(self, mapping: Value, key: Value, default: Value = None, /) -> Value:
        return self.value_for(mapping, key, default)

    def _dict_setdefault(self, mapping: Value, key: Value, default: Value = None, /) -> Value:
        self.under(no(self.contains(mapping, key)), self.insert, mapping, key, default)
        return self.value_for(mapping, key, default)

    def _dict_copy(self, mapping: Value, /) -> Value:
        return self.collection(dict, items_of(mapping))

    def _dict_update(self, mapping: Value, other: Value, /) -> None:
        self.give_up_if(kind_of(other) is not dict, "`update` with this", "Give it a dict")
        for when, pair in items_of(other):
            self.under(when, self.insert, mapping, *pair)

    def _counter_update(self, counts: Value, items: Value, /) -> None:
        is_usual = type_of(items) in (tuple, list, str, range, Stream)
        self.give_up_if(not is_usual, "counting this", "Give it a list or a generator")

        def count(item: Value) -> None:
            self.insert(counts, item, self.binary("add", self.value_for(counts, item, 0), 1))

        for when, item in self.pull(self.iterate(items)):
            self.under(when, count, item)

    def _dict_items(self, mapping: Value, /) -> Value:
        return Stream(self.watching([mapping], items_of(mapping)), is_iterator=False)

    def _dict_keys(self, mapping: Value, /) -> Value:
        return Stream(self.iterate(mapping), is_iterator=False)

    def _dict_values(self, mapping: Value, /) -> Value:
        values = [(when, value) for when, (_, value) in items_of(mapping)]
        return Stream(self.watching([mapping], values), is_iterator=False)

    # Text

    def _str_join(self, separator: Value, items: Value, /) -> Value:
        parts = self.all_items(items)
        if type(separator) is str and not separator:
            return self.joined(parts)
        parts = by_position(parts)
        later = [(when, each) for when, part in parts[1:] for each in (separator, part)]
        return self.joined(parts[:1] + later)

    def _str_count(self, text: Value, wanted: Value, /, *ends: Value) -> Value:
        def of_plain(letter: Value) -> Value:
            if is_symbolic(text) and type(letter) is str and len(letter) == 1 and not ends:
                return sum(both(when, self.equal(item, letter)) for when, item in text.items)
            return self.natively("`count` on text", str.count, text, letter, *ends)

        return self.each(self.cases(wanted, "text"), of_plain)

    def _str_format(self, template: Value, /, *values: Value) -> Value:
        """Fill in fields such as `{}` and `{:08b}`. Others can read attributes."""
        parts: list[Value] = []
        is_known = type(template) is str
        with self.without_effects("`str.format`"):
            pieces = self.attempt(list, Formatter().parse(template)) if is_known else []
        fields = [piece for piece in pieces if piece[1] is not None]
        is_simple = not any(name or how or "{" in (form or "") for _, name, form, how in fields)
        if not is_known or not is_simple or len(fields) != len(values):
            self.give_up("this use of `str.format`", "Use an f-string")
        waiting = iter(values)
        for text, name, form, _ in pieces:
            parts += [text] if name is None else [text, self.formatted(next(waiting), form)]
        return self.joined([(True, part) for part in parts])

    def _str_rjust(self, text: Value, width: Value, filling: Value = " ", /) -> Value:
        if has_only(text, "01") and type(filling) is str and filling == "0":
            return self._str_zfill(text, width)
        return self.natively("`rjust` on text", str.rjust, text, width, filling)

    def _str_zfill(self, text: Value, width: Value, /) -> Value:
        if not has_only(text, "01") or type(width) is not int:
            return self.natively("`zfill` on text", str.zfill, text, width)
        digits = by_position(text.items[::-1])
        digits += [(False, "0")] * (width - len(digits))
        padded = [
            (at < width or when, either(when, digit, "0"))
            for at, (when, digit) in enumerate(digits)
        ]
        return self.collection(str, padded[::-1])
