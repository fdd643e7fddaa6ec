"""Plans that turn the levels of Tic Tac Turn."""

from collections.abc import Iterator, Sequence
from random import Random

from tictacspec.games.turn.rules import ROTATION_LIMIT
from tictacspec.playtest.holes import UPPER_ROTATIONS, carried, reverse
from tictacspec.playtest.steering.boards import geometry, shuffled
from tictacspec.playtest.steering.placing import (
    any_player,
    place_every_piece,
    quiet_move,
    take_places,
)
from tictacspec.records.session import Session


def turn_and_turn_back(game: Session, random: Random) -> Iterator[str]:
    """A level is turned and then turned back, at once or after one other move."""
    rotation = _any_rotation(game, random)
    yield rotation
    if random.random() < 0.5:
        yield quiet_move(game.position, random)
    if rotation in UPPER_ROTATIONS and reverse(rotation) in game.position.legal_moves():
        yield reverse(rotation)


def keep_turning(game: Session, random: Random) -> Iterator[str]:
    """The players make about as many rotations in a row as draw a game, and sometimes far more."""
    for _ in range(random.choice([0, 1, 8, 16])):
        yield quiet_move(game.position, random)
    count = ROTATION_LIMIT + random.randint(-2, 2)
    for _ in range(count if random.random() < 0.9 else 5 * count):
        yield _any_rotation(game, random)


def empty_the_trays(game: Session, random: Random) -> Iterator[str]:
    """The players place all their pegs, not always in step, and then have to turn levels."""
    for _ in range(random.choice([0, 0, 1, 3])):
        yield _any_rotation(game, random)
        yield quiet_move(game.position, random)
    yield from place_every_piece(game, random)
    for _ in range(random.choice([1, 4, ROTATION_LIMIT])):
        yield _any_rotation(game, random)


def turn_a_symmetrical_level(game: Session, random: Random) -> Iterator[str]:
    """One player takes four holes that a rotation carries into each other, and it is played."""
    rotation = random.choice(UPPER_ROTATIONS)
    hole = 16 * _level(rotation) + random.randrange(16)
    holes = [_hole_before(hole, [rotation] * turns) for turns in range(4)]
    yield from take_places(game, random, {any_player(game.position, random): holes})
    if rotation in game.position.legal_moves():
        yield rotation


def turn_into_lines(game: Session, random: Random) -> Iterator[str]:
    """A rotation completes lines for one player or several. It may be the 24th in a row."""
    rotations = [random.choice(UPPER_ROTATIONS)]
    if random.random() < 0.15:
        other_levels = [other for other in UPPER_ROTATIONS if _level(other) != _level(rotations[0])]
        rotations = [random.choice(other_levels)] * (ROTATION_LIMIT - 1) + rotations

    players = len(game.position.hand)
    owners = shuffled(range(1, players + 1), random)[: random.randint(1, players)]
    if random.random() < 0.3:
        owners.append(random.choice(owners))
    lines = [line for line in geometry("tic-tac-turn").lines if line[0] // 16 != line[-1] // 16]
    wanted: dict[int, list[int]] = {}
    for owner in owners:
        line = random.choice(lines)
        lines = [other for other in lines if set(other).isdisjoint(line)]
        wanted.setdefault(owner, []).extend(_hole_before(hole, rotations) for hole in line)

    yield from take_places(game, random, wanted)
    for _ in range(random.randrange(players)):  # so that any player may be the one to turn
        yield quiet_move(game.position, random)
    for rotation in rotations:
        if rotation in game.position.legal_moves():
            yield rotation


def _any_rotation(game: Session, random: Random) -> str:
    """Return a legal rotation, or any legal move if no level may be turned."""
    legal = game.position.legal_moves()
    return str(random.choice([move for move in legal if move in UPPER_ROTATIONS] or legal))


def _level(rotation: str) -> int:
    """Return the level that a rotation turns, counted from 0."""
    return int(rotation[0]) - 1


def _hole_before(hole: int, rotations: Sequence[str]) -> int:
    """Return the hole from which these rotations carry a peg into the given one."""
    names = geometry("tic-tac-turn").names
    name = names[hole]
    for rotation in reversed(rotations):
        name = carried(name, reverse(rotation))
    return names.index(name)
