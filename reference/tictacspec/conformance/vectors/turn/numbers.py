"""Tic Tac Turn with another number of pegs, or of rotations to a draw."""

from typing import Any, cast

from attrs import evolve

from tictacspec.conformance.vectors.cube.lines import DRAWN
from tictacspec.conformance.vectors.playout import Playout
from tictacspec.conformance.vectors.suite import Number
from tictacspec.conformance.vectors.turn.endings import empty_trays, rotate
from tictacspec.games.core import Game, Step
from tictacspec.games.turn.rules import ROTATION_LIMIT, Position


def _with_pegs(game: Game, pegs: int) -> Game:
    def opening(**options: Any) -> Position:
        position = cast(Position, game.opening(**options))
        return evolve(position, players=tuple(evolve(own, tray=pegs) for own in position.players))

    return evolve(game, opening=opening)


def _place_all(playout: Playout, _pegs: int) -> None:
    """With two players there is room for 32 pegs each."""
    if playout.players > 2:
        empty_trays(playout)
    else:
        full = Playout(
            evolve(playout.capabilities, game=_with_pegs(playout.game, 32)), playout.options
        )
        DRAWN(full)
        playout.play(*full.moves)


def _with_limit(game: Game, limit: int) -> Game:
    def explain(before: Position, move: str) -> Step:
        count = before.rotations_in_a_row
        shown = ROTATION_LIMIT - 1 if count == limit - 1 else 0
        step = game.explain(evolve(before, rotations_in_a_row=shown), move)
        after = cast(Position, step.position)
        count = count if step.refusals else after.rotations_in_a_row and count + 1
        return evolve(step, position=evolve(after, rotations_in_a_row=count))

    return evolve(game, explain=explain)


NUMBERS = (
    Number("pegs", "pegs in a tray", "turn.setup.pegs", 16, range(1, 65), _with_pegs, _place_all),
    Number(
        "rotations-to-draw",
        "rotations in a row to a draw",
        "turn.end.draw",
        ROTATION_LIMIT,
        range(1, 131),
        _with_limit,
        rotate,
    ),
)
