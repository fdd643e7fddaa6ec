"""The 4x4x4 grid as 64 bits. The bit tricks live here, and the proofs are why to trust them.

Hole `2b3` is bit 16(level - 1) + 4(row - 1) + column.
"""

from tictacspec.games.shape import Shape

# [turn.setup.grid]
NAMES = tuple(f"{level}{column}{row}" for level in "1234" for row in "1234" for column in "abcd")
HOLES = {name: index for index, name in enumerate(NAMES)}

# For each direction: the step from a hole of a line to the next, and the holes where one starts.
IN_A_LEVEL = (  # [turn.line.level]
    (1, 0x1111_1111_1111_1111),
    (4, 0x000F_000F_000F_000F),
    (5, 0x0001_0001_0001_0001),
    (3, 0x0008_0008_0008_0008),
)
UPRIGHT = ((16, 0xFFFF),)  # [turn.line.upright]
SLANTING_IN_A_ROW = ((17, 0x1111), (15, 0x8888))  # [turn.line.slant]
SLANTING_IN_A_COLUMN = ((20, 0x000F), (12, 0xF000))  # [turn.line.slant-both-ways]
CORNER_TO_CORNER = ((21, 0x0001), (19, 0x0008), (13, 0x1000), (11, 0x8000))  # [turn.line.corner]
# [turn.line.through-levels]
THROUGH_THE_LEVELS = UPRIGHT + SLANTING_IN_A_ROW + SLANTING_IN_A_COLUMN + CORNER_TO_CORNER


def lines_along(directions: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    return tuple(
        sum(1 << start + step * count for count in range(4))
        for step, starts in directions
        for start in range(64)
        if starts >> start & 1
    )


LINES = lines_along(IN_A_LEVEL + THROUGH_THE_LEVELS)
LINES_AT = tuple(tuple(line for line in LINES if line >> hole & 1) for hole in range(64))
SHAPE = Shape(4, NAMES, LINES)


def has_line_at(pegs: int, hole: int) -> bool:
    """Only a line through a new peg can be new."""
    for line in LINES_AT[hole]:  # noqa: SIM110 - any() takes twice as long
        if pegs & line == line:
            return True
    return False


def has_line_through_levels(pegs: int) -> bool:
    """Only a line through the levels can be new after a rotation."""
    found = 0
    for step, starts in THROUGH_THE_LEVELS:
        pairs = pegs & pegs >> step
        found |= starts & pairs & pairs >> 2 * step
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
