"""Simpler moves that may show the same fault: what the shrinker needs to know about each game."""

from collections.abc import Iterator

from attrs import evolve

from tictacspec.conformance.cases.pegs import carried
from tictacspec.conformance.playout import Playout
from tictacspec.games.core import Move
from tictacspec.games.tactic.model import PLAIN_SHOTS, Shot
from tictacspec.games.turn import cube
from tictacspec.games.turn.rules import UPPER_ROTATIONS

Moves = list[Move]


def nothing(_playout: Playout) -> Iterator[Moves]:
    return iter(())


def fewer_rotations(playout: Playout) -> Iterator[Moves]:
    """Put pegs straight where a rotation would take them, and spend its turn on a spare peg."""
    moves = [str(move) for move in playout.moves]
    used = {
        at for step in playout.steps for at, peg in enumerate(step.position.board) if peg != "."
    }
    spare = [hole for at, hole in enumerate(cube.NAMES) if at not in used][:1]
    for index, turn in enumerate(moves):
        if turn in UPPER_ROTATIONS and spare:
            earlier = [
                carried(move, turn) if move in cube.HOLES else move for move in moves[:index]
            ]
            yield [*earlier, *spare, *moves[index + 1 :]]


def plainer_shots(playout: Playout) -> Iterator[Moves]:
    shots = [shot for shot in playout.moves if isinstance(shot, Shot)]
    fair = ["tactic.shot.lands" in step.rules for step in playout.steps[1:]]
    yield [
        Shot(shot.lands if is_fair else "miss", displaced=shot.displaced)
        for shot, is_fair in zip(shots, fair, strict=True)
    ]
    for index, shot in enumerate(shots):
        for plainer in _plainer(shot):
            if plainer != shot:
                yield [*shots[:index], plainer, *shots[index + 1 :]]
        yield from _landed_there_at_once(shots, index)


def _plainer(shot: Shot) -> Iterator[Shot]:
    yield PLAIN_SHOTS["miss"]
    yield Shot(shot.lands, displaced=shot.displaced)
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
