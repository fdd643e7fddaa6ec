"""Random moves and detours in Tic Tac Turn."""

from random import Random

from tictacspec.conformance.vectors.generated import Proposer
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.core import Move, Position
from tictacspec.games.turn.model import GRID
from tictacspec.games.turn.notation import ROTATION_NAMED
from tictacspec.playtest.holes import UPPER_ROTATIONS, reverse


def pegs_and_rotations(random: Random) -> Proposer:
    turning, careless = random.choice((0.05, 0.3, 0.6, 0.93)), random.choice((0, 0.1))
    # Corners stay corners and the middle stays the middle, so these fill up with near misses.
    places = random.choice(("a1 d1 a4 d4", "a1 d1 a4 d4 b2 c2 b3 c3", ""))
    everything = (*GRID.names, *ROTATION_NAMED)

    def propose(position: Position) -> Move:
        legal: list[str] = list(position.legal_moves())
        if not legal or random.random() < careless:
            return random.choice(random.choice((everything, (*ROTATION_NAMED,))))
        holes = [move for move in legal if move not in ROTATION_NAMED]
        if not holes or random.random() < turning:
            return random.choice([move for move in legal if move in ROTATION_NAMED] or holes)
        return random.choice([hole for hole in holes if hole[1:] in places] or holes)

    return propose


def detours(walk: Playout, at: int) -> list[Move]:
    """A rotation, and one that would make the walk's next move a take-back."""
    following = walk.moves[at]
    return ["4ccw", reverse(following) if following in UPPER_ROTATIONS else "2cw"]
