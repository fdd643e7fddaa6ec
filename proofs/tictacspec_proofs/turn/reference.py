"""The reference's position for a state of the plain statement of the rules."""

from tictacspec.games.turn.model import Options, Player, Rotation
from tictacspec.games.turn.rules import Position
from tictacspec_proofs.boards.geometry import CUBE, UPPER_ROTATIONS
from tictacspec_proofs.boards.steps import build, never_negative, outcome_of, places_of
from tictacspec_proofs.symbolic.terms import Value, all_of
from tictacspec_proofs.symbolic.values import first
from tictacspec_proofs.turn.state import SETTINGS, State


def position_of(state: State) -> Value:
    """Make the position with the reference's own constructors."""
    setup = state.setup
    options = build(Options, game=setup.game, **{name: getattr(setup, name) for name in SETTINGS})
    players = tuple(
        build(Player, places_of(setup.game, CUBE, pegs), never_negative(tray))
        for pegs, tray in zip(state.pegs, state.hand, strict=True)
    )
    rotations = [
        (
            all_of([state.last_level == level, state.last_clockwise == clockwise]),
            Rotation(level, "cw" if clockwise else "ccw"),
        )
        for level, clockwise in UPPER_ROTATIONS.values()
    ]
    outcome = outcome_of(state.result, CUBE, state.pegs)
    last_rotation = first(*rotations, None)
    return build(Position, options, players, state.to_move, state.in_a_row, last_rotation, outcome)
