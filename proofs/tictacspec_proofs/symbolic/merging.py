"""Follow a function's paths once and merge them, so that they don't multiply its caller's."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from tictacspec_proofs.symbolic.logic import Choice, either
from tictacspec_proofs.symbolic.opaque import Unfollowed
from tictacspec_proofs.symbolic.paths import follow
from tictacspec_proofs.symbolic.terms import Term, Value

_NUMBER, _WORD = "number", "word"
_LEAVES = {int: _NUMBER, bool: _NUMBER, Term: _NUMBER, str: _WORD, Choice: _WORD}


class _Group(NamedTuple):
    """The paths whose results have one form."""

    when: Value
    leaves: tuple[Value, ...]


class _Kept:
    """Part of a form that is handed on as it is."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Kept) and other.value is self.value


Groups = dict[tuple[Any, Hashable], _Group]


def merged(
    function: Callable[..., Value],
    classes: tuple[type, ...] = (),
    apart: Callable[[Any], Hashable] = lambda _: None,
) -> Callable[..., Value]:
    """The same function, but with one path for each form of result.

    Tuples and the attrs `classes` are merged part by part, unless `apart` tells them apart.
    """
    known: dict[object, tuple[Groups, object]] = {}

    def one_path(args: tuple[Value, ...]) -> Groups:
        leaves: list[Value] = []
        try:
            result = function(*args)
        except (Exception, Unfollowed) as error:
            return {(_Kept(error), None): _Group(True, ())}
        form = _taken_apart(result, classes, leaves)
        return {(form, apart(result)): _Group(True, tuple(leaves))}

    def call(*args: Value) -> Value:
        leaves: list[Value] = []
        form = _taken_apart(args, classes, leaves)
        key = form, *[id(x) if type(x) in (Term, Choice) else (type(x), x) for x in leaves]
        if key not in known:
            groups = follow(lambda: one_path(args), _merge)
            errors_last = sorted(groups.items(), key=lambda each: not each[1].leaves)
            known[key] = dict(errors_last), leaves  # kept so that their ids aren't used again
        *others, last = known[key][0].items()
        (form, _), group = next((each for each in others if each[1].when), last)
        result = _put_together(form, iter(group.leaves))
        if isinstance(result, BaseException):
            raise result.with_traceback(None)
        return result

    return call


def _merge(condition: Term, yes: Groups, no: Groups) -> Groups:
    groups = {}
    for form, group in (yes | no).items():
        absent = _Group(False, group.leaves)
        groups[form] = either(condition, yes.get(form, absent), no.get(form, absent))
    return groups


def _taken_apart(value: Value, classes: tuple[type, ...], leaves: list[Value]) -> Any:
    """The value's form. Its numbers and strings are added to `leaves`."""
    kind = type(value)
    if kind in _LEAVES:
        leaves.append(value)
        return _LEAVES[kind]
    if kind in classes:
        value = [getattr(value, field.name) for field in value.__attrs_attrs__]
    elif kind is not tuple:
        return _Kept(value)
    return kind, *[_taken_apart(part, classes, leaves) for part in value]


def _put_together(form: Any, leaves: Iterator[Value]) -> Value:
    if type(form) is _Kept:
        return form.value
    if type(form) is str:
        return next(leaves)
    kind, parts = form[0], [_put_together(part, leaves) for part in form[1:]]
    if kind is tuple:
        return tuple(parts)
    value = object.__new__(kind)
    for field, part in zip(kind.__attrs_attrs__, parts, strict=True):
        object.__setattr__(value, field.name, part)
    return value
