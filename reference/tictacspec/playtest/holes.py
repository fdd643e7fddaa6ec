"""Where the rotations of Tic Tac Turn carry pegs. Holes and rotations go by their names."""

from collections.abc import Iterable
from functools import cache

from tictacspec.games.turn import rules
from tictacspec.games.turn.model import GRID
from tictacspec.games.turn.notation import ROTATION_NAMED

UPPER_ROTATIONS = tuple(rotation.name for rotation in rules.UPPER_ROTATIONS)


@cache
def carried(hole: str, rotation: str) -> str:
    """Return where a rotation takes the peg in a hole."""
    return rules.turn_level(GRID.named([hole]), ROTATION_NAMED[rotation]).names[0]


def reverse(rotation: str) -> str:
    """Return the rotation that turns the same level the other way."""
    return rotation[0] + ("cw" if rotation.endswith("ccw") else "ccw")


def before(rotation: str, holes: Iterable[str]) -> list[str]:
    """Return where pegs must stand for a rotation to bring them to these holes."""
    return [carried(hole, reverse(rotation)) for hole in holes]
