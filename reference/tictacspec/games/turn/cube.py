"""The 4x4x4 grid as 64 bits. The bit tricks live here, and the proofs are why to trust them.

Hole `2b3` is bit 16(level - 1) + 4(row - 1) + column.
"""

from itertools import product

from tictacspec.games.shape import Shape

# [turn.setup.grid]
NAMES = tuple(f"{level}{column}{row}" for level in "1234" for row in "1234" for column in "abcd")
HOLES = {name: index for index, name in enumerate(NAMES)}

Direction = tuple[int, int, int]  # how level, row and column change from a hole to the next

IN_A_LEVEL = ((0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 1, -1))  # [turn.line.level]
UPRIGHT = ((1, 0, 0),)  # [turn.line.upright]
SLANTING_IN_A_ROW = ((1, 0, 1), (1, 0, -1))  # [turn.line.slant]
SLANTING_IN_A_COLUMN = ((1, 1, 0), (1, -1, 0))  # [turn.line.slant-both-ways]
CORNER_TO_CORNER = ((1, 1, 1), (1, 1, -1), (1, -1, 1), (1, -1, -1))  # [turn.line.corner]
# [turn.line.through-levels]
THROUGH_THE_LEVELS = UPRIGHT + SLANTING_IN_A_ROW + SLANTING_IN_A_COLUMN + CORNER_TO_CORNER


def _stride(direction: Direction) -> int:
    """How many bits apart the neighbours on a line are."""
    level, row, column = direction
    return 16 * level + 4 * row + column


def _starts(direction: Direction) -> list[int]:
    """The holes from which three steps in the direction stay inside the grid."""
    return [
        hole
        for hole, point in enumerate(product(range(4), repeat=3))
        if all(0 <= at + 3 * step < 4 for at, step in zip(point, direction, strict=True))
    ]


def lines_along(directions: tuple[Direction, ...]) -> tuple[int, ...]:
    return tuple(
        sum(1 << start + steps * _stride(direction) for steps in range(4))
        for direction in directions
        for start in _starts(direction)
    )


LINES = lines_along(IN_A_LEVEL + THROUGH_THE_LEVELS)
LINES_AT = tuple(tuple(line for line in LINES if line >> hole & 1) for hole in range(64))
SHAPE = Shape(4, NAMES, LINES)

_STRIDES_AND_STARTS = tuple(
    (_stride(direction), sum(1 << start for start in _starts(direction)))
    for direction in THROUGH_THE_LEVELS
)


def has_line_at(pegs: int, hole: int) -> bool:
    """Only a line through a new peg can be new."""
    for line in LINES_AT[hole]:  # noqa: SIM110 - any() takes twice as long
        if pegs & line == line:
            return True
    return False


def has_line_through_levels(pegs: int) -> bool:
    """Only a line through the levels can be new after a rotation."""
    found = 0
    for stride, starts in _STRIDES_AND_STARTS:
        pairs = pegs & pegs >> stride
        found |= starts & pairs & pairs >> 2 * stride
    return found != 0


def turned(pegs: int, level: int, clockwise: bool) -> int:
    """[turn.rotate.quarter] [turn.rotate.one-level]"""
    shift = 16 * (level - 1)
    before = pegs >> shift & 0xFFFF
    after = _clockwise(before) if clockwise else _anticlockwise(before)
    return pegs ^ (before ^ after) << shift


def _clockwise(x: int) -> int:
    # Move the four quadrants round, then the four holes of each quadrant.
    x = (x & 0x0033) << 2 | (x & 0x00CC) << 8 | (x & 0xCC00) >> 2 | (x & 0x3300) >> 8
    return (x & 0x0505) << 1 | (x & 0x0A0A) << 4 | (x & 0xA0A0) >> 1 | (x & 0x5050) >> 4


def _anticlockwise(x: int) -> int:
    x = (x & 0x0033) << 8 | (x & 0x3300) << 2 | (x & 0xCC00) >> 8 | (x & 0x00CC) >> 2
    return (x & 0x0505) << 4 | (x & 0x5050) << 1 | (x & 0xA0A0) >> 4 | (x & 0x0A0A) >> 1


# For each byte of a board and each value of that byte, the names of the holes that it leaves empty.
_A, _B, _C, _D, _E, _F, _G, _H = (
    tuple(tuple(NAMES[at + bit] for bit in range(8) if not byte >> bit & 1) for byte in range(256))
    for at in range(0, 64, 8)
)


def empty_holes(taken: int) -> list[str]:
    a, b, c, d, e, f, g, h = taken.to_bytes(8, "little")
    return [*_A[a], *_B[b], *_C[c], *_D[d], *_E[e], *_F[f], *_G[g], *_H[h]]
