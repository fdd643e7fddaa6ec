"""Questions that the plans ask about boards. A place is its index in the protocol's order."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random

from attrs import frozen

from tictacspec.games import GAMES
from tictacspec.games.core import Position

EMPTY = "."
_MOST_SWAPS = 500

Line = tuple[int, ...]


@frozen
class Geometry:
    names: tuple[str, ...]
    lines: tuple[Line, ...]
    lines_through: tuple[tuple[Line, ...], ...]  # for each place

    def completes_a_line(self, board: Sequence[str], place: int, mark: str) -> bool:
        """Say whether a piece with this mark, in this place, would be part of a full line."""
        for line in self.lines_through[place]:
            for other in line:
                if board[other] != mark and other != place:
                    break
            else:
                return True
        return False


@cache
def geometry(game: str) -> Geometry:
    names = GAMES[game].grid.names
    lines = tuple(tuple(map(names.index, line.names)) for line in GAMES[game].grid.lines)
    through = tuple(tuple(line for line in lines if place in line) for place in range(len(names)))
    return Geometry(names, lines, through)


def shuffled(places: Iterable[int], random: Random) -> list[int]:
    result = list(places)
    random.shuffle(result)
    return result


def empty_places(position: Position) -> list[int]:
    return [place for place, mark in enumerate(position.board) if mark == EMPTY]


def quiet_place(position: Position, random: Random, avoid: Iterable[int] = ()) -> int | None:
    """Choose an empty place in which the player to move would make no line, if there is one."""
    board, mark = position.board, str(position.to_move)
    places = sorted({*empty_places(position)}.difference(avoid))
    while places:
        place = places.pop(random.randrange(len(places)))
        if not geometry(position.game).completes_a_line(board, place, mark):
            return place
    return None


def crossing_lines(game: str, random: Random, count: int) -> list[int]:
    """Return the places of up to `count` lines that meet, with the place where they meet last."""
    layout = geometry(game)
    meeting_place = random.choice(random.choice(layout.lines))
    through = layout.lines_through[meeting_place]
    lines = random.sample(through, min(count, len(through)))
    others = [place for line in lines for place in line if place != meeting_place]
    return [*shuffled(others, random), meeting_place]


def spread_out(
    position: Position, pieces: Sequence[int], fixed: Mapping[int, int], random: Random
) -> dict[int, list[int]]:
    """Choose an empty place for each piece, so that there are as few lines as can be found.

    Args:
        position: The position to add the pieces to.
        pieces: The owner of each piece.
        fixed: The owner of each place that is spoken for. These pieces come on top of `pieces`.
        random: The source of chance.

    Returns:
        The places that each player should take, apart from the fixed ones.
    """
    layout, board = geometry(position.game), list(position.board)
    free = shuffled((place for place in empty_places(position) if place not in fixed), random)
    for place, owner in (*fixed.items(), *zip(free, pieces, strict=False)):
        board[place] = str(owner)

    def is_in_a_line(place: int) -> bool:
        return board[place] != EMPTY and layout.completes_a_line(board, place, board[place])

    # A swap is kept only if it makes no line, so the number of lines can only fall.
    in_lines = [place for place in free if is_in_a_line(place)]
    for _ in range(_MOST_SWAPS):
        if not in_lines:
            break
        one, other = random.choice(in_lines), random.choice(free)
        board[one], board[other] = board[other], board[one]
        if is_in_a_line(one) or is_in_a_line(other):
            board[one], board[other] = board[other], board[one]
        else:
            in_lines = [place for place in in_lines if is_in_a_line(place)]
    return {
        owner: [place for place in free if board[place] == str(owner)]
        for owner in sorted({*pieces})
    }
