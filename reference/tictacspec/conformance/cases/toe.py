"""Cases for tic-tac-toe, which is small enough to visit every final position."""

from collections.abc import Iterator
from functools import cache

from tictacspec.conformance.cases.family import Family, Scripts, playing
from tictacspec.games import tic_tac_toe
from tictacspec.games.tactic import grid


def _indents(_players: int) -> Scripts:
    yield "none", playing()
    for number, indent in enumerate(grid.NAMES):
        other, third = grid.NAMES[number - 1], grid.NAMES[number - 2]
        yield f"{indent}-by-1", playing(indent, indent, other, indent, third)
        yield f"{indent}-by-2", playing(other, indent, indent, third, indent)


@cache
def _endings() -> list[tuple[str, ...]]:
    """A game for each final position and, if it is short, each move that can end it."""
    seen = set()

    def games(position: tic_tac_toe.Position, moves: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if position.outcome:
            yield moves
        elif position.round.balls not in seen:
            seen.add(position.round.balls)
            for move in position.legal_moves():
                yield from games(position.play(move), (*moves, move))

    return list({_ending(moves): moves for moves in games(tic_tac_toe.opening(), ())}.values())


def _ending(moves: tuple[str, ...]) -> tuple[object, ...]:
    return frozenset(moves[::2]), frozenset(moves[1::2]), moves[-1] if len(moves) < 7 else None


def _games(_players: int) -> Scripts:
    for moves in _endings():
        too_late = next((indent for indent in grid.NAMES if indent not in moves), moves[0])
        yield "".join(moves), playing(*moves, too_late)


FAMILIES = (
    Family("indents", "Every indent is taken by each player, then refused.", _indents),
    Family(
        "games", "Every final position, every row at each indent, then a move too many.", _games
    ),
)
