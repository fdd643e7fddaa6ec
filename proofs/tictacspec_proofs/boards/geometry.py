"""The two boards, from coordinates alone. Nothing here is taken from the reference's tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from attrs import frozen

from tictacspec.games import GAMES
from tictacspec_proofs.symbolic.terms import Value, all_of, any_of, bit, count, from_bits, total

Point = tuple[int, ...]  # (level, row, column) or (row, column), counted from 0
Line = tuple[int, ...]  # the numbers of its places

_HAS_LINE: dict[tuple[int, ...], Value] = {}


@frozen(eq=False)
class Board:
    """Places are numbered in the protocol's order, and bit `i` of a set stands for place `i`."""

    side: int
    points: tuple[Point, ...]
    names: tuple[str, ...]
    lines: tuple[Line, ...]
    rings: tuple[Line, ...]  # the sets of places that a quarter turn carries into each other

    def places(self, pieces: Value) -> list[Value]:
        return [bit(pieces, place) for place in range(len(self.points))]

    def size(self, pieces: Value) -> Value:
        """Count the pieces ring by ring, so that a rotation leaves the formula as it was."""
        return total([count(*(bit(pieces, place) for place in ring)) for ring in self.rings])

    def holds_all(self, sets: Sequence[Value]) -> Value:
        """Return whether the players' pieces are all on the board, and no two in one place."""
        inside = (all_of([pieces >= 0, pieces < 2 ** len(self.points)]) for pieces in sets)
        return all_of([*inside, apart(sets)])

    def full(self, sets: Sequence[Value]) -> Value:
        return all_of(map(any_of, zip(*map(self.places, sets), strict=True)))

    def held(self, pieces: Value, lines: Iterable[Line] | None = None) -> list[Value]:
        """Return whether each line is filled."""
        places = self.places(pieces)
        return [all_of([places[place] for place in line]) for line in lines or self.lines]

    def has_line(self, pieces: Value) -> Value:
        if type(pieces) is int:
            return any(all(pieces >> place & 1 for place in line) for line in self.lines)
        key = tuple(map(id, self.places(pieces)))  # equal formulas are one object, kept for ever
        if key not in _HAS_LINE:
            _HAS_LINE[key] = any_of(self.held(pieces))
        return _HAS_LINE[key]

    def names_of(self, line: Line) -> tuple[str, ...]:
        return tuple(self.names[place] for place in line)

    def pieces_on(self, text: str, player: int) -> int:
        """Read one player's pieces from a plain board, written as in the protocol."""
        return as_set(at for at, mark in enumerate(text) if mark == str(player))

    def mapping(self, move: Callable[..., Point]) -> tuple[int, ...]:
        """Return where each place goes under a map of coordinates."""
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
    lines = tuple(sorted(line for line in through_two if len(line) == side))
    turn = [points.index((*level, column, side - 1 - row)) for *level, row, column in points]
    rings = {tuple(sorted({at, to, turn[to], turn[turn[to]]})) for at, to in enumerate(turn)}
    return Board(side, points, names, lines, tuple(sorted(rings)))


def _in_line(a: Point, b: Point, c: Point) -> bool:
    """Return whether the cross product of b - a and c - a is zero."""
    return all(
        (b[i] - a[i]) * (c[j] - a[j]) == (b[j] - a[j]) * (c[i] - a[i])
        for i in range(len(a))
        for j in range(i)
    )


CUBE = _board(4, 3)
GRID = _board(3, 2)

LEVEL_LINES = tuple(x for x in CUBE.lines if CUBE.points[x[0]][0] == CUBE.points[x[1]][0])

ROTATIONS = {
    f"{level}{way}": (level, way == "cw") for level in (1, 2, 3, 4) for way in ("cw", "ccw")
}
UPPER_ROTATIONS = {name: turn for name, turn in ROTATIONS.items() if turn[0] != 1}


@cache
def quarter_turn(turning: int, clockwise: bool) -> tuple[int, ...]:
    """Return where each hole goes. [turn.rotate.quarter] [turn.rotate.one-level]"""

    def move(level: int, row: int, column: int) -> Point:
        if level + 1 != turning:
            return level, row, column
        return (level, column, 3 - row) if clockwise else (level, 3 - column, row)

    return CUBE.mapping(move)


def as_set(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


def carried(pieces: Value, mapping: tuple[int, ...]) -> Value:
    """Return the pieces, each moved to where the mapping sends its place."""
    if type(pieces) is int:
        return as_set(to for at, to in enumerate(mapping) if pieces >> at & 1)
    sources = sorted(range(len(mapping)), key=mapping.__getitem__)
    return from_bits([bit(pieces, at) for at in sources])


def with_peg(pegs: Value, hole: Value) -> Value:
    """Return the pegs with one more, in the hole that has this number."""
    return from_bits([any_of([bit(pegs, at), hole == at]) for at in range(64)])


def union(sets: Iterable[Value]) -> Value:
    together = 0
    for pieces in sets:
        together |= pieces
    return together


def apart(sets: Sequence[Value]) -> Value:
    return all_of(a & b == 0 for a, b in combinations(sets, 2))


class Drawing(NamedTuple):
    """A drawing prints each player's pieces as a board. `*` marks two in one place."""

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
        return GAMES["qubic" if self.board is CUBE else "tic-tac-toe"].grid.draw(cells) + stray


def on_cube(*pieces: Value) -> Drawing:
    return Drawing(CUBE, pieces)


def on_grid(*pieces: Value) -> Drawing:
    return Drawing(GRID, pieces)
