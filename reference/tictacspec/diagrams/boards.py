"""A board with its pieces, in the look that suits its grid."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Protocol

from tictacspec.diagrams import dish, stack, svg
from tictacspec.games.core import Game
from tictacspec.games.errors import quoted
from tictacspec.games.tactic.model import Shot
from tictacspec.games.turn.notation import ROTATION_NAMED


class _Look(Protocol):
    CORNER: complex
    SIZE: complex
    RING: float

    @property
    def PLAYERS(self) -> Sequence[str]: ...
    def centre(self, place: str, /) -> complex: ...
    def empty_board(self) -> Iterator[str]: ...
    def piece(self, at: complex, player: int) -> str: ...


def board_svg(
    game: Game,
    board: str,
    *,
    marked: Collection[str] = (),
    lines: Iterable[Sequence[str]] = (),
    label: str = "",
) -> str:
    """Draw a board, given as the protocol has it.

    A character that is no player of this board, as a faulty engine may send, shows as `?`.

    Args:
        game: The game whose board it is.
        board: A character a place, `.` or a player's digit.
        marked: Places to ring.
        lines: Lines to draw, each as its places from end to end.
        label: Words to open the text alternative, which goes on to list the pieces.

    Raises:
        ValueError: The board has the wrong length, or a place is unknown.
    """
    return _draw(game, board, marked, list(lines), label, ())


def move_svg(
    game: Game,
    board: str,
    move: str | Shot,
    mover: int,
    *,
    lines: Iterable[Sequence[str]] = (),
    label: str = "",
) -> str:
    """Draw a board with a move on it: a shot's path, a rotation's arrows, or a ringed place."""
    if isinstance(move, Shot):
        return _draw(game, board, (), list(lines), label, dish.shooting(move, mover))
    if move in ROTATION_NAMED:
        return _draw(game, board, (), list(lines), label, stack.turning(ROTATION_NAMED[move]))
    return board_svg(game, board, marked=[move], lines=lines, label=label)


def _draw(
    game: Game,
    board: str,
    marked: Collection[str],
    lines: list[Sequence[str]],
    label: str,
    overlay: Iterable[str],
) -> str:
    places = game.grid.names
    if len(board) != len(places):
        raise ValueError(f"a board of {game.name} has {len(places)} places, not {len(board)}")
    for place in (*marked, *(place for line in lines for place in line)):
        if place not in places:
            raise ValueError(f"{quoted(place)} is no place of {game.name}")

    look: _Look = stack if game.grid.levels > 1 else dish
    owners = {str(player): name for player, name in enumerate(look.PLAYERS, 1)}
    pieces = {place: piece for place, piece in zip(places, board, strict=True) if piece != "."}
    parts = [*look.empty_board(), *(_line(look, line) for line in lines)]
    for place, piece in pieces.items():
        at = look.centre(place)
        if piece in owners:
            parts.append(look.piece(at, int(piece)))
        else:
            parts.append(svg.text(at, "?", fill=svg.HIGHLIGHT, font_size=16, font_weight=700))
    parts += [svg.ring(look.centre(place), look.RING) for place in places if place in marked]

    said = [label.rstrip("."), *_pieces_in_words(pieces, owners)]
    said += [f"A line through {', '.join(line)}" for line in lines]
    if marked:
        said.append(f"Ringed: {', '.join(place for place in places if place in marked)}")
    alternative = " ".join(f"{sentence}." for sentence in said if sentence)
    return svg.picture([*parts, *overlay], look.CORNER, look.SIZE, alternative)


def _line(look: _Look, line: Sequence[str]) -> str:
    """A halo round each piece tells the line's own from those that it merely passes behind."""
    centres = [look.centre(place) for place in line]
    return svg.stroke(centres, svg.LINE, 5) + svg.dots(centres, svg.LINE, look.RING)


def _pieces_in_words(pieces: dict[str, str], owners: dict[str, str]) -> list[str]:
    held: dict[str, list[str]] = {}
    for place, piece in sorted(pieces.items(), key=lambda item: item[1]):
        held.setdefault(owners.get(piece, "unknown pieces"), []).append(place)
    listed = [f"{owner.capitalize()}: {', '.join(places)}" for owner, places in held.items()]
    return listed or ["The board is empty"]
