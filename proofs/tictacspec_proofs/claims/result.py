"""The answer to a claim."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from tictacspec.games.errors import quoted


@frozen(repr=False)
class Result:
    """A result says whether a claim is true. `print` explains it, and it is truthy only if proved.

    Attributes:
        status: `proved`, `refuted` or `unknown`.
        record: If `check` refuted the claim, a game whose last move breaks it: a dictionary of
            `game`, `options` and `moves`. Otherwise None.
        pegs: If `check_lines` or `check_rotation` refuted it, the smallest set of pegs that was
            found to be handled wrongly. Otherwise None.
    """

    status: Literal["proved", "refuted", "unknown"]
    _explanation: str
    record: dict[str, Any] | None = field(default=None, hash=False)
    pegs: int | None = None

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __str__(self) -> str:
        return f"{self.status}: {self._explanation}"

    def __repr__(self) -> str:
        return f"<Result {self}>"


def name_of(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", "<lambda>")
    return "the function" if name == "<lambda>" else str(name)


class Fault(NamedTuple):
    """A fault is what a user's function really did wrong."""

    text: str
    error: Exception | None = None

    def raise_if_a_mistake(self, context: str) -> None:
        """Let through an error such as a typo gives, which says nothing about the claim's truth."""
        if isinstance(self.error, AttributeError | NameError | TypeError):
            self.error.add_note(context)
            raise self.error


def fault_of(function: Callable[..., Any], args: tuple[Any, ...], is_right: Any) -> Fault | None:
    """Really call a user's function. Say what it did wrong, or return None if it was right."""
    try:
        value = function(*args)
        if not isinstance(value, Iterator | Awaitable):
            return None if is_right(value) else Fault(f"returns {_shown(value)}")
    except Exception as error:
        return Fault(f"raises {_shown(error)}", error)
    raise TypeError(
        f"{name_of(function)} returns an iterator, which is always true: use all() or any()"
    )


def _shown(value: object) -> str:
    try:
        return quoted(value)
    except Exception:  # its `__repr__` is the user's code too
        return f"a {type(value).__name__}"
