"""The few SVG elements that the drawings use. A point is a complex number, with y downwards."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

HIGHLIGHT = "#e11d48"
LINE = "#eab308"


def element(name: str, content: str = "", /, **attributes: str | float) -> str:
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else _short(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def picture(parts: Iterable[str], corner: complex, size: complex, alternative: str) -> str:
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{_pair(corner)} {_pair(size)}".replace(",", " "),
        width=size.real,
        height=size.imag,
        role="img",
        aria_label=alternative,
        font_family="system-ui,sans-serif",
        font_size=11,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def circle(centre: complex, radius: float, **style: str | float) -> str:
    return element("circle", cx=centre.real, cy=centre.imag, r=radius, **style)


def polygon(corners: Iterable[complex], **style: str | float) -> str:
    return element("polygon", points=" ".join(map(_pair, corners)), **style)


def stroke(points: Iterable[complex], colour: str, width: float, **style: str | float) -> str:
    path = " ".join(map(_pair, points))
    return element("polyline", points=path, fill="none", stroke=colour, stroke_width=width, **style)


def dots(centres: Iterable[complex], colour: str, radius: float, **style: str | float) -> str:
    """Many small discs as one element, which keeps a page of boards light."""
    path = "".join(f"M{_pair(centre)}h0" for centre in centres)
    return element("path", d=path, stroke=colour, stroke_width=2 * radius, **style)


def text(centre: complex, words: str, **style: str | float) -> str:
    return element("text", escape(words), x=centre.real, y=centre.imag + 4, **style)


def ring(centre: complex, radius: float, colour: str = HIGHLIGHT) -> str:
    return circle(centre, radius, fill="none", stroke=colour, stroke_width=2)


def arrow(points: Sequence[complex], colour: str, **style: str | float) -> str:
    """Its head is a polygon, since a marker would need an id."""
    tip = points[-1]
    heading = (tip - points[-2]) / abs(tip - points[-2])
    head = [tip + heading * corner for corner in (2, -6 + 4j, -6 - 4j)]
    return stroke(points, colour, 2, **style) + polygon(head, fill=colour)


def curve(*controls: complex) -> list[complex]:
    """Points along a Bézier curve."""

    def at(share: float, points: Sequence[complex]) -> complex:
        between = [start + share * (end - start) for start, end in pairwise(points)]
        return at(share, between) if between else points[0]

    return [at(count / 16, controls) for count in range(17)]


def _short(number: float) -> str:
    return f"{round(number, 1) + 0:g}" if abs(number) >= 1 else f"{round(number, 2) + 0:g}"


def _pair(point: complex) -> str:
    return f"{_short(point.real)},{_short(point.imag)}"
