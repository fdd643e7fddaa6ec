"""The moves of Tic Tac Turn and Qubic as text: `2b3` is a hole, and `3ccw` a rotation."""

from tictacspec.games.errors import MalformedMove, quoted
from tictacspec.games.turn.model import HOLES, ROTATIONS, Move

HOLE_NAMED = {hole.name: hole for hole in HOLES}
ROTATION_NAMED = {rotation.name: rotation for rotation in ROTATIONS}


def as_move(name: object, game: str) -> Move:
    """Return the move with exactly this name."""
    if isinstance(name, str):
        if name in HOLE_NAMED:
            return HOLE_NAMED[name]
        if name in ROTATION_NAMED and game != "qubic":
            return ROTATION_NAMED[name]
    raise _malformed(name, game)


def read_move(text: str, game: str) -> str:
    """Return the name of a move as a person may type it, in any letter case. [notation.move]"""
    try:
        return as_move(text.strip().lower(), game).name
    except MalformedMove:
        raise _malformed(text, game) from None


def _malformed(move: object, game: str) -> MalformedMove:
    rotations = "" if game == "qubic" else ", or a rotation such as 3cw or 3ccw"
    return MalformedMove(f"{quoted(move)} is no move: write a hole from 1a1 to 4d4{rotations}")
