"""The built-in functions and methods that can be followed. Calling any other gives up."""

import functools
import inspect
import itertools
import math
import operator
from collections.abc import Iterator, Mapping, Sequence
from enum import EnumType
from functools import partial
from types import UnionType
from typing import Any, get_args

import attrs

from tictacspec_proofs.interpreter import library
from tictacspec_proofs.interpreter.expressions import OPERATORS, Closure
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    BuiltInMethod,
    Stream,
    class_attribute,
    kind_of,
)
from tictacspec_proofs.interpreter.operators import types_within
from tictacspec_proofs.interpreter.paths import STOPPED, UNKNOWN_TEXT, is_plain
from tictacspec_proofs.interpreter.statements import Statements
from tictacspec_proofs.symbolic.terms import NUMERIC, Number, Numeric, Value, both, bounds, no
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    is_symbolic,
    items_of,
    type_of,
)

_WRITTEN_OUT: dict[Any, Any] = {
    any: library.any_,
    all: library.all_,
    sum: library.sum_,
    min: library.min_,
    max: library.max_,
    functools.reduce: library.reduce_,
    dict.fromkeys: library.fromkeys,
    map: library.map_,
    filter: library.filter_,
    itertools.chain: library.chain_,
}
# These depend on nothing but their arguments, so Python's own are called on each plain case.
_PURE = {range, divmod, round, pow, hex, oct, chr, ord, format, float, bytes, slice}
_PURE |= {math.prod, math.isqrt, math.gcd, math.comb, math.floor, math.ceil}
_COMBINATORS = {itertools.product, itertools.combinations, itertools.permutations}
_BINARY = {
    getattr(operator, f"__{name}__"): name
    for name in OPERATORS.values()
    if name not in ("neg", "pos", "invert")
}


class Builtins(Statements):
    """This layer has a method `_builtin_name` for each built-in that needs more than a table."""

    def call_builtin(
        self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        name = function.__name__
        if function in _WRITTEN_OUT:
            return self.call(_WRITTEN_OUT[function], args, keywords)
        if function in _PURE:
            return self.natively(f"`{name}`", function, *args, **keywords)
        if function in _BINARY and len(args) == 2 and not keywords:
            return self.binary(_BINARY[function], *args)
        if function in _COMBINATORS:
            return self._combined(function, args, keywords)
        if function in (tuple, list, set, frozenset) and len(args) <= 1 and not keywords:
            return self._collected(function, *args)
        if getattr(function, "__objclass__", None) in BUILT_IN and args:  # as in `str.lower`
            kinds = {type_of(case) for _, case in alternatives(args[0])}
            self.give_up_if(kinds != {function.__objclass__}, f"this call of `{name}`")
            return self.call(self.attribute(args[0], name), args[1:], keywords)
        method = getattr(self, f"_builtin_{name}", None)
        is_the_builtin = function.__module__ == "builtins" if method else False
        if method and is_the_builtin and _fits(method, args, keywords):
            return method(*args, **keywords)
        return self.give_up(f"this call of `{name}`")

    def _collected(self, kind: type, items: Value = ()) -> Value:
        if kind in (set, frozenset) and kind_of(items) in (set, frozenset):
            return self.collection(kind, items_of(items))
        return self.collection(kind, self.pull(self.iterate(items)))

    def _combined(
        self, function: Any, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        self.give_up_if(not is_plain(tuple(keywords.values())), f"`{function.__name__}`")
        iterables, sizes = (args, ()) if function is itertools.product else (args[:1], args[1:])
        self.give_up_if(not is_plain(tuple(sizes)), f"`{function.__name__}` of a size that varies")
        with self.without_effects("an argument of `itertools`"):  # Python may check sizes first
            pools = [self.certain(self.all_items(each), "`itertools`") for each in iterables]
        return Stream((True, each) for each in self.attempt(function, *pools, *sizes, **keywords))

    # Conversions and types

    def _builtin_bool(self, value: Value = False, /) -> Value:
        return self.truth(value)

    def _builtin_int(self, *args: Value) -> Value:
        if len(args) == 1 and type(args[0]) in NUMERIC:
            return args[0] + 0
        return self.natively("`int`", int, *args)

    def _builtin_abs(self, value: Value, /) -> Value:
        if type(value) in NUMERIC:
            return self.call(library.abs_, [value], {})
        return self.natively("`abs`", abs, value)

    def _builtin_bin(self, value: Value, /) -> Value:
        if type(value) is not Number or bounds(value)[0] < 0 or self.expanded(value, 256):
            return self.natively("`bin`", bin, value)
        digits = [
            (at == 0 or value >> at != 0, either(is_set, "1", "0"))
            for at, is_set in enumerate(value.bits)
        ]
        return self.collection(str, [(True, "0"), (True, "b"), *reversed(digits)])

    def _builtin_str(self, value: Value = "", /) -> Value:
        return self.text_of(value, str)

    def _builtin_repr(self, value: Value, /) -> Value:
        return self.text_of(value, repr)

    def _builtin_len(self, value: Value, /) -> Value:
        return self.length(value)

    def _builtin_dict(self, source: Value = (), /, **more: Value) -> Value:
        self.give_up_if(kind_of(source) is None and type(source) is not Stream, "`dict` of this")

        def pairs() -> Iterator[Case]:
            if kind_of(source) is dict:
                yield from items_of(source)
            else:
                for when, item in self.pull(self.iterate(source)):
                    if (pair := self.under(when, self.unpack, item, 2)) is not STOPPED:
                        yield when, tuple(pair)
            yield from items_of(more)

        return self.collection(dict, pairs())

    def _builtin_getattr(self, value: Value, name: Value, /) -> Value:
        def read(plain: Value) -> Value:
            self.give_up_if(type(plain) is not str or not plain, "`getattr` without a name")
            return self.attribute(value, plain)

        return self.each(self.cases(name, "a name"), read)

    def _builtin_type(self, value: Value, /) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, self._builtin_type)
        is_unlike_the_real = isinstance(value, Stream | Closure | BuiltInMethod | partial | super)
        self.give_up_if(is_unlike_the_real, "the type of an iterator or a function")
        return str if value is UNKNOWN_TEXT else type_of(value)

    def _builtin_isinstance(self, value: Value, classes: Value, /) -> Value:
        return self.split(value, lambda case: self.is_instance(case, classes))

    def is_instance(self, value: Value, classes: Value) -> Value:
        if type(classes) in (tuple, UnionType):
            parts = classes if type(classes) is tuple else get_args(classes)
            return any(self.is_instance(value, each) for each in parts)
        cls = self._builtin_type(value)
        is_abstract = isinstance(classes, type) and classes.__module__ == "collections.abc"
        is_usual = type(classes) in (type, EnumType) or is_abstract
        if not is_usual or class_attribute(cls, "__class__") is not vars(object)["__class__"]:
            self.give_up("`isinstance` with a class that decides for itself")
        return issubclass(cls, classes)

    def evolve(self, record: Value, /, **changes: Value) -> Value:
        """Do what `attrs.evolve` does."""
        if type(record) is Choice:
            return self.each(record.cases, lambda case: self.evolve(case, **changes))
        self.give_up_if(not attrs.has(type(record)), "`evolve` on something that attrs didn't make")
        fields = [field for field in attrs.fields(type(record)) if field.init]
        kept = {field.alias: self.attribute(record, field.name) for field in fields}
        return self.call(type(record), [], kept | changes)

    # Iterators

    def _builtin_iter(self, items: Value, /) -> Value:
        return Stream(self.iterate(items))

    def _builtin_next(self, items: Value, /, *default: Value) -> Value:
        self.give_up_if(type(items) is not Stream or not items.is_iterator, "`next` on this")
        return self.call(library.next_, [items, *default], {})

    def _builtin_enumerate(self, iterable: Value, start: Value = 0) -> Value:
        self.give_up_if(type_of(start) is not int, "`enumerate` from something that is no number")

        def numbered(items: Iterator[Case], index: Value) -> Iterator[Case]:
            for when, item in items:
                yield when, (index, item)
                index = index + when

        return Stream(numbered(self.iterate(iterable), start))

    def _builtin_zip(self, *parts: Value, strict: Value = False) -> Value:
        self.give_up_if(type(strict) is not bool, "`zip` with a `strict` that varies")

        def certain(source: Iterator[Case]) -> Iterator[Value]:
            return (self.certain([case], "`zip`")[0] for case in source)

        zipped = zip(*[certain(self.iterate(part)) for part in parts], strict=strict)

        def rows() -> Iterator[Case]:
            while True:
                try:
                    row = next(zipped, None)
                except ValueError as error:
                    self.fail(error)
                if row is None:
                    return
                yield True, row

        return Stream(rows())

    def _builtin_reversed(self, items: Value, /) -> Value:
        self.give_up_if(kind_of(items) not in (tuple, list, str, range), "`reversed` on this")
        # The items are taken now, and the second loop only watches for a change to them.
        pairs = zip(items_of(items)[::-1], self.watching(items), strict=True)
        return Stream(item for item, _ in pairs)

    def _builtin_sorted(self, items: Value, /, *, reverse: Value = False) -> Value:
        is_set = kind_of(items) in (set, frozenset)
        listed = Collection(list, items_of(items) if is_set else self.all_items(items))
        # Sets have no complete order, so the result would depend on the order that they came in.
        has_sets = is_set and frozenset in types_within(Collection(tuple, listed.items))
        self.give_up_if(has_sets, "`sorted` on a set of sets")
        ordered = self.natively("`sorted`", sorted, listed, reverse=reverse)
        return self.collection(list, items_of(ordered))

    # Methods

    def call_method(
        self, method: BuiltInMethod, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        receiver, name = method.receiver, method.name
        kind = type_of(receiver)
        special = getattr(self, f"_{kind.__name__}_{name}", None)
        if special and _fits(special, [receiver, *args], keywords):
            return special(receiver, *args, **keywords)
        is_bare = not args and not keywords
        if isinstance(receiver, Numeric) and name in ("bit_count", "bit_length") and is_bare:
            return getattr(receiver, name)()
        if kind in (tuple, list) and name in ("count", "index") and len(args) == 1 and not keywords:
            return self.call(getattr(library, name), [receiver, *args], {})
        if kind in (list, set, dict):
            self.give_up(f"the method `{name}` of a {kind.__name__}")
        self.give_up_if(name in ("format", "format_map"), "`str.format`")  # it can read attributes
        return self.natively(f"`{name}`", getattr(kind, name), receiver, *args, **keywords)

    def _list_append(self, target: Value, item: Value, /) -> None:
        self.append(target, item)

    def _list_extend(self, target: Value, items: Value, /) -> None:
        self.extend(target, items)

    def _list_copy(self, source: Value, /) -> Value:
        return self.collection(list, items_of(source))

    def _set_add(self, target: Value, item: Value, /) -> None:
        self.insert(target, item)

    def _set_issubset(self, items: Value, others: Value, /) -> Value:
        return self.binary("le", items, self._collected(set, others))

    def _set_issuperset(self, items: Value, others: Value, /) -> Value:
        with self.without_effects("`issuperset`"):  # Python may stop before the last item
            return self.binary("ge", items, self._collected(set, others))

    def _set_isdisjoint(self, items: Value, others: Value, /) -> Value:
        with self.without_effects("`isdisjoint`"):  # Python may stop before the last item
            return no(self.truth(self.binary("and", items, self._collected(set, others))))

    def _dict_get(self, mapping: Value, key: Value, default: Value = None, /) -> Value:
        return self.value_for(mapping, key, default)

    def _dict_items(self, mapping: Value, /) -> Value:
        return Stream(self.watching(mapping), is_iterator=False)

    def _dict_keys(self, mapping: Value, /) -> Value:
        return Stream(self.iterate(mapping), is_iterator=False)

    def _dict_values(self, mapping: Value, /) -> Value:
        return Stream(((when, x[1]) for when, x in self.watching(mapping)), is_iterator=False)

    def _str_join(self, separator: Value, items: Value, /) -> Value:
        parts = self.all_items(items)
        if type(separator) is str and not separator:
            return self.joined(parts)
        parts = by_position(parts)
        later = [(when, each) for when, part in parts[1:] for each in (separator, part)]
        return self.joined(parts[:1] + later)

    def _str_count(self, text: Value, wanted: Value, /) -> Value:
        def of_plain(letter: Value) -> Value:
            if is_symbolic(text) and type(letter) is str and len(letter) == 1:
                return sum(both(when, self.equal(item, letter)) for when, item in text.items)
            return self.natively("`count`", str.count, text, letter)

        return self.each(self.cases(wanted, "text"), of_plain)


def _fits(method: Any, args: Sequence[Value], keywords: Mapping[str, Value]) -> bool:
    try:
        _signature(method.__func__).bind(None, *args, **keywords)
    except TypeError:
        return False
    return True


_signature = functools.cache(inspect.signature)
