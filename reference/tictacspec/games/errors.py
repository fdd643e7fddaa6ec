"""The three ways to ask for something that the games don't allow."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import TypeVar

from attrs import frozen

_QUOTED_LENGTH = 60

Choice = TypeVar("Choice")


@frozen
class Refusal:
    """A refusal is one reason why a move can't be played.

    Attributes:
        rule: The id of the rule that forbids it.
        reason: The protocol's word for it, such as `occupied`.
        why: The same reason, as a phrase for people.
    """

    rule: str
    reason: str
    why: str


class IllegalMove(ValueError):
    """The move is well-formed, but the rules refuse it in this position.

    Attributes:
        rule: The id of the rule that forbids it.
        reason: The protocol's word for it, such as `occupied`.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.rule = refusal.rule
        self.reason = refusal.reason
        self._why = refusal.why

    def __str__(self) -> str:
        return f"{self._why} [{self.rule}]"


class MalformedMove(ValueError):
    """What was given is no move of this game, in any position."""


class InvalidOption(ValueError):
    """The game, an option or a value is unknown."""


def quoted(value: object) -> str:
    """Quote someone else's value so that it is short and safe to print."""
    try:
        text = repr(value)
    except ValueError:  # Python won't write out a number of over 4,300 digits
        return "a huge number"
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}..."


def nearest(given: object, known: Iterable[Choice]) -> Choice:
    """Return the known choice that is spelt most like the given one, however little that is."""
    choices = {str(choice): choice for choice in known}
    return choices[get_close_matches(_typed(given), choices, n=1, cutoff=0)[0]]


def hint(given: object, known: Collection[object]) -> str:
    """Suggest the known choice that was probably meant, or say that there is none."""
    if _is_close_to_any(given, known):
        return f"did you mean {nearest(given, known)!r}?"
    return "none has a name like it"


def one_of(kind: str, given: object, known: Collection[object]) -> str:
    """Say that a choice is unknown, and which choices there are."""
    unknown = f"{quoted(given)} is no {kind}"
    choices = ", ".join(map(str, known))
    if not known:
        return f"{unknown}; there are none"
    if _is_close_to_any(given, known):
        return f"{unknown}; {hint(given, known)} The choices are {choices}"
    return f"{unknown}. The choices are {choices}"


def _is_close_to_any(given: object, known: Collection[object]) -> bool:
    return bool(get_close_matches(_typed(given), [str(choice) for choice in known]))


def _typed(given: object) -> str:
    return str(given)[:_QUOTED_LENGTH].lower()
