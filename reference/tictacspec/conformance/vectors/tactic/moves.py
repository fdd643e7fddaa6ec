"""Random shots, simpler shots and detours in tictactactic."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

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


def plainer_shots(playout: Playout) -> Iterator[Moves]:
    shots = [shot for shot in playout.moves if isinstance(shot, Shot)]
    fair = ["tactic.shot.lands" in step.rules for step in playout.steps[1:]]
    yield [
        Shot(shot.lands if is_fair else "miss", displaced=shot.displaced)
        for shot, is_fair in zip(shots, fair, strict=True)
    ]
    for index, shot in enumerate(shots):
        for plainer in _plainer(shot, fair[index], playout.steps[index].position):
            if plainer != shot:
                yield [*shots[:index], plainer, *shots[index + 1 :]]
        yield from _landed_there_at_once(shots, index)


def _plainer(shot: Shot, is_fair: bool, before: Position) -> Iterator[Shot]:
    yield PLAIN_SHOTS["miss"]
    yield Shot(shot.lands, displaced=shot.displaced)
    # A fair shot that knocks a ball is plainer than a foul that does, which meets one more rule.
    if not is_fair:
        targets = [target for _, target in shot.displaced]
        for indent in GRID.names if targets else ():
            if before.owner(indent) is None and indent not in targets:
                yield Shot(indent, displaced=shot.displaced)
        yield Shot("miss", displaced=shot.displaced)
    for knock in shot.displaced:
        yield evolve(shot, displaced=[other for other in shot.displaced if other != knock])
    yield evolve(shot, direction="cw")
    yield evolve(shot, deflected_at=None)


def _landed_there_at_once(shots: list[Shot], index: int) -> Iterator[Moves]:
    """Drop one displacement, and have the ball that it moved land where it ends up."""
    shot = shots[index]
    for source, target in shot.displaced:
        landings = [at for at in range(index) if shots[at].lands == source]
        if landings:
            changed: Moves = [*shots]
            lands = "miss" if target == "out" else target
            changed[landings[-1]] = evolve(shots[landings[-1]], lands=lands)
            rest = [knock for knock in shot.displaced if knock[0] != source]
            changed[index] = evolve(shot, displaced=rest)
            yield changed


def detours(walk: Playout, at: int) -> Moves:
    """A foul, and shots that move a ball and knock one out."""
    board = walk.steps[at].position.board
    taken = [name for name, ball in zip(GRID.names, board, strict=True) if ball != "."]
    free = [name for name in GRID.names if name not in taken]
    knocks = [Shot(ball, displaced={ball: to}) for ball in taken[:1] for to in ("out", *free[-1:])]
    return [PLAIN_SHOTS["miss"], *knocks]
