"""`in`, `len`, and reading and setting an item."""

import operator
from collections import defaultdict, deque
from enum import EnumType

from tictacspec_proofs.interpreter import advice, library
from tictacspec_proofs.interpreter.admission import is_plain
from tictacspec_proofs.interpreter.allowed import LARGEST_TABLE, MOST_CASES
from tictacspec_proofs.interpreter.objects import (
    BUILT_IN,
    MISSING,
    SETS,
    Stream,
    Wrapper,
    base_type,
    described,
    kind_of,
    python_method,
    unwrapped,
)
from tictacspec_proofs.interpreter.operators import Operators
from tictacspec_proofs.symbolic.terms import (
    NUMERIC,
    Number,
    Value,
    all_of,
    any_of,
    both,
    bounds,
    look_up,
    no,
)
from tictacspec_proofs.symbolic.values import (
    Choice,
    Collection,
    by_position,
    either,
    items_of,
    length_of,
    merge,
    type_of,
)

_SMALLER_TABLES = "Split it into smaller tables, such as one for each byte"


class Indexing(Operators):
    """This layer looks inside collections."""

    def contains(self, container: Value, item: Value) -> Value:
        container = unwrapped(container)
        kind = kind_of(container)
        if kind in (tuple, list):
            return self.is_among(item, container)
        if type(container) is Choice:
            return self.each(container.cases, lambda case: self.contains(case, item))
        if kind in (*SETS, dict):
            self.require_hashable(item)
            if self._can_really_look_up(container, item):
                return self._look_up(item, container.__contains__)
            return any_of(x for x in self.matches(self.keys_of(container), item) if x is not False)
        if kind is str and type(container) is Collection:
            return self.each(self.cases(item, "text"), lambda text: self._occurs(text, container))
        if kind is range and container.step == 1 and type_of(item) in (bool, int):
            return both(
                self.binary("ge", item, container.start), self.binary("lt", item, container.stop)
            )
        if kind:
            return self.natively("`in`", operator.contains, container, item)
        if method := python_method(container, "__contains__"):
            return self.truth(self.call(method, [container, item], {}))
        if type(container) is Stream and not container.is_iterator:
            self.require_hashable(item)  # a view of a dict may look the item up by its hash
        if type(container) is Stream or python_method(container, "__iter__"):
            return self.call(library.contains, [container, item], {})
        return self.give_up(f"`in` on {described(container)}", advice.USE_A_LIST)

    def _occurs(self, text: Value, characters: Collection) -> Value:
        is_odd = type(text) is not str or not text
        self.give_up_if(
            is_odd, "`in` on text, with nothing to look for", "Use text that isn't empty"
        )
        if len(text) == 1:
            return self.is_among(text, characters)
        letters = self.certain(characters.items, "looking for text")
        starts = range(len(letters) - len(text) + 1)
        return any_of(all_of(map(self.equal, text, letters[start:])) for start in starts)

    def _can_really_look_up(self, container: Value, key: Value) -> bool:
        """Return whether a set or a dict is a real one, and the key has few enough cases."""
        if type(container) is Collection:
            return False
        if self.expanded(key) is not None:
            return True
        if len(container) > MOST_CASES:
            what = f"a set or a dict of {len(container):,} entries, as the limit is {MOST_CASES:,}"
            self.give_up(what, _SMALLER_TABLES)
        return False

    def _look_up(self, key: Value, work: Value) -> Value:
        """Use a real set or dict with each plain case of a key."""
        return self.each(self.cases(key, "a key"), lambda plain: self.attempt(work, plain))

    def length(self, value: Value) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, self.length)
        if type(value) in (Collection, Wrapper):
            return length_of(unwrapped(value).items)
        if python_method(value, "__len__"):
            return self.own_length(value)
        if type_of(value) in (bool, int):
            self.fail(TypeError("a number has no len()"))
        if base_type(value) in BUILT_IN or type(value) is EnumType:
            return self.attempt(len, value)
        return self.give_up(f"`len` of {described(value)}", advice.USE_A_LIST)

    def item(self, container: Value, key: Value) -> Value:
        """Return `container[key]`."""
        if type(container) is Choice:
            return self.each(container.cases, lambda case: self.item(case, key))
        if type(container) is Wrapper:
            return self._item_of_wrapper(container, key)
        kind = kind_of(container)
        if kind is dict:
            return self.value_for(container, key, MISSING)
        if kind in (tuple, list, str, range, bytes):
            if type(key) is Number and (table := self._as_table(container, key)):
                self.raise_if(key >= len(table), IndexError("the index is out of range"))
                return look_up(table, key)
            if type(key) is int:
                return self._at(container, key)
            return self.each(self.cases(key, "an index"), lambda at: self._at(container, at))
        if method := python_method(container, "__getitem__"):
            return self.call(method, [container, key], {})
        if type(container) is type and container in (tuple, list, set, frozenset, dict):
            return self.attempt(operator.getitem, container, ())  # an annotation, as `list[int]`
        return self.give_up(f"indexing {described(container)}", advice.LISTED)

    def _item_of_wrapper(self, wrapper: Wrapper, key: Value) -> Value:
        if wrapper.kind is deque:
            self.give_up_if(type(key) not in NUMERIC, "this index of a `deque`", advice.USE_A_LIST)
            return self.item(wrapper.inner, key)
        if wrapper.kind is defaultdict:

            def fill_in() -> None:
                self.insert(wrapper.inner, key, self.call(wrapper.factory, [], {}))

            self.under(no(self.contains(wrapper, key)), fill_in)
        return self.value_for(wrapper.inner, key, MISSING if wrapper.kind is defaultdict else 0)

    def _as_table(self, sequence: Value, index: Number) -> list[Value] | None:
        """Return a sequence's items if they are all bools or all ints, and the index is from 0."""
        if bounds(index)[0] < 0 or type(sequence) is range:
            return None
        items = items_of(sequence)
        kinds = {type(item) if when is True else None for when, item in items}
        if kinds not in ({int}, {bool}):
            return None
        if len(items) > LARGEST_TABLE:
            what = f"a table of {len(items):,} numbers, as the limit is {LARGEST_TABLE:,}"
            self.give_up(what, _SMALLER_TABLES)
        return [item for _, item in items]

    def _at(self, sequence: Value, index: Value) -> Value:
        self.give_up_if(not is_plain(index), "an index that isn't a number", advice.MEND)
        kind = base_type(sequence)
        if type(index) is slice and (type(sequence) is Collection or kind is list):
            return self._slice(sequence, index)
        if type(sequence) is not Collection:
            return self.attempt(operator.getitem, sequence, index)
        index = self.attempt(operator.index, index)
        items, distance = (sequence.items, index) if index >= 0 else (sequence.items[::-1], ~index)
        is_there, item = [*by_position(items, distance + 1)[distance:], (False, None)][0]
        self.raise_if(no(is_there), IndexError(f"{kind.__name__} index out of range"))
        return item

    def _slice(self, sequence: Value, part: slice) -> Value:
        items = items_of(sequence)
        ends = part.start, part.stop, part.step
        # The length may vary, but these slices count only items that are there on every path.
        sure = next((at for at, (when, _) in enumerate(items) if when is not True), len(items))
        is_tail = ends[1:] == (None, None) and ends[0] in range(sure + 1)
        if sure < len(items) and not is_tail and ends != (None, None, -1):
            if not all(each is None or (type(each) is int and each >= 0) for each in ends):
                return self.natively("a slice of a sequence", operator.getitem, sequence, part)
            items = by_position(items, part.stop)
        return self.collection(type_of(sequence), self.attempt(operator.getitem, items, part))

    def value_for(self, mapping: Value, key: Value, default: Value) -> Value:
        """Return a dict's value for a key. Where it is missing, return the default or raise."""
        self.require_hashable(key)
        if type(mapping) is defaultdict and default is MISSING:
            is_missing = no(self.contains(mapping, key))
            self.give_up_if(is_missing, "a key that the defaultdict would add", "Use `get`")
            default = next(iter(mapping.values()), None)  # it is needed only after giving up
        if self._can_really_look_up(mapping, key):
            work = mapping.__getitem__ if default is MISSING else lambda x: mapping.get(x, default)
            return self._look_up(key, work)
        found = self.matches(self.keys_of(mapping), key)
        cases = [
            (is_this, value)
            for is_this, (_, (_, value)) in zip(found, items_of(mapping), strict=True)
            if is_this is not False
        ]
        is_missing = self.note_branch(self.line, no(any_of(when for when, _ in cases)))
        if default is not MISSING:
            return merge([*cases, (is_missing, default)])
        self.raise_if(is_missing, KeyError(key))
        return merge(cases)

    def set_item(self, target: Value, key: Value, value: Value) -> None:
        """Do `target[key] = value`."""
        if type(target) is Choice:
            self.each(target.cases, lambda case: self.set_item(case, key, value))
        elif type(target) is Wrapper and (target.kind is not deque or type(key) in NUMERIC):
            self.set_item(target.inner, key, value)
        elif method := python_method(target, "__setitem__"):
            self.call(method, [target, key, value], {})
        elif kind_of(target) is dict:
            self.insert(target, key, value)
        elif kind_of(target) is list:
            self.each(self.cases(key, "an index"), lambda at: self._set_at(target, at, value))
        else:
            self.give_up(f"setting an item of {described(target)}", "Use a list or a dict")

    def _set_at(self, target: Collection, index: Value, value: Value) -> None:
        when = self.changing(target)
        self.give_up_if(not is_plain(index), "an index that isn't a number", advice.MEND)
        items = self.certain(target.items, "setting an item")
        if type(index) is not slice:
            old = self.attempt(operator.getitem, items, index)
            target.items[index] = True, either(when, value, old)
            return
        self.attempt(operator.getitem, items, index)
        with self.without_effects("the items for a slice"):
            new = self.certain(self.all_items(value), "setting a slice")
        self.attempt(operator.setitem, items, index, new)
        self.rewrite(target, [(True, item) for item in items])
