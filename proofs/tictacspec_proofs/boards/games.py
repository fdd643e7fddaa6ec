"""From a position that Z3 found to a game that reaches it, and back to what the game shows.

Some of a line-free board's pieces make no line either, so they can be played in any order.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

from tictacspec import Shot, Step
from tictacspec.games import GAMES
from tictacspec.records import spec_text
from tictacspec.records.record import Record
from tictacspec_proofs.boards.geometry import Board
from tictacspec_proofs.checking.prover import Prover


def in_turn(board: Board, pieces: Sequence[int]) -> list[str]:
    """The players' places, one each in turn. A player with no more to place misses."""
    names = [
        [name for name, held in zip(board.names, board.places(own), strict=True) if held]
        for own in pieces
    ]
    return list(chain(*zip_longest(*names, fillvalue="miss")))


def record(game: str, moves: Iterable[str | Shot], **options: int | str) -> Record:
    return Record(GAMES[game], options, tuple(moves))


def example_ids(*slugs: str) -> tuple[str, ...]:
    return tuple(f"rare-positions/{slug}" for slug in slugs)


def example(example_id: str) -> Record:
    return spec_text.examples()[example_id].record


def steps_of(prover: Prover, game: Record) -> list[Step]:
    """The opening and each step, as the reference plays them. It must accept every move."""
    steps = list(game.steps())
    for move, step in zip(game.moves, steps[1:], strict=True):
        prover.equal(f"the refusals of {move}", step.refusals, (), step.position)
    return steps


def lines_of_each(board: Board, text: str, players: int) -> list[int]:
    """How many lines each player has on a board that the reference shows, by geometry."""
    return [sum(board.held(board.pieces_on(text, player))) for player in range(1, players + 1)]


def without_defaults(
    settings: Mapping[str, Any], values: Mapping[str, Sequence[Any]]
) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != values[name][0]}
