"""Recognising a board that is right but for being mirrored, transposed or turned."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from tictacspec.games.shape import Shape
from tictacspec.records.record import Json


def lopsided_moves(shape: Shape) -> list[str]:
    """Placements that look different from every side, and end no game."""
    return [shape.places[index % len(shape.places)] for index in (1, 0, 23, 6)]


def recognise(shape: Shape, expected: Sequence[Json], actual: Sequence[Json]) -> str | None:
    for description, sources in _views(shape):
        if all(
            seen.get("board") == "".join(right["board"][source] for source in sources)
            for right, seen in zip(expected, actual, strict=True)
        ):
            return description and f"The engine's board is the right one, but {description}."
    return None


def _views(shape: Shape) -> Iterator[tuple[str, list[int]]]:
    axes = ("levels", "rows", "columns")[shape.levels == 1 :]
    points = list(product(range(shape.side), repeat=len(axes)))
    index = {point: number for number, point in enumerate(points)}
    for order, flips in product(permutations(range(len(axes))), product((0, 1), repeat=len(axes))):
        moved = [axes[axis] for axis, source in enumerate(order) if axis != source]
        flipped = [axis for axis, flip in zip(axes, flips, strict=True) if flip]
        words = [f"transposed ({' and '.join(moved)} change places)"] * bool(moved)
        words += [f"mirrored ({' and '.join(flipped)} run backwards)"] * bool(flipped)
        sources = [
            index[tuple(shape.side - 1 - point[at] if flips[at] else point[at] for at in order)]
            for point in points
        ]
        yield " and ".join(words), sources
