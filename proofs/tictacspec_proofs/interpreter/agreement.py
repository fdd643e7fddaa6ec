"""Comparing what the interpreter says with what Python really does."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from tictacspec_proofs.interpreter.branches import Branch, Error
from tictacspec_proofs.interpreter.classes import is_standard
from tictacspec_proofs.interpreter.objects import MISSING, attributes_of
from tictacspec_proofs.interpreter.paths import UNKNOWN_TEXT, Unfollowed
from tictacspec_proofs.symbolic.solver import Model
from tictacspec_proofs.symbolic.terms import Value, any_of, no
from tictacspec_proofs.symbolic.values import parts_of


class Run(NamedTuple):
    """A run is all that a call can do, for every value of the unknowns."""

    function: Callable[..., Any]
    args: Sequence[Value]
    keywords: Mapping[str, Value]
    value: Value  # what it returns, wherever it meets no error; None if it always meets one
    errors: list[Error]  # at most one of them applies
    branches: list[Branch]

    @property
    def returns_normally(self) -> Value:
        return no(any_of(error.when for error in self.errors))

    @property
    def unfollowed(self) -> list[Error]:
        return [error for error in self.errors if isinstance(error.exception, Unfollowed)]

    @property
    def raised(self) -> list[Error]:
        return [error for error in self.errors if not isinstance(error.exception, Unfollowed)]

    def disagreement(self, model: Model) -> str | None:
        """Really make the call, with the model's values, and say how it differs from this run."""
        errors = [error.exception for error in self.errors if model.holds(error.when)]
        said = errors[0] if errors else model.read(self.value)
        keywords = {name: model.read(value) for name, value in self.keywords.items()}
        args = model.read(tuple(self.args))
        try:
            real, has_raised = self.function(*args, **keywords), False
        except Exception as error:
            real, has_raised = error, True
        # The interpreter's own errors have Python's classes, but not its messages.
        is_pythons = has_raised and type(said) is type(real) and is_standard(type(real).__module__)
        if has_raised == bool(errors) and (is_pythons or agree(said, real, model)):
            return None
        return f"given {args!r}, Python gives {real!r}, and the prover says {_shown(said)}"


def _shown(said: Value) -> str:
    """Write a value, or just the class of an error, whose arguments may be symbolic."""
    return type(said).__name__ if isinstance(said, BaseException) else repr(said)


def agree(said: Value, real: Value, model: Model | None = None) -> bool:
    """Return whether two known values have the same types and parts, without a user's `==`.

    Given a model to read them with, it also takes two objects with the same attributes to agree.
    """
    kind = type(real)
    if said is real or (said is UNKNOWN_TEXT and kind is str):
        return True
    if type(said) is not kind:
        return False
    if kind in (set, frozenset):
        twins = {member: member for member in said}
        return said == real and all(agree(twins[member], member) for member in real)
    if kind in (int, str, bytes, range, slice, float):
        return bool(said == real) if kind is int else repr(said) == repr(real)
    ours, theirs = _parts(said, model), _parts(real, model)
    if ours is None or theirs is None or len(ours) != len(theirs):
        return False
    return all(agree(one, other, model) for one, other in zip(ours, theirs, strict=True))


def _parts(value: Value, model: Model | None) -> Sequence[Value] | None:
    if type(value) in (list, dict):
        return list(value.items() if type(value) is dict else value)
    if (parts := parts_of(value)) is not None:
        return parts
    if not model or is_standard(type(value).__module__) or isinstance(value, Enum):
        return None
    attributes = sorted((name, model.read(each)) for name, each in attributes_of(value).items())
    return [(name, each) for name, each in attributes if each is not MISSING]
