"""Attributes, iteration, and making and changing collections."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, EnumType
from functools import partial
from operator import itemgetter
from types import (
    FunctionType,
    MemberDescriptorType,
    MethodDescriptorType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from tictacspec_proofs.interpreter.paths import STOPPED, Paths, UnknownText
from tictacspec_proofs.symbolic.terms import (
    NUMERIC,
    Symbolic,
    Value,
    all_of,
    any_of,
    both,
    no,
    truth,
)
from tictacspec_proofs.symbolic.values import (
    Case,
    Choice,
    Collection,
    alternatives,
    by_position,
    either,
    is_symbolic,
    items_of,
    merge,
    type_of,
)

MISSING: Any = object()  # stands for a variable or an attribute that has no value

COLLECTIONS: frozenset[type] = frozenset({tuple, list, str, set, frozenset, dict, range, bytes})
BUILT_IN: frozenset[type] = COLLECTIONS | {bool, int, float, type(None)}

_ORDINARY_ACCESS = [cls.__getattribute__ for cls in (object, BaseException, SimpleNamespace)]


class Stream(Symbolic):
    """A stream is an iterator, or a view of a dict. Its items are worked out only when needed."""

    def __init__(self, items: Iterator[Case], is_iterator: bool = True) -> None:
        self.items: Iterator[Case] | None = items  # None once it has been used
        self.is_iterator = is_iterator


class BuiltInMethod(Symbolic):
    """This is a method of a number, a string or a collection, together with its owner."""

    def __init__(self, receiver: Value, name: str) -> None:
        self.receiver, self.name = receiver, name


def class_attribute(cls: type, name: str, after: type | None = None) -> Value:
    """Look a name up in a class and its bases without running any code."""
    bases = cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__
    return next((vars(base)[name] for base in bases if name in vars(base)), MISSING)


def python_method(value: Value, name: str) -> Value:
    """Return the method of this name if the value's class defines it in Python, or else None."""
    if isinstance(value, Symbolic | Enum):
        return None
    method = class_attribute(type(value), name)
    return method if type(method) is FunctionType else None


def kind_of(value: Value) -> type | None:
    """Return the built-in type of collection that all cases of a value have, if there is one."""
    kinds = {type_of(case) for _, case in alternatives(value)}
    return kinds.pop() if len(kinds) == 1 and kinds <= COLLECTIONS else None


def described(value: Value) -> str:
    """Say what kind of thing a value is, for a message."""
    if type(value) is UnknownText:
        return "text whose characters aren't known"
    if type(value) is Stream:
        return "an iterator" if value.is_iterator else "a view of a dict"
    if isinstance(value, Symbolic) and type_of(value) not in BUILT_IN:
        return "a function"
    return f"an object of class `{type_of(value).__name__}`"


class Objects(Paths):
    """This layer reads and changes objects."""

    def same_item(self, a: Value, b: Value) -> Value:
        raise NotImplementedError

    def require_hashable(self, value: Value) -> None:
        raise NotImplementedError

    def truth(self, value: Value) -> Value:
        """Return what `bool` would."""
        if type(value) in NUMERIC or value is None:
            return truth(value)
        if type(value) is Choice:
            return self.each(value.cases, self.truth)
        if type(value) is Collection:
            return any_of(when for when, _ in value.items)
        if type(value) in BUILT_IN:
            return bool(value)
        if not isinstance(value, Symbolic):
            for name, kind in (("__bool__", bool), ("__len__", int)):
                if method := python_method(value, name):
                    with self.without_effects(f"a `{name}`"):  # Python may ask once or twice
                        result = self.call(method, [value], {})
                    return self.split(result, partial(self._as_truth, kind))
                if class_attribute(type(value), name) is not MISSING:
                    return self.natively("`bool`", bool, value)
            return True
        return self.give_up("the truth of an iterator, or of text that isn't followed")

    def _as_truth(self, kind: type, result: Value) -> Value:
        self.give_up_if(type_of(result) is not kind or result < 0, "an odd `__bool__` or `__len__`")
        return truth(result)

    # Attributes

    def attribute(self, value: Value, name: str) -> Value:
        if type(value) is Choice:
            return self.each(value.cases, lambda case: self.attribute(case, name))
        if type_of(value) in BUILT_IN:
            if not hasattr(type_of(value), name):
                self.fail(AttributeError(f"{type_of(value).__name__!r} has no attribute {name!r}"))
            if name[0] != "_" and type(getattr(type_of(value), name)) is MethodDescriptorType:
                return BuiltInMethod(value, name)
        elif type(value) is ModuleType:
            if name in vars(value):
                return vars(value)[name]
        elif type(value) is super:
            cls, instance = value.__thisclass__, value.__self__  # type: ignore[attr-defined]
            return self._bound(class_attribute(type(instance), name, after=cls), instance, name)
        elif type(value) is EnumType and name in value.__members__:
            return value.__members__[name]
        elif type(value) is type and name[:2] != "__":
            return self._of_class(value, name)
        elif isinstance(value, Enum) and name in ("name", "value"):
            return self.natively("an enum", getattr, value, name)
        elif isinstance(value, BaseException):
            return self._of_exception(value, name)
        elif not isinstance(value, Symbolic | partial):  # a `partial` may stand for a method
            return self._of_instance(value, name)
        return self.give_up(f"the attribute `{name}`")

    def _of_exception(self, error: BaseException, name: str) -> Value:
        # The errors that the interpreter makes have Python's classes, but not its messages.
        if not self.is_made(error) or name.startswith("__"):
            self.give_up(f"the attribute `{name}` of this exception")
        found = self._of_instance(error, name)
        # The code runs on after an error, and may by now have changed what the exception holds.
        if self.was_raised(error) and self.can_change(found):
            self.give_up("something changeable in an exception")
        return found

    def _of_class(self, cls: type, name: str) -> Value:
        found = class_attribute(cls, name)
        if type(found) is FunctionType or (cls in BUILT_IN and found is not MISSING):
            return getattr(cls, name)
        if type(found) is classmethod:
            return partial(found.__func__, cls)
        return self._bound(found, MISSING, name)

    def _of_instance(self, value: Value, name: str) -> Value:
        cls = type(value)
        if class_attribute(cls, "__getattribute__") not in _ORDINARY_ACCESS:
            self.give_up(f"the attribute `{name}` of {described(value)}")
        found = class_attribute(cls, name)
        if type(found) is property:
            # Python would fall back on `__getattr__` if the property raised an AttributeError.
            self.give_up_if(hasattr(cls, "__getattr__"), "a class with `__getattr__`")
            return self.call(found.fget, [value], {})
        if name == "args" and found is BaseException.args:
            return value.args
        stored = self._stored(value, name)
        if stored is MISSING and found is not MISSING and type(found) is not MemberDescriptorType:
            return self._bound(found, value, name)
        if stored is MISSING and not hasattr(cls, "__getattr__"):
            self.fail(AttributeError(f"{cls.__name__!r} object has no attribute {name!r}"))
        return self.present(stored, f"the attribute `{name}`, which may be missing")

    def _stored(self, value: Value, name: str) -> Value:
        found = class_attribute(type(value), name)
        if type(found) is MemberDescriptorType:
            try:
                return found.__get__(value)
            except AttributeError:
                return MISSING
        if hasattr(type(found), "__set__") or hasattr(type(found), "__delete__"):
            self.give_up(f"the attribute `{name}`")
        return vars(value).get(name, MISSING) if type(value).__dictoffset__ else MISSING

    def _bound(self, found: Value, instance: Value, name: str) -> Value:
        """Return what a class's attribute gives when it is read through an instance."""
        if type(found) is staticmethod:
            return found.__func__
        if instance is not MISSING:
            is_base_init = name == "__init__" and found is not MISSING
            if type(found) is FunctionType or is_base_init:
                return partial(found, instance)
            if type(found) is classmethod:
                return partial(found.__func__, type(instance))
        if found is MISSING or hasattr(type(found), "__get__"):
            self.give_up(f"the attribute `{name}`")
        return found

    def present(self, value: Value, what: str) -> Value:
        """Give up on the paths where a value is `MISSING`, and return it for the others."""
        cases = [(when, case) for when, case in alternatives(value) if case is not MISSING]
        if len(cases) == len(alternatives(value)):
            return value
        self.give_up_if(no(any_of(when for when, _ in cases)), what)
        return merge(cases)

    def set_attribute(self, target: Value, name: str, value: Value) -> None:
        if type(target) is Choice:
            self.each(target.cases, lambda case: self.set_attribute(case, name, value))
            return
        when = self.changing(target)
        setter = class_attribute(type(target), "__setattr__")
        if type(target) is Collection or setter not in (
            object.__setattr__,
            BaseException.__setattr__,
        ):
            self.give_up(f"setting the attribute `{name}`")
        self.attempt(setattr, target, name, either(when, value, self._stored(target, name)))

    # Iteration

    def iterate(self, value: Value) -> Iterator[Case]:
        """Return the items that a `for` would get, each with the condition on which it is there."""
        if type(value) is Stream:
            items, value.items = value.items, None
            if items is None:
                self.give_up("a second use of an iterator")
            return items
        if type(value) is Choice and kind_of(value) not in (tuple, list, str):
            sources = [(when, self.under(when, self.iterate, case)) for when, case in value.cases]
            return (item for when, source in sources for item in self.pull(source, when))
        if kind := kind_of(value):
            if type(value) is Collection and kind in (set, frozenset):
                self.give_up("the order of a set that the function made")
            if kind is range:
                return ((True, item) for item in value)
            items = self.watching(value)
            return ((when, pair[0]) for when, pair in items) if kind is dict else items
        if type(value) is EnumType:
            return ((True, member) for member in value)  # type: ignore[var-annotated]
        if method := python_method(value, "__iter__"):
            iterator = self.call(method, [value], {})
            if type(iterator) is Stream and iterator.is_iterator:
                return self.iterate(iterator)
        if type_of(value) in BUILT_IN:
            self.fail(TypeError(f"{type_of(value).__name__!r} object is not iterable"))
        return self.give_up(f"a loop over {described(value)}")

    def watching(self, value: Value) -> Iterator[Case]:
        """Return a collection's items, and give up if it is changed before they are all read."""
        ids = [id(case) for _, case in alternatives(value)]
        counts, items = [*map(self.changes.get, ids)], items_of(value)

        def unchanged() -> Iterator[Case]:
            for item in (*items, None):
                if [*map(self.changes.get, ids)] != counts:
                    self.give_up("a collection that changes while it is being read")
                if item is not None:
                    yield item

        return unchanged() if any(self.is_made(x) for _, x in alternatives(value)) else iter(items)

    def pull(self, source: Iterator[Case], when: Value = True) -> Iterator[Case]:
        """Read items on the paths where a condition holds, and add that condition to theirs."""
        while source is not STOPPED:
            item = self.under(when, next, source, None)
            if item is None or item is STOPPED:
                return
            self.check_the_time()
            yield both(when, item[0]), item[1]

    def unpack(self, value: Value, size: int) -> Sequence[Value]:
        """Return exactly so many items, as `a, b = value` needs."""
        if type(value) is tuple and len(value) == size:
            return value
        if type(value) is Choice:
            rows = [(when, self.under(when, self.unpack, case, size)) for when, case in value.cases]
            rows = [(when, row) for when, row in rows if row is not STOPPED]
            return [self.each(rows, itemgetter(index)) for index in range(size)]
        if kind_of(value) or type_of(value) in BUILT_IN:
            items = by_position(self.all_items(value), size + 1)
        else:
            source = self.iterate(value)
            with self.without_effects("unpacking an iterator"):  # Python may stop before its end
                items = by_position(list(self.pull(source)), size + 1)
        wrong = ValueError(f"there aren't exactly {size} values to unpack")
        too_many = any_of(when for when, _ in items[size:])
        enough = len(items) >= size and all_of(when for when, _ in items[:size])
        self.raise_if(any_of([too_many, no(enough)]), wrong)
        return [item for _, item in items[:size]]

    def all_items(self, value: Value) -> list[Case]:
        return list(self.pull(self.iterate(value)))

    def certain(self, items: Iterable[Case], what: str) -> list[Value]:
        """Return items that are there on every path, or give up."""
        items = list(items)
        if any(when is not True for when, _ in items):
            self.give_up(f"{what}, on a collection whose length varies")
        return [item for _, item in items]

    # Making and changing collections

    def collection(self, kind: type, items: Iterable[Case]) -> Value:
        """Make a tuple, a list, a string, a set or a dict.

        A key that can't be hashed must be met before the error of a later item, so give a set or
        a dict an iterator that works out each item only when it is asked for.
        """
        result = Collection(kind, items if kind in (tuple, list, str) else ())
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

    def insert(self, target: Collection, key: Value, value: Value = None) -> None:
        """Add an item to a set, or set a key of a dict."""
        self.require_hashable(key)
        when, found = self.changing(target), []
        for index, (is_there, item) in enumerate(target.items):
            old_key = item[0] if target.kind is dict else item
            matches = self.under(is_there, self.same_item, old_key, key)
            found.append(matches is not STOPPED and both(is_there, matches))
            if target.kind is dict:
                changed = old_key, either(both(when, found[-1]), value, item[1])
                target.items[index] = is_there, changed
        if (is_new := both(when, no(any_of(found)))) is not False:
            target.items.append((is_new, (key, value) if target.kind is dict else key))

    def append(self, target: Collection, item: Value, is_there: Value = True) -> None:
        if (when := both(self.changing(target), is_there)) is not False:
            target.items.append((when, item))

    def extend(self, target: Collection, items: Value) -> None:
        """Add items to a list one by one, since a generator may look at the list in between."""
        for when, item in self.pull(self.iterate(items)):
            self.append(target, item, when)

    def is_text(self, value: Value) -> bool:
        return all(type_of(case) in (str, UnknownText) for _, case in alternatives(value))
