"""Statements about values that may be plain or symbolic. Nothing here branches on a symbol."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from tictacspec_proofs.symbolic.opaque import Opaque, Unfollowed
from tictacspec_proofs.symbolic.terms import (
    BOOLEAN,
    Term,
    Value,
    choose,
    node,
    number,
    truth,
    unordered,
)

_NUMBERS = (int, bool, Term)


def no(statement: Value) -> Value:
    return node("not", BOOLEAN, truth(statement)) if isinstance(statement, Term) else not statement


def all_of(statements: Iterable[Value]) -> Value:
    return _joined("and", statements, neutral=True)


def any_of(statements: Iterable[Value]) -> Value:
    return _joined("or", statements, neutral=False)


def implies(premise: Value, conclusion: Value) -> Value:
    return any_of([no(premise), conclusion])


def _joined(name: str, statements: Iterable[Value], neutral: bool) -> Value:
    terms = {}
    for statement in statements:
        if type(statement) is Term:
            terms[statement.serial] = truth(statement)
        elif bool(statement) != neutral:
            return not neutral
    if len(terms) > 1:
        return unordered(name, BOOLEAN, [*terms.values()])
    return terms.popitem()[1] if terms else neutral


class Choice(Opaque):
    """One of several plain values, such as a ruling's readings, each with its condition."""

    def __init__(self, cases: Mapping[Hashable, Value]) -> None:
        self.cases = cases

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` falls back on. The rule code is given choices of strings only."""
        return str if all(type(value) is str for value in self.cases) else Choice

    __hash__ = Opaque.__hash__

    def __eq__(self, other: object) -> Value:
        if not isinstance(other, Choice):
            return self.cases.get(other, False)
        return any_of(all_of([when, other == value]) for value, when in self.cases.items())

    def __ne__(self, other: object) -> Value:
        return no(self == other)

    def __bool__(self) -> bool:
        return bool(any_of(when for value, when in self.cases.items() if value))


def one_of(name: str, values: Sequence[Hashable]) -> Value:
    last = len(values) - 1
    index = number(name, last.bit_length())
    cases = {value: index == at for at, value in enumerate(values)}
    return Choice(cases | {values[last]: index >= last})


class Table(Opaque):
    """A dict of numbers in which a `Choice` can be looked up without a branch for each key."""

    def __init__(self, entries: dict[Hashable, int]) -> None:
        if type(entries) is not dict or any(type(each) is not int for each in entries.values()):
            raise Unfollowed("a table that is no plain dict of numbers")
        self._entries = entries
        self._known: dict[tuple[int, int], tuple[Value, Value, Value]] = {}

    def __contains__(self, key: Value) -> bool:
        return not self._look_up(key, 0)[0]

    def __getitem__(self, key: Value) -> Value:
        if key not in self:
            raise KeyError("a name that the table lacks")
        return self.get(key, 0)

    def get(self, key: Value, default: int) -> Value:
        return self._look_up(key, default)[1]

    def _look_up(self, key: Value, default: int) -> tuple[Value, Value, Value]:
        """Whether the key is missing, its entry, and the key, whose id must not be used again."""
        if (id(key), default) not in self._known:
            found, cases = 0, _cases(key)
            for name, when in cases.items():  # exactly one case applies
                found |= when * self._entries.get(name, default)
            missing = any_of(when for name, when in cases.items() if name not in self._entries)
            self._known[id(key), default] = missing, found, key
        return self._known[id(key), default]


def either(condition: Value, a: Value, b: Value) -> Value:
    """`a if condition else b`, part by part for tuples."""
    if not isinstance(condition, Term):
        return a if condition else b
    if a is b or (type(a) is type(b) and type(a) in (int, str) and a == b):
        return a
    if type(a) in _NUMBERS and type(b) in _NUMBERS:
        return choose(truth(condition), a, b)
    if isinstance(a, tuple):
        return rebuilt(a, [either(condition, x, y) for x, y in zip(a, b, strict=True)])
    ours, theirs = _cases(a), _cases(b)
    return Choice(
        {
            value: either(condition, ours.get(value, False), theirs.get(value, False))
            for value in {**ours, **theirs}
        }
    )


def first(*cases: Value) -> Value:
    """The value of the first (condition, value) pair that applies, or else the last argument."""
    result = cases[-1]
    for condition, value in reversed(cases[:-1]):
        result = either(condition, value, result)
    return result


def same(a: Value, b: Value) -> Value:
    """`a == b`, part by part for tuples."""
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all_of(map(same, a, b))
    return a == b


def renamed(value: Value, names: Mapping[Any, Hashable]) -> Value:
    """A plain value or a choice, under a one-to-one renaming."""
    if not isinstance(value, Choice):
        return names.get(value, value)
    return Choice({names.get(case, case): when for case, when in value.cases.items()})


def rebuilt(like: Value, parts: Iterable[Value]) -> Value:
    """A tuple of the same kind, named or not."""
    return tuple.__new__(type(like), parts)


def _cases(value: Value) -> Mapping[Hashable, Value]:
    return value.cases if isinstance(value, Choice) else {value: True}


def can_take(variables: Value, values: Value) -> Value:
    """Whether the variables, and the constants among them, can be made equal to the values."""
    seen: dict[int, Value] = {}

    def fits(variable: Value, value: Value) -> Value:
        if isinstance(variable, tuple):
            return len(variable) == len(value) and all_of(map(fits, variable, value))
        if type(variable) not in (Term, Choice):
            return same(variable, value)
        if id(variable) in seen:
            return same(seen[id(variable)], value)
        seen[id(variable)] = value
        if type(variable) is Choice:
            return any_of(value == case for case in variable.cases)
        bits = 1 if variable.width == BOOLEAN else variable.width - 1
        return all_of([value >= 0, value < 2**bits])

    return fits(variables, values)
