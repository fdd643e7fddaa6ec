"""State a claim about a game as a Python function, and have it proved or refuted."""

import inspect
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import tictacspec
from tictacspec import Position, api
from tictacspec._loading import needing_z3
from tictacspec.games import game_named

with needing_z3():
    from tictacspec_proofs.claims import bit_sets, moves
    from tictacspec_proofs.claims.result import Result

__all__ = ["Result", "check", "check_lines", "check_rotation"]

_SECONDS = 60
_ONE_AT_A_TIME = threading.RLock()  # all checks share one store of formulas, and one solver


def check(
    game: str,
    claim: Callable[[Position, Any, Position], object],
    /,
    *,
    seconds: float = _SECONDS,
    **options: int | str,
) -> Result:
    """Check a claim for every accepted move, in every position that can arise.

    Args:
        game: The game's name.
        claim: A function `claim(before, move, after)` that returns whether the claim holds. The
            move is a string, or in tictactactic a `Shot`. A claim that raises an error is false,
            unless that is one of the three below.
        seconds: The time limit.
        **options: Options to fix. The claim is checked under every value of the others.

    Raises:
        InvalidOption: The game, an option or a value is unknown.
        AttributeError: The claim raised this, which is a mistake in it. A note gives the game.
        NameError: Likewise.
        TypeError: Likewise, or the claim doesn't take three arguments, or it returns an iterator.
        ValueError: `seconds` is not a number above 0.
    """
    found = game_named(game)
    _require_function(claim, "before", "move", "after")
    return _within(seconds, partial(moves.check, found, claim, found.check(options)))


def check_lines(
    game: str, has_line: Callable[[int], object], /, *, seconds: float = _SECONDS
) -> Result:
    """Check that `has_line` is right for every possible set of one player's pieces.

    Args:
        game: The game's name.
        has_line: A function `has_line(pegs)`. Bit `i` is place `i` in the protocol's order.
        seconds: The time limit.

    Raises:
        InvalidOption: The game is unknown.
        TypeError: The function doesn't take one argument, or has a mistake as for `check`.
        ValueError: `seconds` is not a number above 0.
    """
    found = game_named(game)
    _require_function(has_line, "pegs")
    return _within(seconds, partial(bit_sets.check_lines, found, has_line))


def check_rotation(
    turn: Callable[[int, int, bool], int], /, *, seconds: float = _SECONDS
) -> Result:
    """Check that a function turns a level of Tic Tac Turn as the rules do, for every set of pegs.

    Args:
        turn: A function `turn(pegs, level, clockwise)` that returns the pegs afterwards. The level
            is 2, 3 or 4, and bit `i` of a set of pegs is hole `i` in the protocol's order.
        seconds: The time limit.

    Raises:
        TypeError: The function doesn't take three arguments, or has a mistake as for `check`.
        ValueError: `seconds` is not a number above 0.
    """
    _require_function(turn, "pegs", "level", "clockwise")
    return _within(seconds, partial(bit_sets.check_rotation, turn))


def _require_function(function: Any, *parameters: str) -> None:
    try:
        inspect.signature(function).bind(*parameters)
    except ValueError:
        pass  # some built-in functions don't say what they take
    except TypeError:
        expected = f"a function of ({', '.join(parameters)})"
        raise TypeError(f"{getattr(function, '__name__', function)!r} must be {expected}") from None


def _within(seconds: float, work: Callable[[float], Result]) -> Result:
    """Give a check its deadline. The time spent waiting for another thread's doesn't count."""
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise ValueError(f"seconds is a number above 0, not {seconds!r}")
    with _ONE_AT_A_TIME:
        return work(time.monotonic() + seconds)


# `tictacspec` imports its public names lazily. The prover can't follow that, so load them now.
for _name in api.__all__:
    getattr(tictacspec, _name)
