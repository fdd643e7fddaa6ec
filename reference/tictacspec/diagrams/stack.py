"""Four levels of pegs, seen from the front and above. Straight lines stay straight."""

from collections.abc import Iterator

from tictacspec.diagrams import svg
from tictacspec.games.turn.model import Rotation

CORNER, SIZE = -42 - 18j, 238 + 372j
RING = 12.5
PLAYERS = (
    "player 1 (blue circles)",
    "player 2 (orange squares)",
    "player 3 (green triangles)",
    "player 4 (purple diamonds)",
)

_COLUMN, _ROW, _LEVEL = 36, -14 + 19j, -88j
_FIRST_HOLE = 42 + 264j
_COLOURS = ("#2563eb", "#ea580c", "#16a34a", "#9333ea")
_OUTLINES = {
    2: (-7 - 7j, 7 - 7j, 7 + 7j, -7 + 7j),
    3: (-9.5j, 9 + 6.5j, -9 + 6.5j),
    4: (-9.5j, 8.5, 9.5j, -8.5),
}


def centre(hole: str) -> complex:
    level, column, row = tuple(hole)
    return _point(int(level), "abcd".index(column), int(row) - 1)


def empty_board() -> Iterator[str]:
    ink = "currentColor"
    for level in (1, 2, 3, 4):
        shade = 0.14 if level == 1 else 0.05  # the base is solid, the others are clear
        yield svg.polygon(
            _plate(level), fill=ink, fill_opacity=shade, stroke=ink, stroke_opacity=0.45
        )
        holes = (_point(level, column, row) for column in range(4) for row in range(4))
        yield svg.dots(holes, ink, 2.5, opacity=0.35)
        yield svg.text(_point(level, -1.15, 1), str(level), fill=ink, font_size=16, font_weight=700)
    names = [svg.text(_point(1, at, 4.05), letter) for at, letter in enumerate("abcd")]
    names += [svg.text(_point(1, 3.8, at), digit) for at, digit in enumerate("1234")]
    yield svg.element("g", "".join(names), fill=ink, opacity=0.8)


def piece(at: complex, player: int) -> str:
    style = {"fill": _COLOURS[player - 1], "stroke": "#fff"}
    if player in _OUTLINES:
        return svg.polygon((at + corner for corner in _OUTLINES[player]), **style)
    return svg.circle(at, 8, **style)


def turning(rotation: Rotation) -> Iterator[str]:
    """The level picked out, with an arrow round each of two opposite corners."""
    level = rotation.level
    yield svg.polygon(_plate(level), fill=svg.HIGHLIGHT, fill_opacity=0.1, stroke=svg.HIGHLIGHT)
    for bend in (((1.9, -0.8), (4.2, -1), (3.8, 1.5)), ((1.1, 3.8), (-1.2, 4), (-0.8, 1.5))):
        start, corner, end = (_point(level, column, row) for column, row in bend)
        path = svg.curve(start, corner, corner, end)
        yield svg.arrow(path if rotation.direction == "cw" else path[::-1], svg.HIGHLIGHT)


def _point(level: int, column: float, row: float) -> complex:
    return _FIRST_HOLE + (level - 1) * _LEVEL + column * _COLUMN + row * _ROW


def _plate(level: int) -> list[complex]:
    corners = ((-0.5, -0.55), (3.5, -0.55), (3.5, 3.55), (-0.5, 3.55))
    return [_point(level, column, row) for column, row in corners]
