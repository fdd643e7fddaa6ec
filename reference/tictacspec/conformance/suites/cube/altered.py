"""The game on the 4x4x4 grid as a faulty engine plays it: with other lines and rotations."""

from typing import cast

from attrs import evolve

from tictacspec.conformance.suites.cube.pegs import bits, carried
from tictacspec.conformance.suites.suite import Altered, Sends
from tictacspec.games.core import Game, Outcome, Step
from tictacspec.games.shape import Shape
from tictacspec.games.turn import cube, rules
from tictacspec.games.turn.rules import Position


def alter(game: Game, shape: Shape, sends: Sends) -> Game:
    through = {name: [it for it in shape.lines if it >> at & 1] for name, at in cube.HOLES.items()}
    images = {
        move: {hole: bits(wrong.get(hole, [carried(hole, move)])) for hole in cube.NAMES}
        for move, wrong in sends.items()
    }

    def turned(own: int, move: str) -> int:
        after = 0
        for hole in shape.names(own):
            after |= images[move][hole]
        return after

    def explain(before: Position, move: str) -> Step:
        step = game.explain(before, move)
        if step.refusals:
            return step
        after = cast(Position, step.position)
        pegs = tuple(turned(own, move) for own in before.pegs) if move in images else after.pegs
        if move in through:
            own = pegs[before.to_move - 1]
            owners = [before.to_move] if any(own & it == it for it in through[move]) else []
        else:
            owners = [player for player, own in enumerate(pegs, 1) if shape.held(own)]
        if not owners and not after.outcome:
            return (
                step if pegs == after.pegs else Altered.of(step, position=evolve(after, pegs=pegs))
            )
        outcome: Outcome | None
        if owners:
            outcome = rules.award(before, owners, pegs)
        else:  # on an empty board there is no line, so only a draw that is due can end the game
            outcome = game.explain(evolve(before, pegs=(0,) * len(pegs)), move).position.outcome
        results = [it and (it.winner,) for it in (outcome, after.outcome)]
        if pegs == after.pegs and results[0] == results[1]:
            return step
        return Altered.of(step, position=evolve(after, pegs=pegs, outcome=outcome))

    return evolve(game, shape=shape, explain=explain)
