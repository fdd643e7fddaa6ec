"""Statements about values that may be plain or symbolic. Nothing here branches on a symbol."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from tictacspec_proofs.terms import BOOLEAN, Term, Value, choose, node, number, truth


def no(statement: Value) -> Value:
    return node("not", BOOLEAN, truth(statement)) if isinstance(statement, Term) else not statement


def all_of(statements: Iterable[Value]) -> Value:
    return _joined("and", statements, neutral=True)


def any_of(statements: Iterable[Value]) -> Value:
    return _joined("or", statements, neutral=False)


def implies(premise: Value, conclusion: Value) -> Value:
    return any_of([no(premise), conclusion])


def _joined(name: str, statements: Iterable[Value], neutral: bool) -> Value:
    terms = []
    for statement in statements:
        if isinstance(statement, Term):
            terms.append(truth(statement))
        elif bool(statement) != neutral:
            return not neutral
    if len(terms) > 1:
        return node(name, BOOLEAN, *terms)
    return terms[0] if terms else neutral


class Choice:
    """One of several plain values, such as a ruling's readings, each with its condition."""

    def __init__(self, cases: Mapping[Hashable, Value]) -> None:
        self.cases = cases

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


class Table:
    """A dict of numbers in which a `Choice` can be looked up without a branch for each key."""

    def __init__(self, entries: Mapping[Hashable, int]) -> None:
        self._entries = entries

    def __contains__(self, key: Value) -> bool:
        cases = _cases(key)
        missing = any_of(when for value, when in cases.items() if value not in self._entries)
        return not missing

    def __getitem__(self, key: Value) -> Value:
        if key not in self:
            raise KeyError("a name that the table lacks")
        return self.get(key, 0)

    def get(self, key: Value, default: int) -> Value:
        found = 0
        for name, when in _cases(key).items():  # exactly one case applies
            found |= when * self._entries.get(name, default)
        return found


def either(condition: Value, a: Value, b: Value) -> Value:
    """`a if condition else b`, part by part for tuples."""
    if not isinstance(condition, Term):
        return a if condition else b
    if a is b or (type(a) is type(b) and type(a) in (int, str) and a == b):
        return a
    if isinstance(a, (int, Term)) and isinstance(b, (int, Term)):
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
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all_of(map(same, a, b))
    return a == b


def rebuilt(like: Value, parts: Iterable[Value]) -> Value:
    """A tuple of the same kind, named or not."""
    return tuple.__new__(type(like), parts)


def _cases(value: Value) -> Mapping[Hashable, Value]:
    return value.cases if isinstance(value, Choice) else {value: True}
