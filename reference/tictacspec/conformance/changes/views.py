"""The ways to mirror, transpose or turn a board."""

from functools import cache
from itertools import permutations, product

from attrs import frozen

from tictacspec.games.places import Grid


@frozen
class View:
    description: str
    sources: tuple[int, ...]  # for each character of the engine's board, its place in the right one

    def apply(self, board: str) -> str:
        """Return a right board as the engine would show it."""
        return "".join(board[source] for source in self.sources)

    def undo(self, board: str) -> str:
        """Return the engine's board as the rules would show it."""
        return "".join(piece for _, piece in sorted(zip(self.sources, board, strict=True)))


@cache
def views(grid: Grid) -> dict[tuple[str, ...], View]:
    """Return every view by the order of its axes. In ("columns", "-rows"), rows run backwards."""
    axes = ("rows", "columns") if grid.levels == 1 else ("levels", "rows", "columns")
    points = list(product(range(grid.side), repeat=len(axes)))
    index, found = {point: number for number, point in enumerate(points)}, {}
    for order, flips in product(permutations(range(len(axes))), product((0, 1), repeat=len(axes))):
        moved = [axes[axis] for axis, source in enumerate(order) if axis != source]
        flipped = [axis for axis, flip in zip(axes, flips, strict=True) if flip]
        words = []
        if moved:
            words.append(f"transposed ({' and '.join(moved)} change places)")
        if flipped:
            words.append(f"mirrored ({' and '.join(flipped)} run backwards)")
        sources = tuple(
            index[tuple(grid.side - 1 - point[at] if flips[at] else point[at] for at in order)]
            for point in points
        )
        if words:
            name = tuple("-" * flips[at] + axes[at] for at in order)
            found[name] = View(" and ".join(words), sources)
    return found
