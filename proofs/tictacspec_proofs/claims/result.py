"""The answer to a claim."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Literal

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


def fault_of(function: Callable[..., Any], args: tuple[Any, ...], is_right: Any) -> str | None:
    """Really call a user's function. Say what it did wrong, or return None if it was right."""
    try:
        value = function(*args)
        if not isinstance(value, Iterator | Awaitable):
            return None if is_right(value) else f"returns {quoted(value)}"
    except Exception as error:
        return f"raises {quoted(error)}"
    raise TypeError(
        f"{name_of(function)} returns an iterator, which is always true: use all() or any()"
    )
