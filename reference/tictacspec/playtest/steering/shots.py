"""Single shots of tictactactic, with degrees that favour the boundaries of the rules."""

from collections.abc import Mapping
from random import Random
from typing import Literal

from attrs import evolve

from tictacspec.games.core import Position
from tictacspec.games.tactic.model import MAX_TRAVEL, Shot
from tictacspec.games.tactic.rules import HALF_WAY
from tictacspec.playtest.steering.boards import EMPTY, geometry

INDENTS = geometry("tictactactic").names
BOUNDARIES = (270, 180, 179, 181, 0, 1, 359, 360, 361, 540, 720, MAX_TRAVEL)


def fair_shot(indent: str, random: Random) -> Shot:
    """Return a shot into an indent that is fair under every reading."""
    travel = _degrees(random, HALF_WAY + 1, MAX_TRAVEL)
    deflected_at = _degrees(random, HALF_WAY, travel) if random.random() < 0.3 else None
    return Shot(indent, direction=_direction(random), travel=travel, deflected_at=deflected_at)


def foul_shot(lands: str, random: Random) -> Shot:
    """Return a shot that is a foul under every reading, even if it lands in an indent."""
    shot = any_flight(lands, random)
    if lands not in INDENTS:
        return shot
    if random.random() < 0.5:
        return evolve(shot, travel=_degrees(random, 0, HALF_WAY - 1), deflected_at=None)
    return evolve(shot, deflected_at=_degrees(random, 0, min(shot.travel, HALF_WAY - 1)))


def any_flight(lands: str, random: Random) -> Shot:
    """Return a shot that may be fair or a foul."""
    travel = HALF_WAY if random.random() < 0.15 else _degrees(random, 0, MAX_TRAVEL)
    deflected_at = _degrees(random, 0, travel) if random.random() < 0.4 else None
    return Shot(lands, direction=_direction(random), travel=travel, deflected_at=deflected_at)


def possible_shot(position: Position, random: Random) -> Shot:
    """Return any shot that could happen here. It may knock any number of balls anywhere."""
    balls = [name for name, mark in zip(INDENTS, position.board, strict=True) if mark != EMPTY]
    knocked = random.sample(balls, min(len(balls), random.choice([0, 0, 1, 1, 2, 3, 9])))
    free = [name for name in INDENTS if name in knocked or name not in balls]
    random.shuffle(free)
    lands = free.pop() if free and random.random() < 0.85 else random.choice(["miss", "off"])
    targets = {ball: free.pop() if free and random.random() < 0.75 else "out" for ball in knocked}
    return knocking(any_flight(lands, random), targets)


def doubtful_shot(position: Position, random: Random) -> Shot:
    """Return a possible shot with one part changed, which often makes it impossible."""
    shot = possible_shot(position, random)
    if random.random() < 0.4:
        return evolve(shot, lands=random.choice(INDENTS))
    targets = dict(shot.displaced)
    balls = [name for name, mark in zip(INDENTS, position.board, strict=True) if mark != EMPTY]
    source = random.choice(random.choice([balls or INDENTS, INDENTS]))
    targets[source] = random.choice(random.choice([[*targets.values(), "out"], INDENTS]))
    return knocking(shot, targets)


def knocking(shot: Shot, targets: Mapping[str, str]) -> Shot:
    """Return the shot with these displacements, leaving out any ball that stays where it is."""
    moved = {source: target for source, target in targets.items() if source != target}
    return evolve(shot, displaced=moved)


def _direction(random: Random) -> Literal["cw", "ccw"]:
    return random.choice(["cw", "ccw"])


def _degrees(random: Random, least: int, most: int) -> int:
    if random.random() < 0.7:
        return random.choice([degrees for degrees in BOUNDARIES if least <= degrees <= most])
    return random.randint(least, min(most, random.choice([360, 1_000, MAX_TRAVEL])))
