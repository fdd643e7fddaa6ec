"""Moves to put between those of a plan. Each detour ends in the position where it began."""

from collections.abc import Iterator
from random import Random

from tictacspec.games.core import Move
from tictacspec.playtest.steering.shots import doubtful_shot, possible_shot
from tictacspec.records.session import Session

_TRIES = 8


def illegal_move(game: Session, random: Random) -> Iterator[Move]:
    """Yield a move that the rules refuse, if a few tries find one."""
    for _ in range(_TRIES):
        if game.position.game == "tictactactic":
            move: Move = random.choice([doubtful_shot, possible_shot])(game.position, random)
        else:
            move = _any_move(game, random)
        if game.try_move(move).refusals:
            yield move
            return


def move_and_undo(game: Session, random: Random) -> Iterator[Move]:
    """Yield a legal move, and take it back."""
    if game.position.outcome:
        return
    if game.position.game == "tictactactic":
        move: Move = possible_shot(game.position, random)
    else:
        move = _any_move(game, random)
    if not game.try_move(move).refusals:
        yield move
        yield "undo"


def undo_and_redo(game: Session, random: Random) -> Iterator[Move]:
    """Take back the last few moves, and play them again."""
    moves = game.accepted[-random.choice([1, 1, 2, 5]) :]
    yield from ["undo"] * len(moves)
    yield from moves


def _any_move(game: Session, random: Random) -> Move:
    """Choose a move that may be illegal. A rotation is as likely as a placement."""
    rotations = [move for move in game.game.moves if move.endswith("cw")]
    return random.choice(rotations if rotations and random.random() < 0.5 else game.game.moves)
