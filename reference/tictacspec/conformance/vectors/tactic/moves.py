"""Random shots and detours in tictactactic."""

from random import Random

from tictacspec.conformance.vectors.generated import Proposer
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.games.core import Move, Position
from tictacspec.games.tactic.model import GRID, MAX_TRAVEL, PLAIN_SHOTS, Direction, Shot

Moves = list[Move]


def shots(random: Random) -> Proposer:
    fouling, knocking = random.choice((0.05, 0.3, 0.7)), random.choice((0, 0.15, 0.5))
    careless = random.choice((0, 0.08))

    def propose(position: Position) -> Move:
        taken = [at for at, ball in zip(GRID.names, position.board, strict=True) if ball != "."]
        sloppy = random.random() < careless
        pool = GRID.names if sloppy else taken
        sources = [at for at in pool if random.random() < knocking / (3 if sloppy else 1)]
        free = [at for at in GRID.names if sloppy or at in sources or at not in taken]
        random.shuffle(sources)
        random.shuffle(free)
        displaced = {}
        for source in sources:
            stays_in = free[-1] != source and random.random() < 0.8
            displaced[source] = free.pop() if stays_in else "out"
        lands = random.choice(free or ["miss"])
        travel, deflected = random.choice((181, 270, 400, random.randint(181, MAX_TRAVEL))), None
        if random.random() < fouling:
            lands = random.choice((lands, lands, "miss", "off"))
            travel = random.choice((travel, 179, 180, random.randint(0, 200)))
        if random.random() < 0.3:
            deflected = min(travel, random.choice((179, 180, 181, random.randint(0, travel))))
        direction: Direction = random.choice(("cw", "ccw"))
        return Shot(
            lands, direction=direction, travel=travel, deflected_at=deflected, displaced=displaced
        )

    return propose


def detours(walk: Playout, at: int) -> Moves:
    """A foul, and shots that move a ball and knock one out."""
    board = walk.steps[at].position.board
    taken = [name for name, ball in zip(GRID.names, board, strict=True) if ball != "."]
    free = [name for name in GRID.names if name not in taken]
    knocks = [Shot(ball, displaced={ball: to}) for ball in taken[:1] for to in ("out", *free[-1:])]
    return [PLAIN_SHOTS["miss"], *knocks]
