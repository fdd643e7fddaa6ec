"""The game on the 4x4x4 grid as a faulty engine plays it: with other lines and rotations."""

from typing import cast

from attrs import evolve

from tictacspec.conformance.vectors.suite import Altered, Sends
from tictacspec.games.core import Game, Outcome, Step
from tictacspec.games.places import Grid, Places
from tictacspec.games.turn import rules
from tictacspec.games.turn.rules import Position
from tictacspec.playtest.holes import carried


def alter(game: Game, grid: Grid, sends: Sends) -> Game:
    """Return the game with the lines of this grid, and with pegs carried as `sends` says."""
    through = {hole.name: [line for line in grid.lines if hole in line] for hole in grid.places}
    images = {
        move: {hole: grid.named(wrong.get(hole, [carried(hole, move)])) for hole in grid.names}
        for move, wrong in sends.items()
    }

    def turned(pegs: Places, move: str) -> Places:
        return Places.union(images[move][hole] for hole in pegs.names)

    def explain(before: Position, move: str) -> Step:
        step = game.explain(before, move)
        if step.refusals:
            return step
        after = cast(Position, step.position)
        players = after.players
        if move in images:
            players = tuple(evolve(own, pegs=turned(own.pegs, move)) for own in before.players)
        if move in through:
            has_line = players[before.to_move - 1].pegs.filled_lines(through[move])
            owners = [before.to_move] if has_line else []
        else:
            numbered = enumerate(players, 1)
            owners = [number for number, own in numbered if grid.completed_lines(own.pegs)]
        outcome: Outcome | None
        if owners:
            outcome = rules.outcome_of_lines(before, players, owners)
        elif after.outcome and after.outcome.lines:
            outcome = rules.draw(before.agreed, players, after.rotations_in_a_row)
        else:
            outcome = after.outcome
        results = [result and (result.winner,) for result in (outcome, after.outcome)]
        if players == after.players and results[0] == results[1]:
            return step
        return Altered.of(step, position=evolve(after, players=players, outcome=outcome))

    return evolve(game, grid=grid, explain=explain)
