"""Ways to bring about a position on the 4x4x4 grid, whoever's turn it is."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast

from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.places import Places
from tictacspec.games.turn import rules
from tictacspec.games.turn.model import GRID
from tictacspec.games.turn.rules import Position
from tictacspec.playtest.holes import before
from tictacspec.playtest.steering.turns import wishes_in_turn

LINES = [line.names for line in GRID.lines]
LINES_THROUGH_LEVELS = [line for line in LINES if line[0][0] != line[-1][0]]
HOLE_NUMBERS = {name: number for number, name in enumerate(GRID.names)}


def span(line: Sequence[str]) -> str:
    return f"{line[0]}-{line[-1]}"


def makes_line(pegs: Places, hole: str) -> bool:
    """Return whether a peg in this hole would complete a line with these others."""
    return bool(pegs.adding(GRID.place(hole)).filled_lines(rules.LINES_THROUGH[hole]))


def arrange(
    playout: Playout,
    pegs: Mapping[int, Sequence[str]],
    then: int | None = None,
    avoid: Collection[str] = (),
) -> None:
    """Place each seat's pegs, and go on until seat `then` is to move.

    Seats with nothing to place put a peg where it makes no line, and not in a hole of `avoid`.
    """
    reserved = {*avoid, *(hole for holes in pegs.values() for hole in holes)}
    for hole in wishes_in_turn(playout, pegs, then):
        if hole:
            playout.play(hole)
        else:
            idle(playout, reserved)


def idle(playout: Playout, avoid: Collection[str] = ()) -> None:
    """Place a peg that makes no line."""
    position = cast(Position, playout.position)
    own = position.mover.pegs
    # Start from a hole that depends on the game so far, so that cases differ in their idle pegs.
    start = sum(2 ** HOLE_NUMBERS[hole] for hole in own.names) % 61 + 7 * len(playout.moves)
    for count in range(64):
        hole = GRID.places[(start + 27 * count) % 64]
        is_free = hole not in position.occupied and hole.name not in avoid
        if is_free and not makes_line(own, hole.name):
            playout.play(hole.name)
            return
    raise AssertionError("a fixed case has run out of idle holes")


def level_of(rotation: str) -> list[str]:
    return [hole for hole in GRID.names if hole[0] == rotation[0]]


def line_up(playout: Playout, lines: Mapping[int, Sequence[str]], mover: int, turn: str) -> None:
    """Leave `mover` to move, with each seat's pegs one rotation `turn` from these holes."""
    pegs = {seat: before(turn, holes) for seat, holes in lines.items()}
    arrange(playout, pegs, mover, avoid=level_of(turn))


def upright(place: str) -> list[str]:
    return [level + place for level in "1234"]
