"""The two boards, from coordinates alone. Nothing here is taken from the reference's tables."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from attrs import frozen

from tictacspec.games.shape import Shape
from tictacspec_proofs.logic import all_of, any_of
from tictacspec_proofs.terms import Value, bit, count, gathered

Point = tuple[int, ...]  # (level, row, column) or (row, column), counted from 0
Line = tuple[int, ...]  # the numbers of its places


@frozen(eq=False)
class Board:
    """Places are numbered in the protocol's order, and bit `i` of a set stands for place `i`."""

    side: int
    points: tuple[Point, ...]
    names: tuple[str, ...]
    lines: tuple[Line, ...]

    def places(self, pieces: Value) -> list[Value]:
        return [bit(pieces, place) for place in range(len(self.points))]

    def size(self, pieces: Value) -> Value:
        return count(*self.places(pieces))

    def held(self, pieces: Value, lines: Iterable[Line] | None = None) -> list[Value]:
        places = self.places(pieces)
        return [all_of([places[place] for place in line]) for line in lines or self.lines]

    def has_line(self, pieces: Value) -> Value:
        return any_of(self.held(pieces))

    def mapping(self, move: Callable[..., Point]) -> tuple[int, ...]:
        """Where each place goes under a map of coordinates."""
        numbers = {point: place for place, point in enumerate(self.points)}
        return tuple(numbers[move(*point)] for point in self.points)


def _board(side: int, dimensions: int) -> Board:
    points = tuple(product(range(side), repeat=dimensions))
    names = tuple(
        "".join(str(each + 1) for each in level) + f"{'abcd'[column]}{row + 1}"
        for *level, row, column in points
    )
    through_two = {
        tuple(place for place, point in enumerate(points) if _in_line(a, b, point))
        for a, b in combinations(points, 2)
        if max(abs(p - q) for p, q in zip(a, b, strict=True)) == side - 1  # a line's two ends
    }
    return Board(side, points, names, tuple(sorted(x for x in through_two if len(x) == side)))


def _in_line(a: Point, b: Point, c: Point) -> bool:
    """Whether the cross product of b - a and c - a is zero."""
    return all(
        (b[i] - a[i]) * (c[j] - a[j]) == (b[j] - a[j]) * (c[i] - a[i])
        for i in range(len(a))
        for j in range(i)
    )


CUBE = _board(4, 3)
GRID = _board(3, 2)

LEVEL_LINES = tuple(x for x in CUBE.lines if CUBE.points[x[0]][0] == CUBE.points[x[1]][0])
THROUGH_LINES = tuple(line for line in CUBE.lines if line not in LEVEL_LINES)

ROTATIONS = {
    f"{level}{way}": (level, way == "cw") for level in (1, 2, 3, 4) for way in ("cw", "ccw")
}
UPPER_ROTATIONS = {name: turn for name, turn in ROTATIONS.items() if turn[0] != 1}


def quarter_turn(turning: int, clockwise: bool) -> tuple[int, ...]:
    """[turn.rotate.quarter] [turn.rotate.one-level]"""

    def move(level: int, row: int, column: int) -> Point:
        if level + 1 != turning:
            return level, row, column
        return (level, column, 3 - row) if clockwise else (level, 3 - column, row)

    return CUBE.mapping(move)


def _ring(hole: int) -> frozenset[int]:
    turn = quarter_turn(CUBE.points[hole][0] + 1, clockwise=True)
    return frozenset({hole, turn[hole], turn[turn[hole]], turn[turn[turn[hole]]]})


# The 64 holes as 16 rings of four that turn into each other.
RINGS = sorted(map(sorted, {_ring(hole) for hole in range(64)}))


def gains(before: Value, after: Value, added: Value = False, hole: int = 0) -> Value:
    """That the number of pegs is the same, but for one more if `added`, in the ring of `hole`.

    It is said ring by ring, as solvers find small counts far easier than one of 64.
    """
    return all_of(
        count(*(bit(after, at) for at in ring), False)
        == count(*(bit(before, at) for at in ring), hole in ring and added)
        for ring in RINGS
    )


def as_set(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def carried(pieces: Value, mapping: Sequence[int]) -> Value:
    """The pieces, each moved to where the mapping sends its place."""
    return gathered(pieces, sorted(range(len(mapping)), key=mapping.__getitem__))


def union(sets: Iterable[Value]) -> Value:
    together = 0
    for pieces in sets:
        together |= pieces
    return together


def apart(sets: Sequence[Value]) -> Value:
    return all_of(a & b == 0 for a, b in combinations(sets, 2))


class Drawing(NamedTuple):
    """Pieces, a set for each player, that print as a board. `*` marks two in one place."""

    board: Board
    pieces: tuple[Value, ...]

    def __str__(self) -> str:
        names = self.board.names
        owners = [
            [str(player) for player, own in enumerate(self.pieces, 1) if bit(own, place)] or ["."]
            for place in range(len(names))
        ]
        cells = "".join("*" if len(each) > 1 else each[0] for each in owners)
        stray = "\nand pieces off the board" if union(self.pieces) >> len(names) else ""
        return Shape(self.board.side, names, ()).draw(cells) + stray


def on_cube(*pieces: Value) -> Drawing:
    return Drawing(CUBE, pieces)


def on_grid(*pieces: Value) -> Drawing:
    return Drawing(GRID, pieces)
