"""The round board with its nine indents, seen from above, and a shot on it.

A shot records degrees and not a track, so its path is a diagram: round the rim for as far as the
ball travelled, then in to where it stopped.
"""

from cmath import rect
from collections.abc import Iterator
from math import radians

from tictacspec.diagrams import svg
from tictacspec.games.tactic.model import Shot
from tictacspec.games.tactic.rules import HALF_WAY

CORNER, SIZE = -115 - 115j, 230 + 230j
RING = 15.5
PLAYERS = ("player 1 (black balls)", "player 2 (white balls)")

_INK, _PATH = "#3b2a14", "#1d4ed8"
_PITCH, _RIM, _TRACK, _INNER_TRACK = 33, 105, 89, 72
_STARTS = (90, 270)  # Black sits at the bottom of the picture, and White opposite
_MOST_LAPS = 3


def centre(indent: str) -> complex:
    column, row = tuple(indent)
    return _PITCH * complex("abc".index(column) - 1, int(row) - 2)


def empty_board() -> Iterator[str]:
    yield svg.circle(0, _RIM + 8, fill="#d9b47c", stroke="#9a7440")
    yield svg.circle(0, _RIM - 8, fill="#f3dfb8", stroke="#b8935a")
    indents = [centre(column + row) for column in "abc" for row in "123"]
    yield svg.dots(indents, "#b8935a", 10)
    yield svg.dots(indents, "#dfc28d", 9)
    names = [svg.text(centre(f"{letter}1") - 24j, letter) for letter in "abc"]
    names += [svg.text(centre(f"a{digit}") - 23, digit) for digit in "123"]
    yield svg.element("g", "".join(names), fill=_INK)


def piece(at: complex, player: int, radius: float = 12) -> str:
    if player == 1:
        return svg.circle(at, radius, fill="#1c1917")
    ball = svg.circle(at, radius - 1, fill="#fff", stroke="#1c1917", stroke_width=2)
    return ball + svg.circle(at, radius / 5, fill="#1c1917")


def starting_ball(player: int) -> str:
    return piece(rect(_RIM, radians(_STARTS[player - 1])), player, radius=7.5)


def shooting(shot: Shot, shooter: int) -> Iterator[str]:
    """The starting point, the half-way mark, the deflector, the path and the displacements.

    A deflector that is hit too soon is red. A ball that is foul under every reading gets a cross.
    """
    sense = 1 if shot.direction == "cw" else -1

    def point(radius: float, degrees: float) -> complex:
        return rect(radius, radians(_STARTS[shooter - 1] + sense * degrees))

    yield svg.stroke([point(_INNER_TRACK + 8, HALF_WAY), point(_RIM + 8, HALF_WAY)], _INK, 2)
    hit = shot.deflected_at
    away_from_deflector = -16 if hit and hit >= HALF_WAY else 16
    yield svg.text(point(_RIM, HALF_WAY + away_from_deflector), "180°", fill=_INK, font_size=10)
    is_hit_early = hit is not None and hit < HALF_WAY
    if hit is not None:
        wedge = [point(_RIM + 3, hit - 7), point(_TRACK + 1, hit), point(_RIM + 3, hit + 7)]
        yield svg.polygon(wedge, fill=svg.HIGHLIGHT if is_hit_early else "#0f766e", stroke="#fff")

    track = [point(radius, degrees) for radius, degrees in _track(shot)]
    yield from _coming_to_rest(shot.lands, [point(_RIM, 0), *track], sense)
    if shot.lands not in ("miss", "off") and (is_hit_early or shot.travel < HALF_WAY):
        yield _cross(centre(shot.lands))
    yield starting_ball(shooter)
    for source, target in shot.displaced:
        yield from _knock(source, target)


def _track(shot: Shot) -> Iterator[tuple[float, float]]:
    """Radius and degrees round the rim. The ball drifts inwards, and sharply once deflected."""
    laps, rest = divmod(shot.travel, 360)
    travel = min(laps, _MOST_LAPS - 1) * 360 + rest
    hit = travel if shot.deflected_at is None else min(shot.deflected_at, travel)
    for degrees in sorted({*range(0, travel, 6), hit, travel}):
        drift = max(0, degrees - 270) / 90
        bounce = min(max(0, degrees - hit) / 2, 10)
        yield max(_INNER_TRACK, _TRACK - drift * 2 - bounce), degrees


def _coming_to_rest(lands: str, track: list[complex], sense: int) -> Iterator[str]:
    last = track[-1]
    outwards = last / abs(last)
    ahead = outwards * 1j * sense
    if lands in ("miss", "off"):
        end = outwards * (_RIM + 1 if lands == "off" else 66) + ahead * 22
        yield svg.stroke(track + svg.curve(last, last + ahead * 12, end), _PATH, 2)
        yield _cross(end)
    else:
        path = svg.curve(last, last + ahead * 28, centre(lands))
        yield svg.arrow(track + _clear_of(path, centre(lands), RING + 1), _PATH)
        yield svg.ring(centre(lands), RING - 1, _PATH)


def _knock(source: str, target: str) -> Iterator[str]:
    start = centre(source)
    if target == "out":
        end = 72 * start / abs(start) if start else 66 + 26j
        yield _cross(end)
    else:
        end = centre(target)
    # The bow keeps the two arrows of a swap apart.
    path = svg.curve(start, (start + end) / 2 + (end - start) * 0.3j, end)
    yield svg.arrow(_clear_of(path, end, 9), svg.HIGHLIGHT, stroke_dasharray="3 4")


def _clear_of(path: list[complex], end: complex, gap: float) -> list[complex]:
    """The path as far as `gap` from its end, so that an arrow's head stays off the ball."""
    kept = [point for point in path if abs(point - end) > gap + 1]
    return [*kept, end + gap * (kept[-1] - end) / abs(kept[-1] - end)]


def _cross(at: complex) -> str:
    return "".join(svg.stroke([at - arm, at + arm], svg.HIGHLIGHT, 3) for arm in (4 + 4j, 4 - 4j))
