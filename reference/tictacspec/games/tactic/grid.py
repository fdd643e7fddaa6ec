"""The 3x3 grid as 9 bits. The bit tricks live here, and the proofs are why to trust them.

Indent `b3` is bit 3(row - 1) + column, so each octal digit is a row, the top one last.
"""

from tictacspec.games.shape import Shape

NAMES = tuple(f"{column}{row}" for row in "123" for column in "abc")
INDENTS = {name: 1 << index for index, name in enumerate(NAMES)}
FULL = 0o777

ROWS = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
SHAPE = Shape(3, NAMES, ROWS)


def count_rows(balls: int) -> int:
    """[tactic.row.eight]"""
    across = balls & balls >> 1 & balls >> 2 & 0o111
    down = balls & balls >> 3 & balls >> 6
    falling = balls & balls >> 4 & balls >> 8
    rising = balls >> 2 & balls >> 4 & balls >> 6 & 1
    return (across | down << 7 | falling << 10 | rising << 11).bit_count()
