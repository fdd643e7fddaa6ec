"""Ways to bring about a position on the 4x4x4 grid, whoever's turn it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from tictacspec.conformance.suites.playout import Playout
from tictacspec.games.turn import cube
from tictacspec.games.turn.model import ROTATIONS
from tictacspec.games.turn.rules import Position

LINES = [cube.SHAPE.names(line) for line in cube.LINES]
LINES_THROUGH_LEVELS = [line for line in LINES if line[0][0] != line[-1][0]]


def span(line: Sequence[str]) -> str:
    return f"{line[0]}-{line[-1]}"


def bits(holes: Iterable[str]) -> int:
    return sum(1 << cube.HOLES[hole] for hole in holes)


def carried(hole: str, rotation: str) -> str:
    """Where a rotation takes the peg in a hole."""
    turn = ROTATIONS[rotation]
    return cube.NAMES[cube.turned(bits([hole]), turn.level, turn.clockwise).bit_length() - 1]


def reverse(rotation: str) -> str:
    return rotation[0] + ("cw" if rotation.endswith("ccw") else "ccw")


def before(rotation: str, holes: Iterable[str]) -> list[str]:
    """Where pegs must stand for a rotation to bring them to these holes."""
    return [carried(hole, reverse(rotation)) for hole in holes]


def arrange(
    playout: Playout,
    pegs: Mapping[int, Sequence[str]],
    then: int | None = None,
    avoid: Collection[str] = (),
) -> None:
    """Place each seat's pegs, and go on until seat `then` is to move.

    Seats with nothing to place put a peg where it makes no line, and not in a hole of `avoid`.
    """
    waiting = {seat: list(holes) for seat, holes in pegs.items()}
    reserved = {*avoid, *(hole for holes in pegs.values() for hole in holes)}
    while not playout.position.outcome:
        seat = playout.position.to_move
        if waiting.get(seat):
            playout.play(waiting[seat].pop(0))
        elif any(waiting.values()) or then not in (None, seat):
            idle(playout, reserved)
        else:
            return


def idle(playout: Playout, avoid: Collection[str] = ()) -> None:
    """Place a peg that makes no line."""
    pegs = cast(Position, playout.position).pegs
    own, taken = pegs[playout.position.to_move - 1], sum(pegs)
    # Start from a hole that depends on the game so far, so that cases differ in their idle pegs.
    start = own % 61 + 7 * len(playout.moves)
    for count in range(64):
        hole = (start + 27 * count) % 64
        is_free = not taken >> hole & 1 and cube.NAMES[hole] not in avoid
        if is_free and not cube.has_line_at(own | 1 << hole, hole):
            playout.play(cube.NAMES[hole])
            return
    raise AssertionError("a fixed case has run out of idle holes")


def level_of(rotation: str) -> list[str]:
    return [hole for hole in cube.NAMES if hole[0] == rotation[0]]


def line_up(playout: Playout, lines: Mapping[int, Sequence[str]], mover: int, turn: str) -> None:
    """Leave `mover` to move, with each seat's pegs one rotation `turn` from these holes."""
    pegs = {seat: before(turn, holes) for seat, holes in lines.items()}
    arrange(playout, pegs, mover, avoid=level_of(turn))


def upright(place: str) -> list[str]:
    return [level + place for level in "1234"]
