"""The listed functions of Python and its standard library."""

import itertools
import operator
import pkgutil
from abc import ABCMeta
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import FunctionType, UnionType
from typing import Any, get_args

from tictacspec_proofs.interpreter import advice, allowed, library
from tictacspec_proofs.interpreter.admission import is_plain
from tictacspec_proofs.interpreter.classes import METACLASSES
from tictacspec_proofs.interpreter.containers import types_within
from tictacspec_proofs.interpreter.expressions import Closure
from tictacspec_proofs.interpreter.methods import Methods
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    Stream,
    Wrapper,
    described,
    kind_of,
)
from tictacspec_proofs.interpreter.paths import STOPPED, UNKNOWN_TEXT
from tictacspec_proofs.interpreter.text import has_only
from tictacspec_proofs.symbolic.terms import NUMERIC, Symbolic, Value
from tictacspec_proofs.symbolic.values import Case, Choice, alternatives, items_of, type_of

# Each listed function, with its module and its name there.
LISTED: dict[Any, tuple[str, str]] = {
    pkgutil.resolve_name(f"{module}:{name}"): (module, name)
    for module, names in allowed.FUNCTIONS.items()
    for name in names
}

# These depend on nothing but their arguments, so Python's own are called on each plain case.
_PURE = {"bytes", "chr", "float", "hex", "ord", "pow", "range", "round", "slice"}
_PURE |= {"ceil", "comb", "floor", "gcd", "isqrt", "log2"}


class Builtins(Methods):
    """A listed function is pure, or has a method `_builtin_name` here, or is in `library`."""

    def call_builtin(
        self, function: Value, args: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        module, name = LISTED[function]
        self.require_keywords(name, allowed.FUNCTIONS[module][name], keywords)
        word = name.rpartition(".")[2]
        if word in _PURE:
            return self.natively(f"`{name}` on arguments", function, *args)
        if module == "operator":
            return self.call_if_it_fits(name, self._operator, [name.rstrip("_"), *args], {})
        if method := getattr(self, f"_builtin_{word.lower()}", None):
            return self.call_if_it_fits(name, method, args, keywords)
        return self.call(getattr(library, f"{word}_"), args, keywords)

    def _operator(self, name: str, a: Value, b: Value, /) -> Value:
        others: dict[str, Any] = {"eq": self.equal, "ne": self.not_equal, "getitem": self.item}
        return others[name](a, b) if name in others else self.binary(name, a, b)

    def _builtin_partial(self, function: Value, /, *args: Value, **keywords: Value) -> Value:
        self.give_up_if(not callable(function), "`partial` of this", "Use a lambda")
        return partial(function, *args, **keywords)

    # Numbers and text

    def _builtin_bool(self, value: Value = False, /) -> Value:
        return self.truth(value)

    def _builtin_int(self, value: Value = 0, /, base: Value = MISSING) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self._builtin_int(case, base))
        if base is MISSING:
            return value + 0 if type(value) in NUMERIC else self.natively("`int`", int, value)
        if type(base) is int and base == 2 and has_only(value, "01") and not self.expanded(value):
            return self.from_binary(value)
        return self.natively("`int` on text", int, value, base)

    def _builtin_from_bytes(self, source: Value, /, byteorder: Value = "big") -> Value:
        is_little = self.is_little_endian(byteorder)
        is_usual = kind_of(source) in (bytes, list, tuple)
        self.give_up_if(not is_usual, "this use of `from_bytes`", "Give it bytes or a list")
        parts, number = self.certain(items_of(source), "`from_bytes`"), 0
        for part in parts[::-1] if is_little else parts:
            is_odd = type(part) not in NUMERIC or (part < 0) | (part > 255)
            self.give_up_if(is_odd, "`from_bytes` on what may be no byte", advice.MEND)
            number = number << 8 | part
        return number

    def _builtin_abs(self, value: Value, /) -> Value:
        if type(value) in NUMERIC:
            return self.call(library.abs_, [value], {})
        return self.natively("`abs`", abs, value)

    def _builtin_divmod(self, a: Value, b: Value, /) -> Value:
        if type(a) in NUMERIC and type(b) in NUMERIC:
            return self.binary("floordiv", a, b), self.binary("mod", a, b)
        return self.natively("`divmod`", divmod, a, b)

    def _builtin_bin(self, value: Value, /) -> Value:
        if not self.is_wide(value):
            return self.natively("`bin` on a number", bin, value)
        return self.collection(str, [(True, "0"), (True, "b"), *self.binary_digits(value, 1)])

    def _builtin_format(self, value: Value, form: Value = "", /) -> Value:
        return self.formatted(value, form)

    def _builtin_str(self, value: Value = "", /) -> Value:
        return self.text_of(value, str)

    def _builtin_repr(self, value: Value, /) -> Value:
        return self.text_of(value, repr)

    # Objects and their types

    def _builtin_getattr(self, value: Value, name: Value, /) -> Value:
        def read(plain: Value) -> Value:
            self.give_up_if(type(plain) is not str, "`getattr` without a name", advice.MEND)
            return self.attribute(value, plain)

        return self.each(self.cases(name, "a name"), read)

    def _builtin_type(self, value: Value, /) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, self._builtin_type)
        if value is UNKNOWN_TEXT:
            return str
        if isinstance(value, Symbolic) and type_of(value) not in BUILT_IN:
            self.give_up(f"the type of {described(value)}", advice.LISTED)
        return type_of(value)

    def _builtin_isinstance(self, value: Value, classes: Value, /) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self._builtin_isinstance(case, classes))
        if type(classes) in (tuple, UnionType):
            parts = classes if type(classes) is tuple else get_args(classes)
            return any(self._builtin_isinstance(value, each) for each in parts)
        if type(classes) not in METACLASSES and type(classes) is not ABCMeta:
            what = f"`isinstance` with {described(classes)}"
            self.give_up(what, "Name a class, or a tuple of them")
        return issubclass(self._builtin_type(value), classes)

    # Collections

    def _builtin_len(self, value: Value, /) -> Value:
        return self.length(value)

    def _builtin_tuple(self, items: Value = (), /) -> Value:
        return self.collection(tuple, self.all_items(items))

    def _builtin_list(self, items: Value = (), /) -> Value:
        return self.collection(list, self.all_items(items))

    def _builtin_set(self, items: Value = (), /) -> Value:
        return self.set_of(set, items)

    def _builtin_frozenset(self, items: Value = (), /) -> Value:
        return self.set_of(frozenset, items)

    def _builtin_sorted(
        self, items: Value, /, *, key: Value = None, reverse: Value = False
    ) -> Value:
        return self.collection(list, self.in_sorted_order(items, key, reverse))

    def _builtin_counter(self, items: Value = (), /) -> Value:
        counter = Wrapper(Counter, self.collection(dict, []))
        self.call_method(counter, "update", [items], {})
        return counter

    def _builtin_defaultdict(self, factory: Value, /) -> Value:
        is_usual = type(factory) in (type, FunctionType, Closure)
        self.give_up_if(not is_usual, "this `defaultdict`", "Give it a class or a function")
        return Wrapper(defaultdict, self.collection(dict, []), factory)

    def _builtin_deque(self, items: Value = (), /) -> Value:
        return Wrapper(deque, self.collection(list, self.all_items(items)))

    def _builtin_dict(self, source: Value = (), /, **more: Value) -> Value:
        is_built_in = all(type_of(case) in BUILT_IN for _, case in alternatives(source))
        if not (is_built_in and kind_of(source)) and type(source) is not Stream:
            self.give_up(f"`dict` of {described(source)}", "Give it a dict, or pairs")

        def pairs() -> Iterator[Case]:
            if kind_of(source) is dict:
                yield from items_of(source)
            else:
                for when, item in self.pull(self.iterate(source)):
                    if (pair := self.under(when, self.unpack, item, 2)) is not STOPPED:
                        yield when, tuple(pair)
            yield from items_of(more)

        return self.collection(dict, pairs())

    # Many items to one result. These take a set too, where its order can't matter.

    def _builtin_any(self, items: Value, /) -> Value:
        return self.call(library.any_, [Stream(self.in_any_order(items, self._try_truths))], {})

    def _builtin_all(self, items: Value, /) -> Value:
        return self.call(library.all_, [Stream(self.in_any_order(items, self._try_truths))], {})

    def _try_truths(self, members: list[Value]) -> None:
        """Give up if the truth of any item can't be told, even one after the item that decides."""
        for member in members:
            self.truth(member)

    def _builtin_sum(self, items: Value, /, start: Value = 0) -> Value:
        def check(members: list[Value]) -> None:
            if not types_within([start, *members]) <= {bool, int}:
                self.give_up("`sum` over a set, of more than whole numbers", advice.FIXED_ORDER)

        return self.call(library.sum_, [Stream(self.in_any_order(items, check)), start], {})

    def _builtin_min(self, first: Value, /, *others: Value, **keywords: Value) -> Value:
        return self._extreme(library.min_, first, others, keywords)

    def _builtin_max(self, first: Value, /, *others: Value, **keywords: Value) -> Value:
        return self._extreme(library.max_, first, others, keywords)

    def _extreme(
        self, function: Any, first: Value, others: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        def check(members: list[Value]) -> None:
            shapes = {_shape(member) for member in members}
            if keywords.get("key") is not None or len(shapes) > 1 or None in shapes:
                what = "`min` or `max` over a set, with a key or with items of several kinds"
                self.give_up(what, advice.FIXED_ORDER)

        items = first if others else Stream(self.in_any_order(first, check))
        return self.call(function, [items, *others], keywords)

    def _builtin_reduce(self, function: Value, items: Value, /, *initial: Value) -> Value:
        def check(members: list[Value]) -> None:
            commutes = any(function is x for x in (operator.or_, operator.and_, operator.xor))
            if not commutes or not types_within([*initial, *members]) <= {bool, int}:
                self.give_up("the order of a set", advice.FIXED_ORDER)

        stream = Stream(self.in_any_order(items, check))
        return self.call(library.reduce_, [function, stream, *initial], {})

    # Iterators

    def _builtin_iter(self, items: Value, /) -> Value:
        return Stream(self.iterate_loosely(items))

    def _builtin_next(self, items: Value, /, *default: Value) -> Value:
        if type(items) is not Stream or not items.is_iterator:
            self.give_up(f"`next` on {described(items)}", "Give it a generator, or `iter(...)`")
        return self.call(library.next_, [items, *default], {})

    def _builtin_enumerate(self, iterable: Value, /, start: Value = 0) -> Value:
        is_odd = type(start) not in NUMERIC
        self.give_up_if(is_odd, "`enumerate` from what may be no number", advice.MEND)

        def numbered(items: Iterator[Case], index: Value) -> Iterator[Case]:
            for when, item in items:
                yield when, (index, item)
                index = index + when

        return Stream(numbered(self.iterate(iterable), start + 0))

    def _builtin_zip(self, *parts: Value, strict: Value = False) -> Value:
        self.give_up_if(type(strict) is not bool, "a `strict` that varies", "Use `if`")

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
        if kind_of(items) not in (tuple, list, str, range):
            self.give_up(f"`reversed` on {described(items)}", advice.USE_A_LIST)
        return Stream(self.watching([items], items_of(items)[::-1]))

    def _builtin_product(self, *pools: Value, repeat: Value = 1) -> Value:
        return self._arranged(itertools.product, pools, repeat=repeat)

    def _builtin_combinations(self, pool: Value, size: Value, /) -> Value:
        return self._arranged(itertools.combinations, [pool], r=size)

    def _builtin_permutations(self, pool: Value, size: Value = None, /) -> Value:
        return self._arranged(itertools.permutations, [pool], r=size)

    def _builtin_pairwise(self, items: Value, /) -> Value:
        if kind_of(items) not in (tuple, list, str, range):
            self.give_up(f"`pairwise` on {described(items)}", advice.USE_A_LIST)
        pairs = itertools.pairwise(self.certain(items_of(items), "`pairwise`"))
        return Stream(self.watching([items], [(True, pair) for pair in pairs]))

    def _arranged(self, function: Any, pools: Sequence[Value], **sizes: Value) -> Value:
        title = f"`{function.__name__}`"
        self.give_up_if(not is_plain(sizes), f"{title} of a size that varies", "Use `if`")
        with self.without_effects(f"an argument of {title}"):  # Python may check the size first
            lists = [self.certain(self.all_items(each), title) for each in pools]
        return Stream((True, each) for each in self.attempt(function, *lists, **sizes))


def _shape(value: Value) -> object:
    """Return something that two values share only if they are equal just when they are the same."""
    if isinstance(value, tuple):
        parts = tuple(map(_shape, value))
        return None if None in parts else (type(value), parts)
    if type(value) is Choice:
        return str if kind_of(value) is str else None
    return type_of(value) if type_of(value) in (bool, int, str) else None
